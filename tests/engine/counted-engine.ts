// The unthreaded core behind its real host, with a clock that runs on counted operations and not on time.
import { readFileSync } from "node:fs";
import { Host } from "../../wasm/src/engine/host.ts";
import { countingModule } from "./counted-module.ts";

/** What makes a count comparable with an estimate: a small virtual machine runs the presets at 5e9 to 9e9. */
const operationsPerSecond = 6e9;
const runtime = new URL("../../wasm/generated/runtime/", import.meta.url);
const entries = [
  "parse",
  "compile",
  "step",
  "startDescribe",
  "startRender",
  "startSample",
  "startTiles",
  "startScatter",
];

let compiled: WebAssembly.Module | undefined;

/** Its "seconds" are all counted work. Nothing is cached at first. */
export async function countedEngine() {
  compiled ??= countingModule(readFileSync(new URL("core-single.wasm", runtime)));
  let exports;
  const seconds = () => Number(exports.operations.value) / operationsPerSecond;
  const clock_time_get = (_clock, _precision, address) => {
    new DataView(exports.memory.buffer).setBigInt64(address, BigInt(Math.round(seconds() * 1e9)), true);
    return 0;
  };
  const { default: load } = await import(new URL("core-single.js", runtime).href);
  const core = await load({
    instantiateWasm(imports, receive) {
      const instance = new WebAssembly.Instance(compiled, { ...imports, wasi_snapshot_preview1: { clock_time_get } });
      exports = instance.exports;
      receive(instance, compiled);
    },
  });

  /** The longest call of each kind. Nothing can be cancelled during one. */
  const longest = Object.fromEntries(entries.map((name) => [name, 0]));
  let afterCall = () => {};
  for (const name of entries) {
    const call = core[name];
    core[name] = (...given) => {
      const start = seconds();
      const result = call(...given);
      longest[name] = Math.max(longest[name], seconds() - start);
      afterCall();
      return result;
    };
  }

  const host = new Host(core, 1, () => {});
  let nextId = 0;
  /** Gives the outcome and the work that went by. It is cancelled once that passes `patience`. */
  async function perform(doc, task, patience = Number.POSITIVE_INFINITY) {
    const [id, start] = [nextId++, seconds()];
    afterCall = () => seconds() - start > patience && queueMicrotask(() => host.cancel(id));
    const request = { id, document: JSON.stringify(doc), newImages: [], staleImages: [], task, wantsProgress: false };
    const outcome = await host.perform(request);
    if ("failure" in outcome || "crash" in outcome) throw new Error(JSON.stringify(outcome));
    return { ...outcome, seconds: seconds() - start };
  }

  return {
    longest,
    perform,
    megabytes: () => exports.memory.buffer.byteLength / 2 ** 20,
    async describe(doc) {
      const { product, seconds } = await perform(doc, { kind: "describe" });
      return { ...JSON.parse(product.text), seconds };
    },
    render: (doc, options = {}, patience?) =>
      perform(
        doc,
        { kind: "render", resolution: 513, layers: ["height"], pictures: [], into: [], ...options },
        patience,
      ),
  };
}

/** Does all that an estimate stands for, and gives the work that it took. */
export async function firstPicture(engine, doc, { layers, items }, patience = Number.POSITIVE_INFINITY) {
  const area = { resolution: 513, detail: 513 };
  const names = new Set([...layers, ...Object.values(items)].flatMap(({ name, layer }) => name ?? layer ?? []));
  let { seconds } = await engine.render(doc, { ...area, layers: [...names], pictures: ["map"] }, patience);
  const others = [
    doc.tiles && { kind: "tiles", window: { x: 0, y: 0, width: 64, height: 64 }, draft: true },
    doc.scatter && { kind: "scatter", ...area },
  ];
  for (const task of others.filter(Boolean)) seconds += (await engine.perform(doc, task, patience - seconds)).seconds;
  return seconds;
}
