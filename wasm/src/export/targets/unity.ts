import { rawEncoder } from "../formats/raw.ts";
import { areaOf, type Layout, tilePath } from "../layout.ts";
import { grouped } from "../limits.ts";
import { sixteenBitFile } from "../raster-files.ts";
import type { Area } from "../rasters.ts";
import { step } from "../task.ts";
import type { MaskRecord, TileIndex } from "../types.ts";
import {
  type Bundle,
  coverMaskFiles,
  coverPaths,
  maskFiles,
  metresOf,
  type Plan,
  type Target,
  typed,
  waterLevelFiles,
  writeRasters,
} from "./target.ts";

const limits = { hdrpLayers: 8, widthMetres: 100_000, heightMetres: 10_000 };

function splatMasks({ description }: Bundle): MaskRecord[] {
  return description.biomes.map(({ name, color }, index) => ({
    biome: name,
    color,
    file: `splat-${Math.floor(index / 4)}.png`,
    channel: "RGBA"[index % 4],
  }));
}

/** A splat map is one sample narrower than the heights, but its outer texels also lie on the terrain's edges. */
function splatAreaOf(layout: Layout, tile: TileIndex): Area {
  return areaOf({ ...layout, resolution: layout.resolution - 1 }, tile);
}

/** The Toolbox adds a row in the north and a column in the east, and fails on a file that has them already. */
function heightAreaOf(layout: Layout, tile: TileIndex): Area {
  const { resolution, window } = areaOf(layout, tile);
  const side = layout.resolution - 1;
  return { resolution, window: layout.toolbox ? { x: window.x, y: window.y + 1, width: side, height: side } : window };
}

function widthWarning({ doc: { world }, layout: { tiles, toolbox } }: Plan): string | undefined {
  const most = grouped(limits.widthMetres);
  if ((toolbox ? world.size : world.size / tiles) > limits.widthMetres) {
    const enough = Math.ceil(world.size / limits.widthMetres);
    return (
      `Unity holds a terrain, and the Toolbox a whole group of them, to a width of 100 km (${most} m). This map is ` +
      `${grouped(world.size)} m wide. Cut it into ${enough} by ${enough} tiles or more, and import them one at a time.`
    );
  }
  if (!toolbox || Number.isInteger(world.size / tiles)) return undefined;
  return `The Toolbox makes tiles a whole number of metres wide, and these are ${typed(world.size / tiles)} m. A world.size of ${Math.ceil(world.size / tiles) * tiles} fits.`;
}

function importRawSteps(bundle: Bundle, [side, height]: number[]): string[] {
  const { layout } = bundle;
  const { minMetres } = metresOf(bundle);
  const { resolution, tiles } = layout;
  return [
    `Choose GameObject > 3D Object > Terrain${tiles === 1 ? "" : ", once for each tile"}.`,
    `In Terrain Settings > Texture Resolutions, click Import Raw and pick ${tilePath(layout, "height.raw")}.`,
    `Enter these, and click Import:
Depth            Bit 16
Resolution       ${resolution}
Byte Order       Windows
Flip Vertically  off
Terrain Size     X ${side}, Y ${height}, Z ${side}`,
    tiles === 1
      ? `Set the terrain's Position to X 0, Y ${typed(minMetres)}, Z 0.`
      : `Set its Position to X = x * ${side}, Y ${typed(minMetres)}, Z = (${tiles - 1} - y) * ${side}.`,
  ];
}

function toolboxSteps(bundle: Bundle, [, height]: number[]): string[] {
  const { doc, layout } = bundle;
  const { minMetres } = metresOf(bundle);
  const { resolution, tiles } = layout;
  const width = typed(doc.world.size);
  return [
    "Install the Terrain Tools package, and open Window > Terrain > Terrain Toolbox > Create New Terrain.",
    `Enter these, and click Create:
Total Terrain Width and Length  ${width}
Terrain Height                  ${height}
Start Position                  X 0, Y ${typed(minMetres)}, Z 0
Tiles X Axis and Z Axis         ${tiles}
Heightmap Resolution            ${resolution} (under Group Settings)
Import Heightmap                on, with Heightmap Mode Batch
Select Heightmap Folder         this folder, picked with the ... button
Height Remap                    0 to ${height}
Flip Axis                       None`,
    `The Toolbox takes heightmaps of ${resolution - 1} and repeats their last row and column, which leaves a small step where tiles meet. ` +
      "For tiles that meet exactly, export without the Toolbox option and use Import Raw.",
  ];
}

export const unity: Target = {
  pictureArea: splatAreaOf,
  quantizesWholeTile: ({ toolbox }) => !toolbox,

  async writeTile(task, bundle, tile) {
    const heights = heightAreaOf(bundle.layout, tile);
    // Unity's first row lies at z = 0, and its z runs north.
    await writeRasters(step(task, 0, 0.3), bundle, tile, heights, [
      ["height.raw", sixteenBitFile("height", bundle.heights, rawEncoder(heights.window.width, "south"))],
      ...waterLevelFiles(bundle, "raw", rawEncoder(heights.window.width, "south")),
    ]);
    const area = splatAreaOf(bundle.layout, tile);
    await writeRasters(step(task, 0.3, 1), bundle, tile, area, [
      ...maskFiles(bundle, splatMasks(bundle), 4, area.window),
      ...coverMaskFiles(bundle, area.window),
    ]);
  },

  warnings(plan) {
    const biomes = plan.description.biomes.length;
    return [
      biomes > limits.hdrpLayers
        ? `Unity's HDRP draws at most ${limits.hdrpLayers} terrain layers, and this terrain has ${biomes} biomes. Its other pipelines draw them all.`
        : undefined,
      widthWarning(plan),
    ];
  },

  instructions(bundle) {
    const { layout } = bundle;
    const { minMetres, maxMetres } = metresOf(bundle);
    const { resolution, tiles } = layout;
    const tileSizeMetres = bundle.doc.world.size / tiles;
    const height = typed(maxMetres - minMetres);
    const terrainSize = [typed(tileSizeMetres), height, typed(tileSizeMetres)];
    const oneAtATime =
      " Do this for one tile at a time, with only that terrain selected: the Toolbox spreads each picture across all that are selected.";
    return {
      files: { height: "height.raw", ...coverPaths(bundle, "raw") },
      masks: splatMasks(bundle),
      firstRawRow: "south",
      tileSizeMetres,
      settings: { terrainSize, positionY: typed(minMetres), controlTextureResolution: resolution - 1 },
      steps: [
        ...(layout.toolbox ? toolboxSteps : importRawSteps)(bundle, terrainSize),
        `For the masks, set Control Texture Resolution to ${resolution - 1}, and add one Terrain Layer for each mask below, in that order.`,
        "Copy the splat pictures into Assets. In the Inspector of each, turn sRGB and Alpha Is Transparency off, turn Read/Write on, " +
          `set Max Size to at least ${resolution - 1} and Compression to None.`,
        "With the Terrain Tools package, open Window > Terrain > Terrain Toolbox > Terrain Utilities. Select the terrain, add its splat " +
          `pictures in order and apply them.${tiles > 1 ? oneAtATime : ""}`,
      ],
      objectAxes: `In Unity an object stands at (x, y, ${typed(bundle.doc.world.size)} - z), with a Rotation Y of -rotation.`,
      warning:
        height > limits.heightMetres
          ? `Unity holds a terrain to a height of 10 km (${grouped(limits.heightMetres)} m), and these heights span ${grouped(height)} m. Lower world.height, or give a narrower range.`
          : undefined,
    };
  },
};
