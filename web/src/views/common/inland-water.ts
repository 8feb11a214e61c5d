export const inlandWaterLayers = ["map.water", "map.waterLevel"];

/** Rivers and lakes at each sample. */
export interface InlandWater {
  /** From 0 on dry land to 1. */
  cover: Float32Array;
  /** The height of the surface. */
  level: Float32Array;
}

/** Picks the water out of the layers that `renderMany` gave for `names`. */
export function inlandWaterOf(names: string[], layers: Float32Array[]): InlandWater | undefined {
  const [cover, level] = inlandWaterLayers.map((name) => layers[names.indexOf(name)]);
  return cover && level && { cover, level };
}
