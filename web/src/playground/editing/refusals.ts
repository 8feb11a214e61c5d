// The core names places by JSON Pointers. Outside the JSON panel, authors know them by their rows in the outline.
import { type CanonicalDocument, getAt } from "../../../../wasm/src/entries/document.ts";
import { EskerError, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { itemAround, kindOf, lastKey, ownerOf, selectionOf, titleOf } from "./items.ts";
import { outlineOf } from "./outline-rows.ts";

function wordsFor(doc: CanonicalDocument, item: string): string {
  const kind = kindOf(item);
  const title = `"${titleOf(doc, item)}"`;
  if (kind === "map") return `the map "${lastKey(item)}"`;
  if (kind === "node" || kind === "filter") return `the ${kind} ${title} in "${titleOf(doc, ownerOf(item))}"`;
  return kind === "biome" ? `the biome ${title}` : title;
}

/** Whether the core found fault with a document. A crash names no place in it. */
export function isRefusal(error: unknown): boolean {
  return error instanceof EskerError && error.path !== "";
}

/** Why `doc` was refused, without pointers, and where to look if that is not the chosen item. */
export function refusalText(doc: CanonicalDocument, error: unknown): string {
  const message = messageOf(error);
  if (!(error instanceof EskerError)) return message;
  const items = outlineOf(doc, new Set()).flatMap(({ rows }) => rows.map(({ pointer }) => pointer));
  const text = items
    .sort((a, b) => b.length - a.length)
    .reduce((result, item) => {
      const [before = "", after] = result.split(` at ${item}`, 2);
      return after === undefined ? result : `${before} by ${wordsFor(doc, item)}${after.replace(/^[\w/]*/, "")}`;
    }, message);
  const culprit = itemAround(error.path);
  if (!culprit || culprit === selectionOf(doc) || getAt(doc, culprit) === undefined) return text;
  const title = `"${titleOf(doc, culprit)}"`;
  // Layers are chosen from menus, so one that is unknown is no slip of the pen: the edit took it away.
  const lost = /^There is no layer (".*?")\./.exec(message)?.[1];
  if (lost) return `${title} still reads ${lost}. Point it elsewhere first.`;
  return message.startsWith(title) ? text : `${text} See ${wordsFor(doc, culprit)}.`;
}
