import type { TileEntry } from "../../document/types.ts";
import { jsonParts } from "../../files/bytes.ts";
import { cellEntries, cellsOf, jsonWithCells } from "../cells.ts";
import { pngEncoder } from "../formats/png.ts";
import { areaOf, tilePath, tilesOf } from "../layout.ts";
import { type Target, typed } from "./target.ts";

const tilePixels = 16;

/** One row of plain squares, to be painted over. */
function tilesetPicture(entries: TileEntry[]): Uint8Array[] {
  const encoder = pngEncoder({ width: entries.length * tilePixels, height: tilePixels }, "rgb");
  const row = entries.flatMap(({ color = "#808080" }) => {
    const rgb = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
    return Array.from({ length: tilePixels }, () => rgb).flat();
  });
  encoder.push(Uint8Array.from(Array.from({ length: tilePixels }, () => row).flat()));
  return encoder.finish();
}

function tileset(entries: TileEntry[]): object {
  return {
    firstgid: 1,
    name: "terrain",
    image: "tileset.png",
    imagewidth: entries.length * tilePixels,
    imageheight: tilePixels,
    tilewidth: tilePixels,
    tileheight: tilePixels,
    tilecount: entries.length,
    columns: entries.length,
    margin: 0,
    spacing: 0,
    tiles: entries.map(({ name, prefab, model }, id) => ({
      id,
      type: name ?? "",
      properties: Object.entries({ name, prefab, model })
        .filter(([, value]) => value)
        .map(([name, value]) => ({ name, type: "string", value })),
    })),
  };
}

export const tiled: Target = {
  pictureArea: (layout, tile) => ({ ...areaOf(layout, tile), cells: true }),

  async writeTile(task, bundle, tile) {
    const { resolution: cells, window } = areaOf(bundle.layout, tile);
    const size = { width: window.width, height: window.height };
    const map = await jsonWithCells(task, cellsOf(task, cells), window, 1, (data) => ({
      type: "map",
      version: "1.8",
      orientation: "orthogonal",
      renderorder: "right-down",
      infinite: false,
      ...size,
      tilewidth: tilePixels,
      tileheight: tilePixels,
      nextlayerid: 2,
      nextobjectid: 1,
      tilesets: [tileset(cellEntries(bundle.doc, bundle.description))],
      layers: [{ id: 1, name: "Terrain", type: "tilelayer", x: 0, y: 0, ...size, opacity: 1, visible: true, data }],
    }));
    await bundle.write(tilePath(bundle.layout, "map.tmj", tile), map);
  },

  async writeShared(bundle) {
    const { layout } = bundle;
    await bundle.write("tileset.png", tilesetPicture(cellEntries(bundle.doc, bundle.description)));
    if (layout.tiles === 1) return;
    const side = layout.resolution * tilePixels;
    const maps = tilesOf(layout).map((tile) => ({
      fileName: tilePath(layout, "map.tmj", tile),
      x: tile.x * side,
      y: tile.y * side,
      width: side,
      height: side,
    }));
    await bundle.write("map.world", jsonParts({ type: "world", maps }));
  },

  instructions({ doc, layout }) {
    const tileSizeMetres = doc.world.size / layout.tiles;
    const cellMetres = typed(tileSizeMetres / layout.resolution);
    return {
      files: { map: "map.tmj" },
      tileSizeMetres,
      settings: { tilePixels, cellMetres },
      steps: [
        layout.tiles === 1
          ? "Choose File > Open and pick map.tmj. Keep tileset.png beside it."
          : "Choose World > Load World and pick map.world, then open any of the maps. Keep all files together.",
        `tileset.png has one ${tilePixels} by ${tilePixels} square for each ${doc.tiles ? "tile entry" : "biome"}, in order. Paint over it with your own art.`,
        `A cell is ${cellMetres} m wide. Each tile's name and prefab are among its properties.`,
      ],
      objectAxes: `On the map an object stands at pixel (x, z) * ${tilePixels} / ${cellMetres}, with a Rotation of -rotation.`,
    };
  },
};
