import { pngEncoder } from "../formats/png.ts";
import { areaOf, strideOf, tilePath, worldResolutionOf } from "../layout.ts";
import { sixteenBitFile } from "../raster-files.ts";
import {
  greyMasks,
  maskFiles,
  type Target,
  typed,
  waterLevelFiles,
  waterMaskFiles,
  waterPaths,
  writeRasters,
} from "./target.ts";

/** At a Z scale of 1, the 16 bits span this many centimetres, with sample 32768 at the actor's own Z. */
const centimetresOfFullRange = 512;

export const unreal: Target = {
  async writeTile(task, bundle, tile) {
    const area = areaOf(bundle.layout, tile);
    await writeRasters(task, bundle, tile, area, [
      ["height.png", sixteenBitFile("height", bundle.heights, pngEncoder(area.window, "grey16"))],
      ...maskFiles(bundle, greyMasks(bundle), 1, area.window),
      ...waterMaskFiles(bundle, area.window),
      ...waterLevelFiles(bundle, "png", pngEncoder(area.window, "grey16")),
    ]);
  },

  instructions(bundle) {
    const { layout, minMetres, maxMetres } = bundle;
    const metresPerSample = bundle.doc.world.size / (worldResolutionOf(layout) - 1);
    const tileSizeMetres = metresPerSample * strideOf(layout);
    const xyScale = typed(100 * metresPerSample);
    const zScale = typed((100 * (maxMetres - minMetres)) / centimetresOfFullRange);
    const locationZ = typed((100 * (minMetres + maxMetres)) / 2);
    const first = tilePath(layout, "height.png", { x: 0, y: 0 });
    const quads = layout.resolution === 8129 ? 127 : 63;
    const tiling = layout.overlap
      ? "These tiles share their edge samples, as World Composition's Import Tiled Landscape expects. As separate landscapes " +
        `(answer No if asked to use the tiled image path), they lie ${typed(100 * tileSizeMetres)} cm apart. ` +
        "For one World Partition landscape, export again without overlap."
      : "Answer Yes when asked to use the tiled image path. These tiles share no samples, as World Partition expects.";
    return {
      files: { height: "height.png", ...waterPaths(bundle, "png") },
      masks: greyMasks(bundle),
      tileSizeMetres: layout.tiles === 1 ? bundle.doc.world.size : tileSizeMetres,
      settings: { xyScale, zScale, locationZ },
      steps: [
        "Switch to Landscape Mode, and under Manage > New choose Import from File.",
        `As Heightmap File pick ${first}, and leave Flip Y Axis off.`,
        ...(layout.tiles > 1 ? [tiling] : []),
        `Enter these:
Location                Z ${locationZ}
Scale                   X ${xyScale}, Y ${xyScale}, Z ${zScale}
Section Size            ${quads}x${quads} Quads
Sections Per Component  2x2`,
        "For the masks, pick a Material with one Landscape Layer Blend entry for each mask below. Under Layers, give each a Weight-Blended layer info and its file.",
        "Click Fit To Data, then Import.",
      ],
      objectAxes:
        "In Unreal an object stands at (100 * x, 100 * z, 100 * y), with X and Y counted from the landscape's first corner.",
    };
  },
};
