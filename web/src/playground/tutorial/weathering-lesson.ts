// The tutorial's last step, which turns its terrain into the preset `eroded-hills`.
import { type CanonicalDocument, type Filter, operatorOf, setAt } from "../../../../wasm/src/entries/document.ts";
import { presets } from "../../../../wasm/src/entries/presets.ts";
import { wordsOf } from "../../controls/words.ts";
import { below, heightRoot, listAt } from "../editing/items.ts";
import { freeName } from "../editing/names.ts";
import { select } from "../editing/structure.ts";
import type { Step } from "./courses.ts";
import { completeLesson, isNear, lessons, pointerOfNode } from "./lessons.ts";

/** The nodes that get a filter, and the settings that the author is asked for. */
const weathered = [
  { node: "Stones", keys: ["amount", "swirl", "roughness"] },
  { node: "Terrain", keys: ["talus", "cell"] },
];

function filtersOf(doc: CanonicalDocument, node: string): string | undefined {
  const pointer = node === "Terrain" ? heightRoot : pointerOfNode(doc, node);
  return pointer && below(pointer, "filters");
}

function aimFor(node: string): Filter {
  const goal = presets["eroded-hills"] as CanonicalDocument;
  return listAt<Filter>(goal, filtersOf(goal, node) ?? "")[0] as Filter;
}

function withAim(doc: CanonicalDocument, node: string): CanonicalDocument {
  const [aim, list] = [aimFor(node), filtersOf(doc, node) ?? ""];
  const filters = listAt<Filter>(doc, list);
  const found = filters.findIndex(({ type }) => type === aim.type);
  const name = filters[found]?.name ?? freeName(doc, aim.name ?? aim.type);
  const pointer = below(list, found < 0 ? filters.length : found);
  return select(setAt(doc, pointer, { ...aim, name }), pointer);
}

export const weatheringStep: Step = {
  title: "Let the weather in",
  text: "Filters rework what a node has built. A warp breaks the stones into crags, and rain carves the rest.",
  tasks: (doc) =>
    weathered.map(({ node, keys }) => {
      const [aim, list] = [aimFor(node), filtersOf(doc, node)];
      const settings = keys.map((key) => `${wordsOf(key)} ${aim[key]}`).join(", ");
      const fits = (filter: Filter): boolean =>
        filter.type === aim.type && keys.every((key) => isNear(filter[key], aim[key]));
      return {
        text: `Give ${node} the filter ${operatorOf("filter", aim.type).title}, with ${settings}`,
        done: list !== undefined && listAt<Filter>(doc, list).some(fits),
      };
    }),
  complete(original) {
    const missing = pointerOfNode(original, "Stones") ? [] : lessons.slice(-1);
    return weathered.reduce((doc, { node }) => withAim(doc, node), missing.reduce(completeLesson, original));
  },
};
