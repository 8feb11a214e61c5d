import { chosenLayers } from "./chosen-layers.ts";
import { pathsFile } from "./drawn.ts";
import { tilePath, worldResolutionOf } from "./layout.ts";
import { type Bundle, type Instructions, metresOf } from "./targets/target.ts";
import { tileMapPath } from "./tile-map.ts";
import type { Manifest } from "./types.ts";

export function manifestOf(bundle: Bundle, instructions: Instructions, hasPaths: boolean): Manifest {
  const { doc, options, layout, tileMap } = bundle;
  const objects = doc.scatter?.length ? { objectsCsv: "objects.csv", objectsJson: "objects.json" } : {};
  const perTile = Object.entries({ ...instructions.files, ...objects });
  const layers = chosenLayers(bundle);
  const withPattern = <Entry extends { file: string }>(entry: Entry): Entry => ({
    ...entry,
    file: tilePath(layout, entry.file),
  });
  return {
    generator: "esker",
    for: options.for,
    name: doc.name || "Terrain",
    resolution: layout.resolution,
    tiles: layout.tiles,
    overlap: layout.overlap,
    worldResolution: worldResolutionOf(layout),
    sizeMetres: doc.world.size,
    tileSizeMetres: instructions.tileSizeMetres,
    ...metresOf(bundle),
    heightMetres: doc.world.height,
    seaLevelMetres: doc.world.seaLevel * doc.world.height,
    firstRawRow: instructions.firstRawRow ?? "north",
    files: {
      ...Object.fromEntries(perTile.map(([role, path]) => [role, tilePath(layout, path)])),
      ...(tileMap && { tileMap: tileMap === "whole" ? tileMapPath : tilePath(layout, tileMapPath) }),
      ...(hasPaths && { paths: pathsFile }),
      document: "document.json",
    },
    masks: (instructions.masks ?? []).map(withPattern),
    ...(layers.length > 0 && { layers: layers.map(withPattern) }),
    settings: instructions.settings,
  };
}
