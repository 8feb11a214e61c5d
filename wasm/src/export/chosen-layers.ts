import type { Description } from "../engine/types.ts";
import { exrEncoder } from "./formats/exr.ts";
import { geoTiffEncoder } from "./formats/geotiff.ts";
import { fileSlug } from "./names.ts";
import { isPicture, pictureFile } from "./picture-files.ts";
import { floatFile, maskFile, type RasterFile } from "./raster-files.ts";
import { type Area, groundOf } from "./rasters.ts";
import { type Bundle, colorStyleOf, type Plan, type RasterFiles, writeRasters } from "./targets/target.ts";
import { type ExportTask, step } from "./task.ts";
import type { LayerRecord, TileIndex } from "./types.ts";

/** The file of each layer that was asked for. Unbounded layers go out as floats, so that tiles need no common range. */
export function chosenLayers({ options, description }: Plan): LayerRecord[] {
  const taken = new Set<string>();
  return [...new Set(options.layers)].map((layer) => {
    const slug = fileSlug(layer, "layer");
    let stem = slug;
    for (let count = 2; taken.has(stem); count++) stem = `${slug}-${count}`;
    taken.add(stem);
    const isBytes = isPicture(layer) || kindOf(description, layer) === "mask";
    return { layer, file: `layers/${stem}.${options.for === "geotiff" ? "tif" : isBytes ? "png" : "exr"}` };
  });
}

function kindOf({ layers }: Description, layer: string): string | undefined {
  return layers.find(({ name }) => name === layer)?.kind;
}

/** Has the core refuse an unknown layer before any long work. Those named by pointer are not in the description. */
export async function checkChosenLayers({ engine, doc, signal }: ExportTask, plan: Plan, sample: Area): Promise<void> {
  const layers = (plan.options.layers ?? []).filter((layer) => !isPicture(layer) && !kindOf(plan.description, layer));
  if (layers.length > 0) await engine.renderMany(doc, { ...sample, layers, draft: true, signal });
}

export async function writeChosenLayers(task: ExportTask, bundle: Bundle, tile: TileIndex, area: Area): Promise<void> {
  const passes = new Map<Area, RasterFiles>();
  for (const { layer, file: path } of chosenLayers(bundle)) {
    const { file, reads } = isPicture(layer)
      ? pictureFile(bundle.doc, layer, area, path.endsWith(".tif") ? "tif" : "png", colorStyleOf(bundle))
      : { file: numbersFile(bundle, layer, path, area), reads: area };
    passes.set(reads, [...(passes.get(reads) ?? []), [path, file]]);
  }
  for (const [index, [reads, files]] of [...passes].entries()) {
    await writeRasters(step(task, index / passes.size, (index + 1) / passes.size), bundle, tile, reads, files);
  }
}

function numbersFile({ doc }: Bundle, layer: string, path: string, area: Area): RasterFile {
  const size = area.window;
  if (path.endsWith(".png")) return maskFile(layer, size);
  return floatFile(
    layer,
    1,
    path.endsWith(".exr") ? exrEncoder(size) : geoTiffEncoder(size, groundOf(doc, area), "float"),
  );
}
