import type { CanonicalDocument } from "../document/types.ts";
import { inlandWaterLayers, paintWater } from "../engine/paint-water.ts";
import type { RowEncoder } from "../files/bytes.ts";
import type { RasterFile } from "./raster-files.ts";
import type { Strip } from "./rasters.ts";

export interface ColorStyle {
  /** The world whose rivers and lakes to paint. Without it, their beds show. */
  waterOf?: CanonicalDocument["world"];
  /** The alpha of every pixel, for an RGBA encoder. */
  alpha?: number;
}

export function colorFile(encoder: RowEncoder<Uint8Array>, { waterOf, alpha }: ColorStyle): RasterFile {
  const channels = alpha === undefined ? 3 : 4;
  return {
    layers: waterOf ? ["height", ...inlandWaterLayers] : [],
    colors: true,
    push(strip) {
      const rgba = waterOf ? withWater(strip, waterOf) : strip.colors();
      const bytes = new Uint8Array((rgba.length / 4) * channels).fill(alpha ?? 0);
      for (let from = 0, to = 0; to < bytes.length; from += 4, to += channels) {
        bytes[to] = rgba[from] ?? 0;
        bytes[to + 1] = rgba[from + 1] ?? 0;
        bytes[to + 2] = rgba[from + 2] ?? 0;
      }
      encoder.push(bytes);
    },
    finish: () => encoder.finish(),
  };
}

function withWater(strip: Strip, world: CanonicalDocument["world"]): Uint8ClampedArray {
  const rgba = strip.colors().slice();
  const [cover, level] = inlandWaterLayers;
  const water = { cover: strip.layer(cover), level: strip.layer(level) };
  paintWater(new Uint32Array(rgba.buffer), strip.layer("height"), water, world);
  return rgba;
}
