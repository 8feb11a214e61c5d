/** Writes the text of docs/operators.md from the core's descriptors. */
import { catalog, newestOperators, revisionsOf } from "../../../src/document/catalog.ts";
import type { Family, Field, FieldKind, OperatorDescriptor } from "../../../src/document/catalog-types.ts";
import { exampleOf } from "./examples.ts";

export const referenceCommand = "npm run reference";
/** Relative to docs/. */
export const pictureFolder = "images/operators";

const chapters: Record<Family, { title: string; noun: string; text: string; picture: string }> = {
  source: {
    title: "Sources",
    noun: "source",
    text: "A source gives a value at every point. It is the `source` of a node or of a `blend` filter.",
    picture: "from above, black at 0 and white at 1, and as terrain",
  },
  filter: {
    title: "Filters",
    noun: "filter",
    text:
      "A node's `filters` reshape it, in order. Each gives input + `strength` · `mask` · (filtered - input). " +
      "A grid filter runs once on the `world.grid` lattice, at whatever resolution you render, and fades out " +
      "within a tenth of the map past its border.",
    picture: "before and after",
  },
  parent: {
    title: "Parent modes",
    noun: "mode",
    text: "A node's `parent` turns its parent's own value into the mask that `combine` joins with the node's value.",
    picture: "the parent's value, and the mask",
  },
  provider: {
    title: "Tile providers",
    noun: "provider",
    text: "`tiles.provider` picks one of `tiles.entries` for any cell, from the cell and the seed alone.",
    picture: "cells with five entries",
  },
};

const valuesOfKind: Partial<Record<FieldKind, string>> = {
  seed: "any 32-bit integer",
  boolean: "`true`, `false`",
  layer: "a layer",
  mask: "a layer, or `{ layer, points }`",
  image: "a key of `images`",
  shape: "a key of `shapes`",
  moves: "pairs of numbers",
  name: "text",
  color: "`#rrggbb`",
  curve: "a curve",
  trapezoid: "four ascending points",
  group: "an object",
};

/** Every operator at its newest revision. */
export function listedOperators(): [Family, OperatorDescriptor][] {
  return (Object.keys(chapters) as Family[]).flatMap((family) =>
    newestOperators(family).map((operator): [Family, OperatorDescriptor] => [family, operator]),
  );
}

export function picturePath(family: Family, type: string): string {
  return `${pictureFolder}/${family}-${type}.jpg`;
}

function json(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
}

function valuesOf({ kind, min, max, unit, choices, family }: Field): string {
  if (choices) return choices.map((choice) => `\`${choice}\``).join(", ");
  if (family) return `a ${chapters[family].noun}`;
  if (kind === "list") return `a list of up to ${max}`;
  const named = valuesOfKind[kind];
  if (named || min === undefined || max === undefined) return named ?? kind;
  const [low, high] = [min, max].map((end) => end.toLocaleString("en-US", { maximumFractionDigits: 9 }));
  const span = `${min === -max ? `±${high}` : `${low} to ${high}`}${unit ? ` ${unit}` : ""}`.replace(" °", "°");
  const shapes: Partial<Record<FieldKind, string>> = { integer: "whole, ", point: "[u, v], ", range: "[low, high], " };
  return (shapes[kind] ?? "") + span;
}

function rowsOf(field: Field, prefix = ""): string[] {
  const key = prefix + field.key;
  const usual = field.default === undefined ? (field.required ? "required" : "none") : `\`${json(field.default)}\``;
  const members = field.fields ?? field.item?.fields ?? [];
  return [
    `| \`${key}\` | ${usual} | ${valuesOf(field)} | ${field.help.replaceAll("|", "\\|")} |`,
    ...members.flatMap((member) => rowsOf(member, field.item ? `${key}[].` : `${key}.`)),
  ];
}

function table(headings: string[], rows: string[]): string[] {
  if (rows.length === 0) return [];
  return [[`| ${headings.join(" | ")} |`, `|${"---|".repeat(headings.length)}`, ...rows].join("\n")];
}

function fieldTable(fields: Field[]): string[] {
  return table(
    ["Field", "Default", "Values", "Meaning"],
    fields.flatMap((field) => rowsOf(field)),
  );
}

function summaryOf({ help, grid }: OperatorDescriptor): string {
  return `${help}${grid ? " A grid filter." : ""}`;
}

function tablesOf({ fields, outputs }: OperatorDescriptor): string[] {
  return [
    ...fieldTable(fields),
    ...table(
      ["Output", "Meaning"],
      outputs.map((output) => `| \`Name.${output.name}\` | ${output.help} |`),
    ),
  ];
}

/** The newest revision with its picture, and then the older ones, which stored documents go on using. */
function section(family: Family, newest: OperatorDescriptor): string[] {
  const { type, title, revision } = newest;
  const note = revision > 1 ? ` This is revision ${revision}. Without \`revision\`, a document gets revision 1.` : "";
  return [
    `### \`${type}\` ${chapters[family].noun}`,
    summaryOf(newest) + note,
    `![${title}: ${chapters[family].picture}](${picturePath(family, type)})`,
    `\`${json(exampleOf(family, type).operator)}\``,
    ...tablesOf(newest),
    ...revisionsOf(family, type)
      .slice(1)
      .flatMap((older) => [`#### Revision ${older.revision} of \`${type}\``, summaryOf(older), ...tablesOf(older)]),
  ];
}

export function referencePage(): string {
  const families = Object.keys(chapters) as Family[];
  const contents = families.map((family) => {
    const links = newestOperators(family).map(({ type }) => `[\`${type}\`](#${type}-${chapters[family].noun})`);
    return `| ${chapters[family].title} | ${links.join(", ")} |`;
  });
  const blocks = [
    "# Operators",
    "Every source, filter, parent mode and tile provider, with its fields and a picture. " +
      "[Documents](documents.md) says where each goes, and [Techniques](techniques.md) how they combine.",
    ...table(["Family", "Types"], contents),
    `\`${referenceCommand}\` writes this page and its pictures from the descriptors in \`core/src\`. Edit those instead.`,
    ...families.flatMap((family) => {
      const { title, noun, text, picture } = chapters[family];
      const { common } = catalog.families[family];
      return [
        `## ${title}`,
        `${text} Pictures: ${picture}.${common.length > 0 ? ` Every ${noun} also takes:` : ""}`,
        ...fieldTable(common),
        ...newestOperators(family).flatMap((operator) => section(family, operator)),
      ];
    }),
  ];
  return `${blocks.join("\n\n")}\n`;
}
