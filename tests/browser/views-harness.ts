/** Puts the views on a blank page, with an engine whose calls a test can count and hold back. */
import { presets } from "../../wasm/src/document/presets.ts";
import "../../web/src/views/map-view.ts";
import { acquireEngine } from "../../web/src/views/shared-engine.ts";
import "../../web/src/views/terrain-view.ts";
import { drawThumbnail } from "../../web/src/views/thumbnail.ts";
import "../../web/src/views/tile-view.ts";
import "../../web/src/views/walk-view.ts";

const gl = { contexts: [], textures: new Set(), draws: 0, poseAsGpu: false };

function watch(prototype, name, after) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    const result = original.apply(this, args);
    return after(result, args) ?? result;
  };
}

const glMethods = WebGL2RenderingContext.prototype;
watch(HTMLCanvasElement.prototype, "getContext", (context) => {
  if (context instanceof WebGL2RenderingContext && !gl.contexts.includes(context)) gl.contexts.push(context);
});
watch(glMethods, "createTexture", (texture) => void gl.textures.add(texture));
watch(glMethods, "deleteTexture", (_, [texture]) => void gl.textures.delete(texture));
watch(glMethods, "drawElements", () => void gl.draws++);
watch(glMethods, "getParameter", (value) => (gl.poseAsGpu && /swiftshader/i.test(String(value)) ? "A GPU" : value));

const real = await acquireEngine().engine;
const calls = [];
const held = [];
/** A test sets this to pick the calls that wait for `release`. */
const gate = { holds: (_call) => false };
const engine = { info: real.info, sample: (...args) => real.sample(...args) };
for (const method of ["render", "renderMany", "colors", "tiles", "scatter", "paths", "describe", "check"]) {
  engine[method] = async (doc, options = {}) => {
    const call = { method, seed: doc.seed, ...options };
    calls.push(call);
    if (gate.holds(call)) {
      await new Promise((resolve) => {
        held.push(resolve);
        options.signal?.addEventListener("abort", resolve);
      });
    }
    return real[method](doc, options);
  };
}

function release() {
  gate.holds = () => false;
  for (const resolve of held.splice(0)) resolve();
}

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
}

async function settled(view) {
  await view.updateComplete;
  await until(() => view.dataset.state !== "rendering");
  await view.updateComplete;
  return view.dataset.state;
}

async function frames(count) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

/** Adds a view, which logs its events in `events`. */
async function add(kind, doc, properties = {}, [width, height] = [256, 256]) {
  const view = document.createElement(`esker-${kind}-view`);
  Object.assign(view.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(view, { engine, doc: await real.check(doc), events: [], ...properties });
  for (const type of ["view-paint", "view-gathered", "view-change", "view-pick", "view-state"]) {
    view.addEventListener(type, ({ detail }) => view.events.push({ type, ...detail }));
  }
  document.body.append(view);
  return view;
}

async function show(...args) {
  const view = await add(...args);
  await settled(view);
  return view;
}

/** Shows a view as the page's `view`. */
async function feature(...args) {
  window.view = await show(...args);
}

function change(view, fields) {
  view.doc = { ...view.doc, ...fields };
  return settled(view);
}

function pixels(view) {
  const canvas = view.shadowRoot?.querySelector("canvas") ?? view;
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
}

async function decode(png) {
  const bitmap = await createImageBitmap(png);
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
}

/** The share of pixels that a test of red, green and blue accepts. */
function share(data, accepts) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) if (accepts(data[i], data[i + 1], data[i + 2], i)) count++;
  return count / (data.length / 4);
}

function difference(a, b) {
  return share(a, (red, green, blue, i) => Math.hypot(red - b[i], green - b[i + 1], blue - b[i + 2]) > 12);
}

document.body.style.margin = "0";
Object.assign(window, {
  t: { presets, real, engine, calls, gate, release, gl, drawThumbnail, until, settled, frames },
});
Object.assign(window.t, { add, show, feature, change, pixels, decode, share, difference });
