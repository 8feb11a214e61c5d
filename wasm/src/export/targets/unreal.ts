import { chosenLayers } from "../chosen-layers.ts";
import { pngEncoder } from "../formats/png.ts";
import { landscapeSizeOf } from "../landscape-size.ts";
import { areaOf, type Layout, metresPerSampleOf, tilePath, tileSizeOf, worldResolutionOf } from "../layout.ts";
import { sixteenBitFile } from "../raster-files.ts";
import {
  coverMaskFiles,
  coverPaths,
  greyMasks,
  maskFiles,
  metresOf,
  type Target,
  typed,
  waterLevelFiles,
  writeRasters,
} from "./target.ts";

/** At a Z scale of 1, the 16 bits span this many centimetres, with sample 32768 at the actor's own Z. */
const centimetresOfFullRange = 512;

/** Unreal takes any of these in a file's name for a tile's index, which may be negative. */
const tileIndexInName = /[uvxy]-\d/;

/** Tiles that share their edges are a landscape each. Unreal joins others into one. */
function landscapeSideOf(layout: Layout): number {
  return layout.overlap ? layout.resolution : worldResolutionOf(layout);
}

export const unreal: Target = {
  quantizesWholeTile: () => true,

  async writeTile(task, bundle, tile) {
    const area = areaOf(bundle.layout, tile);
    await writeRasters(task, bundle, tile, area, [
      ["height.png", sixteenBitFile("height", bundle.heights, pngEncoder(area.window, "grey16"))],
      ...maskFiles(bundle, greyMasks(bundle), 1, area.window),
      ...coverMaskFiles(bundle, area.window),
      ...waterLevelFiles(bundle, "png", pngEncoder(area.window, "grey16")),
    ]);
  },

  warnings(plan) {
    const { layout } = plan;
    if (layout.overlap || layout.tiles === 1) return [];
    const side = landscapeSideOf(layout);
    const misread = [...greyMasks(plan), ...chosenLayers(plan)].find(({ file }) => tileIndexInName.test(file));
    return [
      landscapeSizeOf(side)
        ? undefined
        : `These tiles make ${side} samples a side, which is no size of landscape, so Unreal will pad or crop them. Use --one-landscape, which picks a size that fits.`,
      misread &&
        `Unreal reads "${tileIndexInName.exec(misread.file)}" in ${misread.file} as a tile's index. Give that biome or layer another name.`,
    ];
  },

  instructions(bundle) {
    const { doc, layout } = bundle;
    const { minMetres, maxMetres } = metresOf(bundle);
    const metresPerSample = metresPerSampleOf(doc, layout);
    const tileSizeMetres = tileSizeOf(doc, layout);
    const xyScale = typed(100 * metresPerSample);
    const zScale = typed((100 * (maxMetres - minMetres)) / centimetresOfFullRange);
    const locationZ = typed((100 * (minMetres + maxMetres)) / 2);
    const first = tilePath(layout, "height.png", { x: 0, y: 0 });
    const side = landscapeSideOf(layout);
    const size = landscapeSizeOf(side);
    const sizeLines = size
      ? `
Section Size            ${size.quads}x${size.quads} Quads
Sections Per Component  ${size.sections}x${size.sections}
Number of Components    ${size.components} x ${size.components}`
      : "";
    const tiling = layout.overlap
      ? "These tiles share their edge samples, as World Composition's Import Tiled Landscape expects. As separate landscapes " +
        `(answer No if asked to use the tiled image path), they lie ${typed(100 * tileSizeMetres)} cm apart. ` +
        "For one World Partition landscape, export again with --one-landscape."
      : "Answer Yes when asked to use the tiled image path. These tiles share no samples, as World Partition expects.";
    return {
      files: { height: "height.png", ...coverPaths(bundle, "png") },
      masks: greyMasks(bundle),
      tileSizeMetres,
      settings: {
        xyScale,
        zScale,
        locationZ,
        ...(size && { sectionSize: size.quads, sectionsPerComponent: size.sections, components: size.components }),
      },
      steps: [
        "Switch to Landscape Mode, and under Manage > New choose Import from File.",
        `As Heightmap File pick ${first}, and leave Flip Y Axis off.`,
        ...(layout.tiles > 1 ? [tiling] : []),
        `Enter these:
Location                Z ${locationZ}
Scale                   X ${xyScale}, Y ${xyScale}, Z ${zScale}${sizeLines}`,
        "For the masks, pick a Material with one Landscape Layer Blend entry for each mask below. Under Layers, give each a Weight-Blended layer info and its file.",
        size
          ? `Check that Overall Resolution is ${side} x ${side}, and click Import.`
          : "Click Fit To Data, then Import.",
      ],
      objectAxes:
        "In Unreal an object stands at (100 * x, 100 * z, 100 * y), with X and Y counted from the landscape's first corner, and a yaw of -rotation.",
    };
  },
};
