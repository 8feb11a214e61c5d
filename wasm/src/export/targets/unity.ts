import { rawEncoder } from "../formats/raw.ts";
import { areaOf, tilePath } from "../layout.ts";
import { sixteenBitFile } from "../raster-files.ts";
import { step } from "../task.ts";
import type { MaskRecord } from "../types.ts";
import {
  type Bundle,
  maskFiles,
  type Target,
  typed,
  waterLevelFiles,
  waterMaskFiles,
  waterPaths,
  writeRasters,
} from "./target.ts";

function splatMasks({ description }: Bundle): MaskRecord[] {
  return description.biomes.map(({ name, color }, index) => ({
    biome: name,
    color,
    file: `splat-${Math.floor(index / 4)}.png`,
    channel: "RGBA"[index % 4],
  }));
}

export const unity: Target = {
  async writeTile(task, bundle, tile) {
    const { layout } = bundle;
    // Unity's first row lies at z = 0, and its z runs north.
    await writeRasters(step(task, 0, 0.3), bundle, tile, areaOf(layout, tile), [
      ["height.raw", sixteenBitFile("height", bundle.heights, rawEncoder(layout.resolution, "south"))],
      ...waterLevelFiles(bundle, "raw", rawEncoder(layout.resolution, "south")),
    ]);
    // A splat map is one sample narrower, but its outer texels also lie on the terrain's edges.
    const area = areaOf({ ...layout, resolution: layout.resolution - 1 }, tile);
    await writeRasters(step(task, 0.3, 1), bundle, tile, area, [
      ...maskFiles(bundle, splatMasks(bundle), 4, area.window),
      ...waterMaskFiles(bundle, area.window),
    ]);
  },

  instructions(bundle) {
    const { layout, minMetres, maxMetres } = bundle;
    const { resolution, tiles } = layout;
    const tileSizeMetres = bundle.doc.world.size / tiles;
    const side = typed(tileSizeMetres);
    const terrainSize = [side, typed(maxMetres - minMetres), side];
    const place =
      tiles === 1
        ? `Set the terrain's Position to X 0, Y ${typed(minMetres)}, Z 0.`
        : `Set its Position to X = x * ${side}, Y ${typed(minMetres)}, Z = (${tiles - 1} - y) * ${side}.`;
    return {
      files: { height: "height.raw", ...waterPaths(bundle, "raw") },
      masks: splatMasks(bundle),
      firstRawRow: "south",
      tileSizeMetres,
      settings: { terrainSize, positionY: typed(minMetres), controlTextureResolution: resolution - 1 },
      steps: [
        `Choose GameObject > 3D Object > Terrain${tiles === 1 ? "" : ", once for each tile"}.`,
        `In Terrain Settings > Texture Resolutions, click Import Raw and pick ${tilePath(layout, "height.raw")}.`,
        `Enter these, and click Import:
Depth            Bit 16
Resolution       ${resolution}
Byte Order       Windows
Flip Vertically  off
Terrain Size     X ${side}, Y ${terrainSize[1]}, Z ${side}`,
        place,
        `For the masks, set Control Texture Resolution to ${resolution - 1}, and add one Terrain Layer for each mask below, in that order.`,
        "Copy the splat pictures into Assets. In the Inspector of each, turn sRGB and Alpha Is Transparency off, turn Read/Write on, " +
          `set Max Size to at least ${resolution - 1} and Compression to None.`,
        "Install the Terrain Tools package. In Window > Terrain > Terrain Toolbox > Terrain Utilities, add the splat pictures in order and apply them to the terrain.",
      ],
      objectAxes: `In Unity an object stands at (x, y, ${typed(bundle.doc.world.size)} - z).`,
    };
  },
};
