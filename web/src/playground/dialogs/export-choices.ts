import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import {
  type ExportOptions,
  type FileFormat,
  layoutOf,
  type TargetName,
  targetSpecs,
  worldResolutionOf,
} from "../../../../wasm/src/entries/export.ts";

export type Kind = TargetName | "layer" | "colors" | "normals" | "objects" | "picture";

export const kinds: Record<Kind, { title: string; about: string }> = {
  unity: { title: "Unity", about: "A 16-bit raw heightmap and splat maps, for a Terrain." },
  unreal: { title: "Unreal", about: "A 16-bit PNG heightmap and a mask for each biome, for a Landscape." },
  godot: { title: "Godot", about: "Heights in metres as EXR, a colour map and masks, for Terrain3D." },
  gltf: { title: "glTF", about: "A coloured mesh with triangles only where the ground needs them." },
  tiled: { title: "Tiled", about: "A tile map and a tileset to paint over." },
  layer: { title: "Layer", about: "The heights or any other layer, at full depth." },
  colors: { title: "Colour map", about: "The biomes' colours without shading, as PNG." },
  normals: { title: "Normal map", about: "The ground's direction as PNG: red east, green north, blue up." },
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
  maxError?: number;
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
  return format === "exr" || format === "f32";
}

/** Undefined for the 3D picture, which the view makes. */
export function optionsOf(choices: Choices): ExportOptions | undefined {
  const { kind, tiles, overlap, maxError, layer = "height", stretch = true, metres = true } = choices;
  if (isTarget(kind)) return { for: kind, resolution: choices.resolution, tiles, overlap, maxError };
  const { resolution = 1025, format = kind === "objects" ? "csv" : "png" } = choices;
  if (kind === "picture") return undefined;
  if (kind === "objects") return { format };
  if (kind !== "layer") return { format, resolution, layer: kind === "colors" ? "map" : "map.normal" };
  if (isFloat(format)) return { format, resolution, layer, metres: metres && layer === "height" };
  return { format, resolution, layer, range: stretch ? "auto" : undefined };
}

/** Samples across the whole map, for kinds that have them. */
export function samplesAcross(doc: CanonicalDocument, options?: ExportOptions): number | undefined {
  return options && "for" in options ? worldResolutionOf(layoutOf(doc, options)) : options?.resolution;
}

/** The command that writes the same bytes. */
export function commandOf(options: ExportOptions, documentFile: string): string {
  const quoted = (text: string): string => (/^[\w.]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  const flag = (name: string, value?: string | number): string[] =>
    value === undefined ? [] : [`--${name} ${typeof value === "string" ? quoted(value) : value}`];
  const words =
    "for" in options
      ? [
          `export ${documentFile} --for ${options.for} -o ${options.for}.zip`,
          ...flag("resolution", options.resolution),
          ...flag("tiles", options.tiles),
          ...flag("max-error", options.maxError),
          ...(options.overlap === undefined ? [] : [options.overlap ? "--overlap" : "--no-overlap"]),
        ]
      : [
          `render ${documentFile} -o out.${options.format}`,
          ...flag("resolution", options.resolution),
          ...flag("layer", options.layer === "height" ? undefined : options.layer),
          ...flag("range", options.range && "auto"),
          ...(options.metres ? ["--metres"] : []),
        ];
  return `esker ${words.join(" ")}`;
}
