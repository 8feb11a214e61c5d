import { type InlandWater, inlandWaterLayers } from "../../../../wasm/src/entries/engine.ts";

export { type InlandWater, inlandWaterLayers };

/** Picks the water out of the layers that `renderMany` gave for `names`. */
export function inlandWaterOf(names: string[], layers: Float32Array[]): InlandWater | undefined {
  const [cover, level] = inlandWaterLayers.map((name) => layers[names.indexOf(name)]);
  return cover && level && { cover, level };
}
