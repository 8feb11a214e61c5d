import { colorFile } from "../color-file.ts";
import { pngEncoder } from "../formats/png.ts";
import { areaOf, type Layout } from "../layout.ts";
import { type Area, readArea } from "../rasters.ts";
import { type Surface, surfaceOf } from "../surface.ts";
import { type ExportTask, step } from "../task.ts";
import type { TileIndex } from "../types.ts";
import {
  type Bundle,
  colorStyleOf,
  coverMaskFiles,
  coverMaskPaths,
  maxErrorOf,
  type Target,
  writeRasters,
} from "./target.ts";

/** What tells glTF and OBJ apart. */
interface MeshFormat {
  files: Record<string, string>;
  openingStep(layout: Layout): string;
  write(task: ExportTask, bundle: Bundle, tile: TileIndex, surface: Surface, png: Uint8Array[]): Promise<void>;
}

/** Its side is a power of two, which every viewer can mipmap. */
function textureAreaOf(layout: Layout, tile: TileIndex): Area {
  let side = 64;
  while (side < Math.min(layout.resolution - 1, 4096)) side *= 2;
  return areaOf({ ...layout, resolution: side }, tile);
}

export function texturedMesh(format: MeshFormat): Target {
  return {
    pictureArea: textureAreaOf,

    async writeTile(task, bundle, tile) {
      const texture = textureAreaOf(bundle.layout, tile);
      const area = areaOf(bundle.layout, tile);
      const surface = await surfaceOf(step(task, 0, 0.7), area, maxErrorOf(bundle), texture.window.width);
      const colors = colorFile(pngEncoder(texture.window, "rgb"), colorStyleOf(bundle));
      await readArea(step(task, 0.7, 0.9), texture, [colors]);
      await format.write(task, bundle, tile, surface, colors.finish());

      const cover = coverMaskFiles(bundle, texture.window);
      if (cover.length > 0) await writeRasters(step(task, 0.9, 1), bundle, tile, texture, cover);
    },

    instructions(bundle) {
      const { layout } = bundle;
      const maxErrorMetres = maxErrorOf(bundle);
      return {
        files: { ...format.files, ...coverMaskPaths(bundle) },
        tileSizeMetres: bundle.doc.world.size / layout.tiles,
        settings: { maxErrorMetres },
        steps: [
          format.openingStep(layout),
          "There is nothing to type. Units are metres from the map's north-west corner: +X east, +Y up, +Z south.",
          `The mesh lies within ${maxErrorMetres} m, measured vertically, of each of the ${layout.resolution} by ${layout.resolution} samples.`,
          ...(layout.tiles > 1
            ? ["Each tile is already in its place, and meets its neighbours vertex for vertex."]
            : []),
          "Blender draws nothing past 1,000 m until you raise View > Clip End in the viewport's sidebar.",
        ],
        objectAxes:
          "In the mesh's axes an object stands at (x, y, z), turned by +rotation about Y. " +
          "In Blender it stands at (x, -z, y), turned by +rotation about Z.",
      };
    },
  };
}
