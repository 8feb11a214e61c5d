import { html, nothing } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import {
  type FileFormat,
  layoutOf,
  type Manifest,
  type TargetName,
  targetSpecs,
} from "../../../../wasm/src/entries/export.ts";
import { type Choices, fileSides, isFloat, isTarget } from "./export-choices.ts";
import { checkbox, menu, numberField } from "./export-fields.ts";

type Change = (changes: Partial<Choices>) => void;

const layerFormats: [FileFormat, string][] = [
  ["png", "16-bit PNG"],
  ["r16", "16-bit raw"],
  ["exr", "32-bit EXR"],
  ["f32", "32-bit raw"],
];
const objectFormats: [FileFormat, string][] = [
  ["csv", "CSV"],
  ["json", "JSON"],
];
const overlapTitles: Partial<Record<TargetName, string>> = {
  unreal: "Tiles share their edge samples (untick for World Partition)",
  godot: "Tiles share their edge samples (Terrain3D expects them not to)",
};
const settingTitles: Record<string, string> = {
  terrainSize: "Terrain Size",
  positionY: "Position Y",
  controlTextureResolution: "Control Texture Resolution",
  xyScale: "Scale X and Y",
  zScale: "Scale Z",
  locationZ: "Location Z",
  vertexSpacing: "Vertex Spacing",
  regionSize: "Region Size",
  maxErrorMetres: "Largest error in metres",
  cellMetres: "Metres a cell",
};

const squares = (sides: number[]): [number, string][] => sides.map((side) => [side, `${side} × ${side}`]);

/** The fields that the chosen kind has. */
export function exportFields(doc: CanonicalDocument, layers: string[], choices: Choices, change: Change): unknown {
  const { kind, layer = "height", format, stretch = true, metres = true } = choices;
  if (isTarget(kind)) return targetFields(doc, kind, choices, change);
  if (kind === "picture") return nothing;
  if (kind === "objects") return menu("Format", objectFormats, format ?? "csv", (format) => change({ format }));
  const side = menu("Resolution", squares(fileSides), choices.resolution ?? 1025, (resolution) =>
    change({ resolution }),
  );
  if (kind !== "layer") return side;
  const names = layers.map((name): [string, string] => [name, name]);
  const scaling = isFloat(format)
    ? layer === "height" && checkbox("In metres", metres, (metres) => change({ metres }))
    : checkbox("Spread its own range over the 16 bits, not 0 to 1", stretch, (stretch) => change({ stretch }));
  return html`<div class="wide">${menu("Layer", names, layer, (layer) => change({ layer }))}</div>
    ${menu("Format", layerFormats, format ?? "png", (format) => change({ format }))} ${side} ${scaling || nothing}`;
}

function targetFields(doc: CanonicalDocument, target: TargetName, choices: Choices, change: Change): unknown {
  const { resolution, tiles, overlap } = layoutOf(doc, { ...choices, for: target });
  const sides = [...new Set([...targetSpecs[target].sides, resolution])].sort((a, b) => a - b);
  const counts: [number, string][] = [[1, "One piece"], ...squares([2, 3, 4, 6, 8, 12, 16])];
  const overlapTitle = tiles > 1 && overlapTitles[target];
  const defaultError = String(doc.world.height / 1000);
  return [
    menu(tiles > 1 ? "Resolution of each tile" : "Resolution", squares(sides), resolution, (resolution) =>
      change({ resolution }),
    ),
    menu("Tiles", counts, tiles, (tiles) => change({ tiles })),
    overlapTitle ? checkbox(overlapTitle, overlap, (overlap) => change({ overlap })) : nothing,
    target === "gltf"
      ? numberField("Largest error in metres", choices.maxError, defaultError, (maxError) => change({ maxError }))
      : nothing,
  ];
}

export function numbersToType({ settings }: Manifest): unknown {
  const rows = Object.entries(settings).filter(([key]) => key in settingTitles);
  return html`The steps are in README.txt.
    <dl>${rows.map(([key, value]) => html`<dt>${settingTitles[key]}</dt><dd>${[value].flat().join(", ")}</dd>`)}</dl>`;
}
