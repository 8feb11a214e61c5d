import { readFileSync } from "node:fs";
import { createEngine } from "../../wasm/src/index.ts";
import { bestOf, renderer, report } from "./measure.ts";

const noise = JSON.parse(readFileSync(new URL("cases/perlin6.json", import.meta.url), "utf8"));
const ground = noise.maps.height;

const documents = {
  blur: (radius) => ({ ...noise, maps: { height: { ...ground, filters: [{ type: "blur", radius }] } } }),
  distance: (reach) => ({
    ...noise,
    maps: { height: { source: { type: "distance", layer: "ground", level: 0.6, reach } }, ground },
  }),
};

export async function benchMeasures() {
  console.log("\nMeasures of perlin6, on one thread");
  const engine = await createEngine({ threads: 1 });
  for (const [name, documentOf] of Object.entries(documents)) {
    for (const metres of [20, 50]) {
      const { small, large, plain } = await bestOf(8, {
        small: renderer(engine, documentOf(metres)),
        large: renderer(engine, documentOf(10 * metres)),
        plain: renderer(engine, noise),
      });
      const ratio = large / small;
      const isMet = Math.max(ratio, 1 / ratio) <= 1.5;
      report(`${name} at ${10 * metres} m, against ${metres} m`, `${ratio.toFixed(2)} x`, "target within 1.5", isMet);
      report(`${name} at ${metres} m, against the noise alone`, `${(small / plain).toFixed(2)} x`);
    }
  }
  await engine.dispose();
}
