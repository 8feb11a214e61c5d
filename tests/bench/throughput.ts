import { readFileSync } from "node:fs";
import FastNoiseLite from "fastnoise-lite";
import { createEngine, presets } from "../../wasm/src/index.ts";
import { bestOf, fillMilliseconds, millisecondsOf, renderer, report, side } from "./measure.ts";

/** In yardsticks. FastNoise2's figures were measured once, and are not part of this run: see docs/performance.md. */
const cases = {
  perlin6: { target: 55, fastNoise2: 5.5 },
  "hills-and-mountains": { target: 35, fastNoise2: 5.5 },
  simplex6: { target: 7.5, fastNoise2: 4.9 },
  warp3: { target: 28, fastNoise2: 7.7 },
  cellular: { target: 14, fastNoise2: 9.2 },
  fine10: { target: 17, fastNoise2: 3.3 },
};

function documentOf(name) {
  return presets[name] ?? JSON.parse(readFileSync(new URL(`cases/${name}.json`, import.meta.url), "utf8"));
}

const peerSamples = new Float32Array(side * side);

function fastNoiseLite(type, scale, octaves) {
  const noise = new FastNoiseLite();
  noise.SetNoiseType(FastNoiseLite.NoiseType[type]);
  noise.SetFrequency(scale / side);
  noise.SetFractalType(octaves > 1 ? FastNoiseLite.FractalType.FBm : FastNoiseLite.FractalType.None);
  noise.SetFractalOctaves(octaves);
  return () =>
    millisecondsOf(() => {
      for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) peerSamples[y * side + x] = noise.GetNoise(x, y);
    });
}

export async function benchThroughput() {
  console.log(`\nOne thread, ${side} by ${side}, in yardsticks (Y)`);
  const engine = await createEngine({ threads: 1 });
  const peers = {
    "simplex-noise, 6 octaves": fillMilliseconds,
    "fastnoise-lite, 6 octaves of Perlin": fastNoiseLite("Perlin", 4, 6),
    "fastnoise-lite, 6 octaves of OpenSimplex2": fastNoiseLite("OpenSimplex2", 4, 6),
    "fastnoise-lite, cellular": fastNoiseLite("Cellular", 32, 1),
  };
  const ours = Object.fromEntries(Object.keys(cases).map((name) => [name, renderer(engine, documentOf(name))]));
  const best = await bestOf(8, { ...peers, ...ours });
  await engine.dispose();
  const fill = best["simplex-noise, 6 octaves"];
  for (const name of Object.keys(peers)) report(name, `${(fill / best[name]).toFixed(1)} Y`);
  for (const [name, { target, fastNoise2 }] of Object.entries(cases)) {
    const yardsticks = fill / best[name];
    const note = `target ${target} Y; ${(yardsticks / fastNoise2).toFixed(1)} times FastNoise2`;
    report(`Esker, ${name}`, `${yardsticks.toFixed(1)} Y`, note, yardsticks >= target);
  }
  report("A yardstick fill", `${fill.toFixed(0)} ms`);
}
