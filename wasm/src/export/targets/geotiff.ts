import { geoTiffEncoder } from "../formats/geotiff.ts";
import { areaOf, metresPerSampleOf, tilePath, tileSizeOf } from "../layout.ts";
import { pictureFile } from "../picture-files.ts";
import { floatFile, type RasterFile } from "../raster-files.ts";
import { groundOf } from "../rasters.ts";
import { type Bundle, colorStyleOf, coverPaths, type RasterFiles, type Target, typed, writeRasters } from "./target.ts";

const files = { height: "height.tif", color: "color.tif" };

function coverFilesOf(bundle: Bundle): Record<string, string> {
  const paths = Object.entries(coverPaths(bundle, "tif"));
  return Object.fromEntries(paths.map(([output, path]) => [output, path.replace(/png$/, "tif")]));
}

export const geotiff: Target = {
  async writeTile(task, bundle, tile) {
    const { doc, layout } = bundle;
    const area = areaOf(layout, tile);
    const numbers = (layer: string, type: "float" | "metres"): RasterFile =>
      floatFile(
        layer,
        type === "metres" ? doc.world.height : 1,
        geoTiffEncoder(area.window, groundOf(doc, area), type),
      );
    const cover: RasterFiles = Object.entries(coverFilesOf(bundle)).map(([output, path]) => [
      path,
      numbers(`map.${output}`, output === "waterLevel" ? "metres" : "float"),
    ]);
    await writeRasters(task, bundle, tile, area, [
      [files.height, numbers("height", "metres")],
      [files.color, pictureFile(doc, "map", area, "tif", colorStyleOf(bundle)).file],
      ...cover,
    ]);
  },

  instructions(bundle) {
    const { doc, layout } = bundle;
    const cellMetres = typed(metresPerSampleOf(doc, layout));
    return {
      files: { ...files, ...coverFilesOf(bundle) },
      tileSizeMetres: tileSizeOf(doc, layout),
      settings: { cellMetres },
      steps: [
        `Open ${tilePath(layout, files.height)} in QGIS or any program built on GDAL. It holds metres as 32-bit floats, one every ${cellMetres} m.`,
        "Its coordinates are local: metres east and north of the map's north-west corner, which is the middle of the first pixel. To put it on the earth, give it a place with gdal_edit.py.",
        ...(layout.tiles > 1
          ? ["Each tile is already in its place. To join them: gdalbuildvrt height.vrt height_x*.tif"]
          : []),
      ],
      objectAxes: "In these coordinates an object stands at (x, -z). As a compass bearing, its turn is -rotation.",
    };
  },
};
