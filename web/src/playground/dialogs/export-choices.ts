import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { type Description, messageOf } from "../../../../wasm/src/entries/engine.ts";
import {
  type BundleOptions,
  type ExportOptions,
  type FileFormat,
  layoutOf,
  limitWarnings,
  type TargetName,
  targetSpecs,
  usesWater,
  worldResolutionOf,
} from "../../../../wasm/src/entries/export.ts";

export type Kind = TargetName | "layer" | "colors" | "normals" | "objects" | "picture";

export const kinds: Record<Kind, { title: string; about: string }> = {
  unity: { title: "Unity", about: "A 16-bit raw heightmap and splat maps, for a Terrain." },
  unreal: { title: "Unreal", about: "A 16-bit PNG heightmap and a mask for each biome, for a Landscape." },
  godot: { title: "Godot", about: "Heights in metres as EXR, a control map and a colour map, for Terrain3D." },
  gltf: { title: "glTF", about: "A coloured mesh with triangles only where the ground needs them." },
  tiled: { title: "Tiled", about: "A tile map and a tileset to paint over." },
  obj: { title: "OBJ", about: "A mesh and its colour map, in a form that nearly every 3D program opens." },
  stl: { title: "STL", about: "A closed solid on a flat base, for 3D printing." },
  geotiff: { title: "GeoTIFF", about: "Heights in metres and a colour map, for QGIS and other map tools." },
  layer: { title: "Layer", about: "The heights or any other layer, at full depth." },
  colors: { title: "Colour map", about: "The biomes' colours without shading." },
  normals: { title: "Normal map", about: "The ground's direction: red east, green north, blue up." },
  objects: { title: "Placed objects", about: "The position, rotation and size of every tree and rock." },
  picture: { title: "3D picture", about: "The 3D view as it is now, as PNG." },
};

export const fileSides = [257, 512, 513, 1024, 1025, 2048, 2049, 4096, 4097, 8192, 8193];

/** What the form holds. A field left undefined takes the default of its kind. */
export interface Choices {
  kind: Kind;
  resolution?: number;
  tiles?: number;
  overlap?: boolean;
  oneLandscape?: boolean;
  toolbox?: boolean;
  maxError?: number;
  printSize?: number;
  water?: boolean;
  layers?: string[];
  layer?: string;
  format?: FileFormat;
  /** Spread the layer's own range over the 16 bits. */
  stretch?: boolean;
  metres?: boolean;
}

export function isTarget(kind: Kind): kind is TargetName {
  return kind in targetSpecs;
}

export function isFloat(format?: FileFormat): boolean {
  return format === "exr" || format === "f32" || format === "tif";
}

/** Whether the export would show water, and the terrain has some. A print has the sea to fill in any case. */
export function offersWater({ kind, layers }: Choices, description?: Description): boolean {
  if (kind === "stl") return true;
  const shows = isTarget(kind) ? usesWater({ for: kind, layers }) : kind === "colors";
  return shows && description?.inlandWater === true;
}

/** Undefined for the 3D picture, which the view makes. */
export function optionsOf(choices: Choices, description?: Description): ExportOptions | undefined {
  const { kind, layer = "height", stretch = true, metres = true } = choices;
  const water = (offersWater(choices, description) && (choices.water ?? true)) || undefined;
  if (isTarget(kind)) return { ...bundleOptionsOf(kind, choices), water };
  const { resolution = 1025, format = kind === "objects" ? "csv" : "png" } = choices;
  if (kind === "picture") return undefined;
  if (kind === "objects") return { format };
  if (kind !== "layer") return { format, resolution, layer: kind === "colors" ? "map" : "map.normal", water };
  if (isFloat(format)) return { format, resolution, layer, metres: (metres || format === "tif") && layer === "height" };
  return { format, resolution, layer, range: stretch ? "auto" : undefined };
}

function bundleOptionsOf(target: TargetName, choices: Choices): BundleOptions {
  const { resolution, tiles, overlap, maxError, printSize, layers } = choices;
  const isCut = (tiles ?? 1) > 1;
  const oneLandscape = isCut && target === "unreal" && (choices.oneLandscape ?? true);
  const toolbox = isCut && choices.toolbox;
  return { for: target, resolution, tiles, overlap, maxError, printSize, layers, oneLandscape, toolbox };
}

/** What can be told before anything is rendered. */
export interface Outlook {
  /** Across the whole map, for kinds that have them. */
  samples?: number;
  warnings: string[];
  /** Why it would be refused. */
  problem?: string;
}

export function outlookOf(doc: CanonicalDocument, options?: ExportOptions, description?: Description): Outlook {
  if (!options || !("for" in options)) return { samples: options?.resolution, warnings: [] };
  try {
    const layout = layoutOf(doc, options);
    const warnings = description ? limitWarnings({ doc, options, description, layout }) : [];
    return { samples: worldResolutionOf(layout), warnings };
  } catch (error) {
    return { warnings: [], problem: messageOf(error) };
  }
}

/** The command that writes the same bytes. */
export function commandOf(options: ExportOptions, documentFile: string): string {
  const quoted = (text: string): string => (/^[\w.]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  const flag = (name: string, value?: string | number): string[] =>
    value === undefined ? [] : [`--${name} ${typeof value === "string" ? quoted(value) : value}`];
  const toggle = (name: string, isOn?: boolean): string[] => (isOn ? [`--${name}`] : []);
  const words =
    "for" in options
      ? [
          `export ${documentFile} --for ${options.for} -o ${options.for}.zip`,
          ...flag("resolution", options.resolution),
          ...flag("tiles", options.tiles),
          ...flag("max-error", options.maxError),
          ...flag("print-size", options.printSize),
          ...(options.layers ?? []).flatMap((layer) => flag("layer", layer)),
          ...toggle("one-landscape", options.oneLandscape),
          ...toggle("toolbox", options.toolbox),
          ...(options.overlap === undefined ? [] : [options.overlap ? "--overlap" : "--no-overlap"]),
        ]
      : [
          `render ${documentFile} -o out.${options.format}`,
          ...flag("resolution", options.resolution),
          ...flag("layer", options.layer === "height" ? undefined : options.layer),
          ...flag("range", options.range && "auto"),
          ...toggle("metres", options.metres),
        ];
  return `esker ${[...words, ...toggle("water", options.water)].join(" ")}`;
}
