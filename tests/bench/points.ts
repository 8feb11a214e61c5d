import { readFileSync } from "node:fs";
import { createEngine } from "../../wasm/src/index.ts";
import { bestOf, fillMilliseconds, millisecondsOf, renderer, report, side } from "./measure.ts";

export async function benchPoints() {
  console.log(`\nScattered points of perlin6, one thread, ${side} by ${side} of them, in yardsticks (Y)`);
  const engine = await createEngine({ threads: 1 });
  const doc = JSON.parse(readFileSync(new URL("cases/perlin6.json", import.meta.url), "utf8"));
  const source = { type: "place", layer: "noise", rotation: 30 };
  const points = Float64Array.from({ length: 2 * side * side }, Math.random);
  const sample = () => millisecondsOf(() => engine.sample(doc, points));
  const best = await bestOf(6, {
    fill: fillMilliseconds,
    turned: renderer(engine, { ...doc, maps: { noise: doc.maps.height, height: { source } } }),
    scattered: async () => (await bestOf(5, { sample })).sample,
  });
  await engine.dispose();
  for (const [what, milliseconds, target] of [
    ["Placed, and turned by 30°", best.turned, 9],
    ["engine.sample, at random", best.scattered, 5.5],
  ]) {
    const yardsticks = best.fill / milliseconds;
    report(what, `${yardsticks.toFixed(1)} Y`, `target ${target} Y`, yardsticks >= target);
  }
}
