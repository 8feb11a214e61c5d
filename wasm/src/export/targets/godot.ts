import { textBytes } from "../../files/bytes.ts";
import { colorFile } from "../color-file.ts";
import { controlMapFile, maxControlTextures } from "../control-map.ts";
import { exrEncoder } from "../formats/exr.ts";
import { pngEncoder } from "../formats/png.ts";
import { rawEncoder } from "../formats/raw.ts";
import { areaOf, type Layout, metresPerSampleOf, stepsOf, targetSpecs, tilePath, tileSizeOf } from "../layout.ts";
import { floatFile, sixteenBitFile } from "../raster-files.ts";
import {
  colorStyleOf,
  coverMaskFiles,
  coverPaths,
  greyMasks,
  maskFiles,
  metresOf,
  type Plan,
  type RasterFiles,
  type Target,
  typed,
  writeRasters,
} from "./target.ts";

const files = { height: "height.exr", heightR16: "height.r16", control: "control.exr", color: "color.png" };
/** Terrain3D keeps 16 regions on each side of the origin, and its importer clamps a position to this many samples. */
const reach = { regions: 16, position: 8192 };
const spacings = { min: 0.25, max: 100 };
/** Terrain3D reads the colour map's alpha as a change of roughness, and this as none. */
const neutralRoughness = 128;
/** Beside a CSV file, this stops Godot from importing it as a table of translations. */
const keepAsItIs = '[remap]\n\nimporter="keep"\n';

function regionSizeOf({ resolution }: Layout): number {
  return Math.max(64, Math.min(resolution, 1024));
}

/** The index of the tile that starts at the origin: 0, or the middle one if only that fits. Undefined if neither does. */
function tileAtOrigin(layout: Layout): number | undefined {
  const { resolution, tiles } = layout;
  const regionSize = regionSizeOf(layout);
  // Each import replaces whole regions.
  if (tiles > 1 && resolution < regionSize) return undefined;
  return [0, Math.floor(tiles / 2)].find(
    (index) =>
      Math.max(index, tiles - 1 - index) * resolution <= reach.position &&
      (tiles - index) * resolution <= reach.regions * regionSize,
  );
}

function spacingWarning({ doc, layout }: Plan): string | undefined {
  const fits = (resolution: number): boolean => {
    const spacing = metresPerSampleOf(doc, { ...layout, resolution });
    return spacing >= spacings.min && spacing <= spacings.max;
  };
  if (fits(layout.resolution)) return undefined;
  const distance = (side: number): number => Math.abs(side - layout.resolution);
  const [nearest] = targetSpecs.godot.sides.filter(fits).sort((a, b) => distance(a) - distance(b));
  const steps = stepsOf(layout);
  const advice = nearest
    ? `A resolution of ${nearest} fits.`
    : `At this resolution a world.size from ${spacings.min * steps} to ${spacings.max * steps} m fits.`;
  return (
    `Terrain3D holds Vertex Spacing between ${spacings.min} and ${spacings.max} m. This export needs ` +
    `${typed(metresPerSampleOf(doc, layout))}, so it would come out the wrong width. ${advice}`
  );
}

export const godot: Target = {
  quantizesWholeTile: () => true,

  async writeTile(task, bundle, tile) {
    const { doc, layout, description } = bundle;
    const area = areaOf(layout, tile);
    const size = area.window;
    const metres = doc.world.height;
    const weights = description.biomes.map(({ layer }) => layer);
    const { waterLevel } = coverPaths(bundle, "exr");
    const level: RasterFiles = waterLevel ? [[waterLevel, floatFile("map.waterLevel", metres, exrEncoder(size))]] : [];
    await writeRasters(task, bundle, tile, area, [
      [files.height, floatFile("height", metres, exrEncoder(size))],
      [files.heightR16, sixteenBitFile("height", bundle.heights, rawEncoder(size.width, "north"))],
      [files.control, controlMapFile(weights, exrEncoder(size))],
      [files.color, colorFile(pngEncoder(size, "rgba"), { ...colorStyleOf(bundle), alpha: neutralRoughness })],
      ...maskFiles(bundle, greyMasks(bundle), 1, size),
      ...coverMaskFiles(bundle, size),
      ...level,
    ]);
    if (doc.scatter?.length) {
      await bundle.write(`${tilePath(layout, "objects.csv", tile)}.import`, [textBytes(keepAsItIs)]);
    }
  },

  warnings(plan) {
    const biomes = plan.description.biomes.length;
    return [
      tileAtOrigin(plan.layout) === undefined
        ? "Terrain3D's importer cannot put these tiles side by side. It takes tiles of 64 or more, up to 32 of them " +
          "and about 16,384 samples across."
        : undefined,
      spacingWarning(plan),
      biomes > maxControlTextures
        ? `Terrain3D has ${maxControlTextures} textures, so the control map holds only the first ${maxControlTextures} of these ${biomes} biomes.`
        : undefined,
    ];
  },

  instructions(bundle) {
    const { doc, layout } = bundle;
    const { resolution, tiles } = layout;
    const metresPerSample = metresPerSampleOf(doc, layout);
    const vertexSpacing = typed(metresPerSample);
    const regionSize = regionSizeOf(layout);
    const { minMetres, maxMetres } = metresOf(bundle);
    const r16Range = [typed(minMetres), typed(maxMetres)];
    const origin = tileAtOrigin(layout);
    const place = (axis: string): string => `${origin ? `(${axis} - ${origin})` : axis} * ${resolution}`;
    const position = tiles === 1 ? "0, 0" : `${place("x")}, ${place("y")}`;
    const shift = origin ? ` - ${typed(origin * resolution * metresPerSample)}` : "";
    return {
      files: { ...files, ...coverPaths(bundle, "exr") },
      masks: greyMasks(bundle),
      tileSizeMetres: tileSizeOf(doc, layout),
      settings: { vertexSpacing, regionSize, importScale: 1, heightOffset: 0, r16Range },
      steps: [
        "These steps are for Terrain3D 1.0.2. Open addons/terrain_3d/tools/importer.tscn and select the Importer node.",
        `Set Region Size to ${regionSize}, and leave Vertex Spacing at 1 for now.`,
        `Under Import File enter these, and click Run Import${tiles === 1 ? "" : ", once for each tile"}:
Height File Name   ${tilePath(layout, files.height)}
Control File Name  ${tilePath(layout, files.control)}
Color File Name    ${tilePath(layout, files.color)}
Import Position    ${position}
Import Scale       1
Height Offset      0`,
        `The EXR holds metres. To use ${tilePath(layout, files.heightR16)} instead, also set R16 Range to ${r16Range.join(", ")} and R16 Size to ${resolution}, ${resolution}.`,
        "Pick a Destination Directory and click Save To Disk.",
        `In your scene, give a Terrain3D node that Data Directory, and set its Vertex Spacing to ${vertexSpacing}.`,
        "Without textures it shows a grey checkerboard. Under the node's Debug Views, turn Show Checkered off and Show Colormap on.",
        "For textures of your own, add one for each mask below, in that order from ID 0, and turn Show Colormap off. The control map " +
          "blends the two strongest at each point. The colour map tints them, so for their own colours import again with no Color File Name.",
        "Terrain3D has no importer for masks. They are here for your own shaders and scripts.",
      ],
      objectAxes:
        `In Godot an object stands at (x${shift}, y, z${shift}), with rotation_degrees.y = rotation. ` +
        "Keep the .csv.import file beside each CSV: without it, Godot takes the CSV for a table of translations.",
    };
  },
};
