import { type CanonicalDocument, setAt, type TerrainNode } from "../../../../wasm/src/entries/document.ts";
import { nodeAt } from "./items.ts";

/** The indices of the children that hand the node's own value back whole. More than one counts it more than once. */
export function childrenPassingBack(node: TerrainNode): number[] {
  if (node.leaf || (node.max === 0 && !node.base)) return [];
  return (node.children ?? []).flatMap((child, index) => {
    const passes = (child.parent?.type ?? "passthrough") === "passthrough";
    return !child.mute && passes && ["add", "subtract"].includes(child.combine ?? "add") ? [index] : [];
  });
}

/** Leaves the first such child as it is, and has the others ignore their parent. */
export function countParentOnce(doc: CanonicalDocument, pointer: string): CanonicalDocument {
  return childrenPassingBack(nodeAt(doc, pointer))
    .slice(1)
    .reduce((result, index) => setAt(result, `${pointer}/children/${index}/parent`, { type: "zero" }), doc);
}
