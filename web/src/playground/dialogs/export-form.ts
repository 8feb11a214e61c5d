import { html, nothing } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { Description } from "../../../../wasm/src/entries/engine.ts";
import {
  defaultPrintSize,
  type FileFormat,
  layoutOf,
  type Manifest,
  printSizes,
  type TargetName,
  targetSpecs,
} from "../../../../wasm/src/entries/export.ts";
import { glyph } from "../../controls/glyph.ts";
import { openBeforeChoosing } from "../action-menu.ts";
import { type Choices, fileSides, isFloat, isTarget, kinds, offersWater } from "./export-choices.ts";
import { checkbox, menu, numberField } from "./export-fields.ts";

type Change = (changes: Partial<Choices>) => void;

const layerFormats: [FileFormat, string][] = [
  ["png", "16-bit PNG"],
  ["r16", "16-bit raw"],
  ["exr", "32-bit EXR"],
  ["f32", "32-bit raw"],
  ["tif", "32-bit GeoTIFF"],
];
const pictureFormats: [FileFormat, string][] = [
  ["png", "PNG"],
  ["tif", "GeoTIFF"],
];
const pictureTitles = new Map([
  ["map", kinds.colors.title],
  ["map.normal", kinds.normals.title],
]);
const objectFormats: [FileFormat, string][] = [
  ["csv", "CSV"],
  ["json", "JSON"],
];
const settingTitles: Record<string, string> = {
  terrainSize: "Terrain Size",
  positionY: "Position Y",
  controlTextureResolution: "Control Texture Resolution",
  xyScale: "Scale X and Y",
  zScale: "Scale Z",
  locationZ: "Location Z",
  sectionSize: "Section Size",
  sectionsPerComponent: "Sections Per Component",
  components: "Number of Components",
  vertexSpacing: "Vertex Spacing",
  regionSize: "Region Size",
  maxErrorMetres: "Largest error in metres",
  printSize: "Width in millimetres",
  cellMetres: "Metres a cell",
};

const squares = (sides: number[]): [number, string][] => sides.map((side) => [side, `${side} × ${side}`]);

/** The fields that the chosen kind has. `description` is undefined until the engine has given it. */
export function exportFields(
  doc: CanonicalDocument,
  description: Description | undefined,
  choices: Choices,
  change: Change,
): unknown {
  const { kind } = choices;
  const layers = description?.layers.map(({ name }) => name) ?? ["height"];
  const waterTitle =
    kind === "stl" ? "Fill the sea and lakes to their surface" : "Paint rivers and lakes on the colour map";
  return [
    isTarget(kind) ? targetFields(doc, kind, choices, change) : fileFields(layers, choices, change),
    isTarget(kind) ? extraLayers(layers, choices.layers ?? [], (layers) => change({ layers })) : nothing,
    offersWater(choices, description)
      ? checkbox(waterTitle, choices.water ?? true, (water) => change({ water }))
      : nothing,
  ];
}

function fileFields(layers: string[], choices: Choices, change: Change): unknown {
  const { kind, layer = "height", format, stretch = true, metres = true } = choices;
  const formatMenu = (formats: [FileFormat, string][]): unknown =>
    menu("Format", formats, format ?? formats[0]?.[0], (format) => change({ format }));
  if (kind === "picture") return nothing;
  if (kind === "objects") return formatMenu(objectFormats);
  const side = menu("Resolution", squares(fileSides), choices.resolution ?? 1025, (resolution) =>
    change({ resolution }),
  );
  if (kind !== "layer") return [formatMenu(pictureFormats), side];
  const names = layers.map((name): [string, string] => [name, name]);
  const scaling = isFloat(format)
    ? layer === "height" && format !== "tif" && checkbox("In metres", metres, (metres) => change({ metres }))
    : checkbox("Spread its own range over the 16 bits, not 0 to 1", stretch, (stretch) => change({ stretch }));
  return html`<div class="wide">${menu("Layer", names, layer, (layer) => change({ layer }))}</div>
    ${formatMenu(layerFormats)} ${side} ${scaling || nothing}`;
}

function targetFields(doc: CanonicalDocument, target: TargetName, choices: Choices, change: Change): unknown {
  const { resolution, tiles, overlap } = layoutOf(doc, { ...choices, for: target, oneLandscape: false });
  const sides = [...new Set([...targetSpecs[target].sides, resolution])].sort((a, b) => a - b);
  const counts: [number, string][] = [[1, "One piece"], ...squares([2, 3, 4, 6, 8, 12, 16])];
  const defaultError = String(doc.world.height / 1000);
  const widthTitle = `Width${tiles > 1 ? " of each piece" : ""} in millimetres`;
  return [
    menu(tiles > 1 ? "Resolution of each tile" : "Resolution", squares(sides), resolution, (resolution) =>
      change({ resolution }),
    ),
    menu("Tiles", counts, tiles, (tiles) => change({ tiles })),
    tiles > 1 ? tilingField(target, { ...choices, overlap }, change) : nothing,
    target === "gltf" || target === "obj"
      ? numberField("Largest error in metres", choices.maxError, defaultError, (maxError) => change({ maxError }))
      : nothing,
    target === "stl"
      ? numberField(
          widthTitle,
          choices.printSize,
          String(defaultPrintSize),
          (printSize) => change({ printSize }),
          printSizes,
        )
      : nothing,
  ];
}

function tilingField(target: TargetName, choices: Choices, change: Change): unknown {
  const { toolbox = false, oneLandscape = true, overlap = false } = choices;
  switch (target) {
    case "unity":
      return checkbox(
        "For the Terrain Toolbox's batch import (quicker, with small steps between tiles)",
        toolbox,
        (toolbox) => change({ toolbox }),
      );
    case "unreal":
      return checkbox(
        "One landscape, for World Partition (the tiles grow a little to fit)",
        oneLandscape,
        (oneLandscape) => change({ oneLandscape }),
      );
    case "godot":
      return checkbox("Tiles share their edge samples (Terrain3D expects them not to)", overlap, (overlap) =>
        change({ overlap }),
      );
    default:
      return nothing;
  }
}

/** A menu that adds a layer, and a button for each that takes it out again. */
function extraLayers(layers: string[], chosen: string[], set: (layers: string[]) => void): unknown {
  const titleOf = (layer: string): string => pictureTitles.get(layer) ?? layer;
  const offered = [...pictureTitles.keys(), ...layers].filter((layer) => !chosen.includes(layer));
  const choices: [string, string][] = [
    ["", "Add a layer…"],
    ...offered.map((layer): [string, string] => [layer, titleOf(layer)]),
  ];
  const remove = (layer: string, { target }: Event): void => {
    // The button is about to go, and would take the focus with it.
    (target as Element).closest(".fields")?.querySelector<HTMLElement>(".adder select")?.focus();
    set(chosen.filter((other) => other !== layer));
  };
  const chip = (layer: string): unknown =>
    html`<button aria-label="Leave out ${titleOf(layer)}" @click=${(event: Event) => remove(layer, event)}>
      <span>${titleOf(layer)}</span>${glyph("M5 5l6 6M11 5l-6 6")}
    </button>`;
  return html`<div class="adder" @keydown=${openBeforeChoosing}>${menu("Extra layers", choices, "", (layer) => layer && set([...chosen, layer]))}</div>
    ${chosen.length > 0 ? html`<div class="wide chips">${chosen.map(chip)}</div>` : nothing}`;
}

export function numbersToType({ settings }: Manifest): unknown {
  const rows = Object.entries(settings).filter(([key]) => key in settingTitles);
  return html`The steps are in README.txt.
    <dl>${rows.map(([key, value]) => html`<dt>${settingTitles[key]}</dt><dd>${[value].flat().join(", ")}</dd>`)}</dl>`;
}
