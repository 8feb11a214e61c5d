// However a document is given, its large images reach the core once, and never inside its text.
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { createEngine } from "../../wasm/src/engine/create-engine.ts";
import { failureOf, withHeight } from "./support.ts";

const calls = vi.hoisted(() => ({ parse: [], addImage: [] }));
vi.mock("../../wasm/src/engine/load-core.ts", async (original) => ({
  async loadCore(...settings) {
    const { module, threads } = await (await original()).loadCore(...settings);
    const counted = Object.keys(calls).map((name) => [
      name,
      (...args) => {
        calls[name].push(args[0]);
        return module[name](...args);
      },
    ]);
    return { module: { ...module, ...Object.fromEntries(counted) }, threads };
  },
}));

const engine = await createEngine({ threads: 1 });
afterAll(() => engine.dispose());
beforeEach(() => void Object.assign(calls, { parse: [], addImage: [] }));

const side = 200;
let made = 0;

function newTerrain() {
  made++;
  const samples = new Float32Array(side * side).map((_, i) => ((i * made) % 997) / 997);
  const image = { width: side, height: side, data: Buffer.from(samples.buffer).toString("base64") };
  const name = 'a "b"';
  const doc = withHeight({ source: { type: "image", image: name } }, { name: "Río 山", images: { [name]: image } });
  return { samples, image, doc, text: JSON.stringify(doc) };
}

test.each([
  ["an object", ({ doc }) => structuredClone(doc)],
  ["text", ({ text }) => text],
  ["bytes", ({ text }) => Buffer.from(text)],
  ["bytes with a byte-order mark", ({ text }) => Buffer.from(`\ufeff${text}`)],
  ["text with escaped slashes", ({ text }) => text.replaceAll("/", "\\/")],
  ["text with comments", ({ text }) => `// "{\n${text.replace('"data":', '"data" /* ] " */ :').replace(/}$/, ",}")}`],
])("given as %s, it is parsed once, without its image", async (_, formOf) => {
  const terrain = newTerrain();
  for (let call = 0; call < 2; call++) {
    const { data } = await engine.render(formOf(terrain), { resolution: side });
    expect(Buffer.from(data.buffer).equals(Buffer.from(terrain.samples.buffer))).toBe(true);
  }
  expect((await engine.check(formOf(terrain))).images).toMatchObject(terrain.doc.images);
  expect([calls.parse.length, calls.addImage.length]).toEqual([1, 1]);
  expect(calls.parse[0].length).toBeLessThan(1000);
});

test("the checked document needs its image no second time, and changed bytes are noticed", async () => {
  const { text, image } = newTerrain();
  const bytes = Buffer.from(text);
  await engine.render(await engine.check(bytes), { resolution: 2 });
  expect(calls.addImage.length).toBe(1);
  const changed = newTerrain();
  bytes.write(changed.image.data.slice(-64), bytes.indexOf(image.data.slice(0, 64)) + image.data.length - 64);
  const { data } = await engine.render(bytes, { resolution: side });
  expect(data.at(-1)).toBe(changed.samples.at(-1));
});

test("UTF-16 is read as ever", async () => {
  const { text, doc } = newTerrain();
  expect((await engine.check(Buffer.from(text, "utf16le"))).images).toMatchObject(doc.images);
});

test("faults are named at their places in the whole text", async () => {
  const { text, image } = newTerrain();
  const mistyped = text.replace(/}$/, ",?}");
  const column = mistyped.length - 1;
  expect((await failureOf(engine.check(mistyped))).message).toContain(`line 1, column ${column}:`);
  expect((await failureOf(engine.check(text.slice(0, -100)))).message).toContain("not valid JSON");
  for (const letter of ["?", "é"]) {
    const damaged = await failureOf(engine.check(text.replace(image.data, letter + image.data.slice(1))));
    expect([damaged.path, damaged.message]).toEqual(['/images/a "b"/data', expect.stringContaining("not base64")]);
  }
  const repeated = text.replace('"data":', `"data":"${image.data}","data":`);
  expect((await failureOf(engine.check(repeated))).message).toContain("is repeated");
});
