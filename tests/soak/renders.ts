// Overlapping renders of ever new documents, some cancelled and some bad, on one threaded engine.
import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { createEngine, EskerError, presets } from "../../wasm/src/index.ts";
import { anyDocument } from "../engine/generated-documents.ts";
import { unlessHung } from "./deadline.ts";

const renders = Number(process.env.ESKER_RUNS ?? 10_000);
const together = 4;
const checkpoints = 10;
/** The cache fills during the first half. After that, the core and the JavaScript heap may grow by this much. */
const slackMegabytes = 32;

const anyPreset = fc
  .tuple(fc.constantFrom(...Object.values(presets)), fc.nat(40), fc.constantFrom(33, 65, 129), fc.nat(50))
  .map(([doc, seed, grid, sea]) => ({ ...doc, seed, world: { ...doc.world, grid, seaLevel: sea / 100 } }));

const anyRequest = fc.record({
  doc: fc.oneof(anyPreset, anyDocument),
  resolution: fc.constantFrom(17, 64, 129, 300),
  draft: fc.boolean(),
  fate: fc.constantFrom(
    "kept",
    "kept",
    "kept",
    "kept",
    "kept",
    "cancelled",
    "cancelled",
    "cancelled",
    "compared",
    "bad",
  ),
  call: fc.constantFrom("picture", "picture", "picture", "describe", "sample", "paths", "scatter"),
  turnsBeforeCancel: fc.nat(4),
});

/** Notes the memory of each core that is loaded, since the engine does not give it out. */
function watchCores() {
  const memories = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (bytes, imports) => {
    const made = await instantiate(bytes, imports);
    const values = [made.instance.exports, ...Object.values(imports)].flatMap(Object.values);
    memories.push(values.find((value) => value instanceof WebAssembly.Memory));
    return made;
  };
  return memories;
}

/** What is held, and for comparison what is resident, which swings by tens of megabytes as pages are reused. */
function megabytesOf(cores) {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  const { heapUsed, rss } = process.memoryUsage();
  const bytes = { cores: cores.reduce((sum, { buffer }) => sum + buffer.byteLength, 0), heap: heapUsed, resident: rss };
  return Object.fromEntries(Object.entries(bytes).map(([what, count]) => [what, Math.round(count / 2 ** 20)]));
}

const points = Float64Array.from({ length: 200 }, (_, index) => ((index * 37) % 101) / 100);

const calls = {
  picture: (engine, doc, options) => engine.renderMany(doc, { ...options, layers: ["height"], pictures: ["map"] }),
  describe: (engine, doc, { signal }) => engine.describe(doc, { signal }),
  sample: (engine, doc, { signal, draft }) => engine.sample(doc, points, { signal, draft }),
  paths: (engine, doc, { signal, draft }) => engine.paths(doc, { signal, draft }),
  scatter: (engine, doc, options) => engine.scatter(doc, { ...options, window: { x: 0, y: 0, width: 9, height: 9 } }),
};

async function perform(engine, witness, { doc, resolution, draft, fate, call, turnsBeforeCancel }) {
  if (fate === "bad") {
    await assert.rejects(engine.render({ ...doc, biomes: [{ when: [{ layer: "none" }] }] }), EskerError);
    return "refused";
  }
  if (fate === "compared") {
    const [found, expected] = await Promise.all([engine, witness].map((each) => each.render(doc, { resolution })));
    assert.deepEqual(found, expected);
    return "equal to a second engine's";
  }
  const stop = new AbortController();
  const outcome = calls[call](engine, doc, { resolution, draft, signal: stop.signal }).then(
    () => "finished",
    (error) => (error.name === "AbortError" ? "cancelled" : Promise.reject(error)),
  );
  if (fate === "cancelled") {
    for (let turn = 0; turn < turnsBeforeCancel; turn++) await setImmediate();
    stop.abort();
  }
  return outcome;
}

export async function soakRenders() {
  const cores = watchCores();
  const engine = await createEngine({ threads: 3 });
  // The witness is asked so seldom that its caches would be filling to the end.
  const watched = [...cores];
  const witness = await createEngine({ threads: 1 });
  const counts = {};
  const memory = [];
  for (let checkpoint = 0; checkpoint < checkpoints; checkpoint++) {
    const requests = fc.sample(anyRequest, { seed: checkpoint, numRuns: renders / checkpoints });
    while (requests.length > 0) {
      const batch = requests.splice(0, together).map((request) => perform(engine, witness, request));
      for (const outcome of await unlessHung("A render", Promise.all(batch)))
        counts[outcome] = (counts[outcome] ?? 0) + 1;
    }
    memory.push(megabytesOf(watched));
    console.log(`${((checkpoint + 1) * renders) / checkpoints} of ${renders}, in ${memory.at(-1).cores} MB`);
  }
  await Promise.all([engine.dispose(), witness.dispose()]);
  console.log(
    `${renders} renders: ${Object.entries(counts)
      .map(([what, count]) => `${count} ${what}`)
      .join(", ")}`,
  );
  for (const what of ["cores", "heap", "resident"]) {
    console.log(`MB ${what}, after each ${renders / checkpoints}: ${memory.map((each) => each[what]).join(" ")}`);
  }
  const [halfway, last] = [memory[checkpoints / 2 - 1], memory.at(-1)];
  const growth = last.cores + last.heap - (halfway.cores + halfway.heap);
  assert.ok(growth <= slackMegabytes, `Memory grew by ${growth} MB in the second half.`);
}
