// A pasted `place` should show as one more copy, and a landform as it did where it came from.
import { type CanonicalDocument, setAt } from "../../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../../wasm/src/entries/engine.ts";
import { sameJson } from "../../views/common/documents.ts";
import { above, below, heightRoot, kindOf, listAt, nodeAt, ownerOf, selectionOf } from "../editing/items.ts";
import { copiesMaps, isInLandform, landformAt, landformCopies } from "../editing/landform-parts.ts";
import { placeSourceOf, withPlaceAside } from "../editing/places.ts";
import { moveItem, select } from "../editing/structure.ts";
import { siteOf, withCopiesMap } from "../landforms/drop.ts";
import type { Branch } from "./read.ts";

/** Chooses where it should go, if that is not into the chosen node. */
export function withHomeChosen(doc: CanonicalDocument, branch: Branch): CanonicalDocument {
  const chosen = selectionOf(doc);
  if (landformAt(branch.doc, branch.item) && isInLandform(chosen)) return select(doc, heightRoot);
  const isBeside = placeSourceOf(branch.doc, branch.item) && placeSourceOf(doc, chosen) && kindOf(chosen) === "node";
  return isBeside ? select(doc, ownerOf(chosen)) : doc;
}

/** A landform's node needs the rows that read its map of copies: those that the terrain has, or else new ones. */
async function withLandformFitted(engine: Engine, doc: CanonicalDocument): Promise<CanonicalDocument> {
  const item = selectionOf(doc);
  const [name, source] = [landformAt(doc, item), placeSourceOf(doc, item)];
  if (!name || !source || above(item) !== below(heightRoot, "children")) return doc;
  const sibling = landformCopies(doc).findLast(
    (copy) => kindOf(copy) === "node" && placeSourceOf(doc, copy)?.layer === source.layer,
  );
  if (sibling) return moveItem(doc, item, sibling, "after");
  const emptied = copiesMaps(doc, name).find((map) => !nodeAt(doc, map).children?.length);
  if (emptied) return moveItem(doc, item, emptied, "inside");
  const rest = setAt(doc, item, undefined);
  return withCopiesMap(rest, name, await siteOf(engine, rest, name, source.at), nodeAt(doc, item));
}

/** Takes the chosen `place` off any of its like that it lies on. */
function withOwnSpot(original: CanonicalDocument): CanonicalDocument {
  const item = selectionOf(original);
  const others = listAt(original, above(item))
    .map((_, index) => below(above(item), index))
    .filter((other) => other !== item);
  let doc = original;
  const isCovering = (other: string): boolean => sameJson(placeSourceOf(doc, other), placeSourceOf(doc, item));
  for (let step = 0; step < others.length && others.some(isCovering); step++) doc = withPlaceAside(doc, item);
  return doc;
}

/** For a document whose chosen item has just been pasted. */
export async function withPlaceSettled(engine: Engine, doc: CanonicalDocument): Promise<CanonicalDocument> {
  const item = selectionOf(doc);
  return placeSourceOf(doc, item) && kindOf(item) !== "map" ? withOwnSpot(await withLandformFitted(engine, doc)) : doc;
}
