import { targetSpecs } from "./layout.ts";
import { plainText } from "./names.ts";
import { type Instructions, typed } from "./targets/target.ts";
import type { Manifest } from "./types.ts";

const roles: Record<string, string> = {
  water: "Rivers and lakes together, as a mask.",
  river: "Rivers, as a mask.",
  lake: "Lakes, as a mask.",
  waterLevel: "The water's surface, written like the heights. It counts only where the masks show water.",
  road: "Roads, as a mask. It leaves out their bridges.",
  bridge: "Bridges, as a mask. They are not in the heights: build them along the road's centre line.",
  site: "Flat sites, as a mask.",
  paths:
    "The centre line of each road and stream: x, y and z in metres east, up and south from the map's north-west corner.",
  objectsCsv: "Placed objects.",
  objectsJson: "The same objects.",
  tileMap: "The tile map: an index into its entries for each cell, north row first.",
  document: "The terrain itself. Drop it on the playground to go on editing.",
};

const pictures = new Map([
  ["map", "the colour map"],
  ["map.normal", "the normal map: red east, green north, blue up"],
]);

/** The clicks and the numbers to type, as plain text. */
export function readme(manifest: Manifest, { steps, objectAxes }: Instructions): string {
  const { name, tiles, resolution, masks, files } = manifest;
  const counting = Object.values(files).some((path) => path.includes("{Z}"))
    ? "X counts east and Z north"
    : "x counts east and y south";
  const facts = [
    `${plainText(name)}: exported by Esker for ${targetSpecs[manifest.for].title}`,
    "",
    `Size       ${typed(manifest.sizeMetres)} m square`,
    `Side       ${resolution}${tiles > 1 ? ` in each of ${tiles} by ${tiles} tiles; ${counting}, from 0` : ""}`,
    `Heights    ${typed(manifest.minMetres)} m to ${typed(manifest.maxMetres)} m`,
    `Sea level  ${typed(manifest.seaLevelMetres)} m`,
  ];
  const sections = {
    "To import": steps.map((text, index) => `${index + 1}. ${text.replaceAll("\n", "\n     ")}`),
    "Masks (they sum to 255 at every point)": masks.map(
      ({ file, channel, biome, color }) => `${file}${channel ? ` (${channel})` : ""}: ${plainText(biome)}, ${color}`,
    ),
    "Layers (0 to 255 stand for 0 to 1 in a mask's PNG; floats are the layer's own values)": (
      manifest.layers ?? []
    ).map(({ layer, file }) => `${file}: ${pictures.get(layer) ?? plainText(layer)}`),
    "Other files": Object.entries(files).flatMap(([role, path]) => (roles[role] ? [`${path}: ${roles[role]}`] : [])),
    Objects: files.objectsCsv
      ? [
          "x, y and z are metres east, up and south from the map's north-west corner. Rotation is in degrees, anticlockwise seen from above, and size is the height in metres.",
          objectAxes,
        ]
      : [],
  };
  const body = Object.entries(sections).flatMap(([title, lines]) =>
    lines.length > 0 ? ["", title, "", ...lines] : [],
  );
  return `${[...facts, ...body].join("\n")}\n`;
}
