import { exrEncoder } from "../formats/exr.ts";
import { rawEncoder } from "../formats/raw.ts";
import { areaOf, type Layout, strideOf, tilePath, worldResolutionOf } from "../layout.ts";
import { colorFile, floatFile, sixteenBitFile } from "../raster-files.ts";
import {
  greyMasks,
  maskFiles,
  type RasterFiles,
  type Target,
  typed,
  waterMaskFiles,
  waterPaths,
  writeRasters,
} from "./target.ts";

/** Terrain3D keeps 16 regions on each side of the origin, and its importer clamps a position to this many samples. */
const reach = { regions: 16, position: 8192 };

/** The index of the tile that starts at the origin: 0, or the middle one if only that fits. Undefined if neither does. */
function tileAtOrigin({ resolution, tiles }: Layout, regionSize: number): number | undefined {
  // Each import replaces whole regions.
  if (tiles > 1 && resolution < regionSize) return undefined;
  return [0, Math.floor(tiles / 2)].find(
    (index) =>
      Math.max(index, tiles - 1 - index) * resolution <= reach.position &&
      (tiles - index) * resolution <= reach.regions * regionSize,
  );
}

export const godot: Target = {
  async writeTile(task, bundle, tile) {
    const area = areaOf(bundle.layout, tile);
    const size = area.window;
    const metres = bundle.doc.world.height;
    const { waterLevel } = waterPaths(bundle, "exr");
    const level: RasterFiles = waterLevel ? [[waterLevel, floatFile("map.waterLevel", metres, exrEncoder(size))]] : [];
    await writeRasters(task, bundle, tile, area, [
      ["height.exr", floatFile("height", metres, exrEncoder(size))],
      ["height.r16", sixteenBitFile("height", bundle.heights, rawEncoder(size.width, "north"))],
      ["color.png", colorFile(size)],
      ...maskFiles(bundle, greyMasks(bundle), 1, size),
      ...waterMaskFiles(bundle, size),
      ...level,
    ]);
  },

  instructions(bundle) {
    const { layout } = bundle;
    const { resolution, tiles } = layout;
    const metresPerSample = bundle.doc.world.size / (worldResolutionOf(layout) - 1);
    const tileSizeMetres = tiles === 1 ? bundle.doc.world.size : metresPerSample * strideOf(layout);
    const vertexSpacing = typed(metresPerSample);
    const regionSize = Math.max(64, Math.min(resolution, 1024));
    const r16Range = [typed(bundle.minMetres), typed(bundle.maxMetres)];
    const origin = tileAtOrigin(layout, regionSize);
    const place = (axis: string): string => `${origin ? `(${axis} - ${origin})` : axis} * ${resolution}`;
    const position = tiles === 1 ? "0, 0" : `${place("x")}, ${place("y")}`;
    const shift = origin ? ` - ${typed(origin * resolution * metresPerSample)}` : "";
    return {
      files: { height: "height.exr", heightR16: "height.r16", color: "color.png", ...waterPaths(bundle, "exr") },
      masks: greyMasks(bundle),
      tileSizeMetres,
      settings: { vertexSpacing, regionSize, importScale: 1, heightOffset: 0, r16Range },
      steps: [
        "Open addons/terrain_3d/tools/importer.tscn and select the Importer node.",
        `Set Region Size to ${regionSize}, and leave Vertex Spacing at 1 for now.`,
        `Under Import File enter these, and click Run Import${tiles === 1 ? "" : ", once for each tile"}:
Height File Name  ${tilePath(layout, "height.exr")}
Color File Name   ${tilePath(layout, "color.png")}
Import Position   ${position}
Import Scale      1
Height Offset     0`,
        `The EXR holds metres. To use ${tilePath(layout, "height.r16")} instead, also set R16 Range to ${r16Range.join(", ")} and R16 Size to ${resolution}, ${resolution}.`,
        "Pick a Destination Directory and click Save To Disk.",
        `In your scene, give a Terrain3D node that Data Directory, and set its Vertex Spacing to ${vertexSpacing}.`,
        "Terrain3D has no importer for masks. They are here for your own shaders and scripts.",
      ],
      objectAxes: `In Godot an object stands at (x${shift}, y, z${shift}).`,
      warning:
        origin === undefined
          ? "Terrain3D's importer cannot put these tiles side by side. It takes tiles of 64 or more, up to 32 of them " +
            "and about 16,384 samples across."
          : undefined,
    };
  },
};
