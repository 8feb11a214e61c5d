// Seconds here are counted operations, and never time.
import fc from "fast-check";
import { expect, test } from "vitest";
import { countedEngine, firstPicture } from "./counted-engine.ts";
import { anyDocument, anyNode, finished } from "./generated-documents.ts";

const seed = Number(process.env.ESKER_SEED ?? 1);
const numRuns = Number(process.env.ESKER_RUNS ?? 30);
/** Work is cancelled after this long. */
const patience = 0.3;
const longestTurn = 0.04;
const amountsOfWork = { count: 10_000, particles: 1e7, iterations: 2000, passes: 1000, areas: 20_000 };

/** With so many times the lines, particles and so on. */
function heavier(doc, factor) {
  const scaled = (key, value) => (key in amountsOfWork ? Math.min(value * factor, amountsOfWork[key]) : value);
  return JSON.parse(JSON.stringify(doc), scaled);
}

/** The layer that the height reads is generated too, so costs multiply. */
const anyWork = fc
  .tuple(anyDocument, fc.option(anyNode, { freq: 2 }), fc.constantFrom(33, 129, 513), fc.constantFrom(1, 1, 30))
  .map(([doc, below, grid, factor]) => {
    const renamed = JSON.stringify(below).replace(/"moisture"|"Wet\.own"/g, '"plain"');
    const maps = below
      ? { plain: { source: doc.maps.moisture.source }, moisture: { ...JSON.parse(renamed), name: "Wet" } }
      : {};
    return heavier(finished({ ...doc, world: { ...doc.world, grid }, maps: { ...doc.maps, ...maps } }), factor);
  });

test("work yields often, and is within 4 times its estimate", async () => {
  let ended = 0;
  const check = async (doc) => {
    const engine = await countedEngine();
    const description = await engine.describe(doc).catch((error) => {
      fc.pre(!/limit/.test(error.message));
      throw error;
    });
    const { estimatedSeconds } = description;
    // Long enough to show that a short estimate was too short.
    const allowed = estimatedSeconds < patience ? 4 * estimatedSeconds : patience / 2;
    const seconds = await firstPicture(engine, doc, description, allowed);
    expect(Math.max(...Object.values(engine.longest))).toBeLessThan(longestTurn);
    if (estimatedSeconds < patience) expect(seconds).toBeLessThan(allowed);
    if (seconds >= allowed) return;
    ended++;
    expect(seconds).toBeGreaterThan(estimatedSeconds / 4);
  };
  await fc.assert(fc.asyncProperty(anyWork, check), { seed, numRuns, endOnFailure: true });
  expect(ended).toBeGreaterThan(numRuns / 4);
});

test("ten times the filters take at most twelve times the work", async () => {
  const engine = await countedEngine();
  const workFor = async (length) => {
    const filters = Array.from({ length }, (_, seed) => ({ type: "blend", source: { type: "perlin", seed } }));
    return (await engine.render({ version: 1, maps: { height: { filters } } }, { resolution: 256 })).seconds;
  };
  expect((await workFor(2000)) / (await workFor(200))).toBeLessThanOrEqual(12);
});
