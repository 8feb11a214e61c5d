// The tutorial's words. Its numbers come from the preset, so that the two cannot drift apart.
import {
  type CanonicalDocument,
  type Curve,
  getAt,
  operatorOf,
  setAt,
  type TerrainDocument,
  type TerrainNode,
} from "../../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../../wasm/src/entries/engine.ts";
import { presets } from "../../../../wasm/src/entries/presets.ts";
import { wordsOf } from "../../controls/words.ts";
import { emptyTerrain } from "../editing/additions.ts";
import { below, heightRoot, isZone, listAt, nameAt, nodeAt, nodesUnder, ownerOf } from "../editing/items.ts";
import { moveItem, select } from "../editing/structure.ts";

export interface Lesson {
  /** The preset's node that this lesson builds. */
  node: string;
  title: string;
  text: string;
}

export const lessons: Lesson[] = [
  {
    node: "Terrain",
    title: "Lay the floor",
    text: "A terrain is a tree of nodes, and this is its root. It is a flat floor that everything else will stand on.",
  },
  {
    node: "Biomes",
    title: "Decide what goes where",
    text: "A child adds to its parent. This broad noise will soon be a map instead: mountains where it is high, hills where it is low.",
  },
  {
    node: "MountainBiome",
    title: "Mask the mountains",
    text: "A zone has no height of its own. Its trapezoid turns the parent's noise into a mask, and the land goes flat until the zone has children.",
  },
  {
    node: "MountainBase",
    title: "Raise them",
    text: "Whatever a zone's children build is multiplied by its mask, so this noise rises only where the mask is bright.",
  },
  {
    node: "MountainDetail",
    title: "Roughen them",
    text: "A finer, weaker noise on top of a broad one turns swellings into crags.",
  },
  {
    node: "HillsBiome",
    title: "Mask the lowlands",
    text: "A second zone takes the low end of the same noise. A curve fades more gently than a trapezoid, which suits hills.",
  },
  {
    node: "HillsBase",
    title: "Roll some hills",
    text: "The same idea as before, lower and a little closer together.",
  },
  {
    node: "HillDetail",
    title: "Ruffle the grass",
    text: "Very little is needed: a few metres of fine noise keep the hills from looking moulded.",
  },
  {
    node: "Stones",
    title: "Scatter stones",
    text: "A curve keeps only this noise's peaks, and its dip sinks the ground around each. The parent is Zero because HillDetail already passes HillsBase back, and twice would double the hills.",
  },
];

export const ending = {
  title: "Hills and mountains",
  text: "Nine nodes and two filters, and every number is yours to change. Roll the dice for another landscape by the same rules, or press Walk and stand in it.",
};

export interface Task {
  text: string;
  done: boolean;
}

function goal(): CanonicalDocument {
  const doc = presets["hills-and-mountains"];
  if (!doc) throw new EskerError("The tutorial's preset is missing.");
  return doc;
}

export function tutorialStart(): TerrainDocument {
  const { version, seed, world } = goal();
  return { ...emptyTerrain, version, seed, world, name: "My hills and mountains" };
}

export function pointerOfNode(doc: CanonicalDocument, name: string): string | undefined {
  return [...nodesUnder(doc, heightRoot)].find(([, node]) => node.name === name)?.[0];
}

function aimOf({ node: name }: Lesson): { node: TerrainNode; parent?: string } {
  const pointer = pointerOfNode(goal(), name) ?? heightRoot;
  return {
    node: nodeAt(goal(), pointer),
    parent: pointer === heightRoot ? undefined : nameAt(goal(), ownerOf(pointer)),
  };
}

function parentLessonOf(lesson: Lesson): Lesson | undefined {
  const { parent } = aimOf(lesson);
  return lessons.find(({ node }) => node === parent);
}

/** Whether a lesson's node is there, and a child of the right parent. */
function isPlaced(doc: CanonicalDocument, lesson: Lesson): boolean {
  const { parent } = aimOf(lesson);
  const pointer = pointerOfNode(doc, lesson.node);
  if (!parent) return pointer === heightRoot;
  return pointer !== undefined && pointer !== heightRoot && nameAt(doc, ownerOf(pointer)) === parent;
}

/** Dragged values never land exactly, so numbers count when they are within a few percent. */
export function isNear(value: unknown, aim: unknown): boolean {
  if (typeof value === "number" && typeof aim === "number")
    return Math.abs(value - aim) <= 0.004 + 0.03 * Math.abs(aim);
  if (!Array.isArray(value) || !Array.isArray(aim)) return value === aim;
  return value.length === aim.length && aim.every((part, index) => isNear(value[index], part));
}

export function tasksOf(lesson: Lesson, doc: CanonicalDocument): Task[] {
  const { node: aim, parent } = aimOf(lesson);
  const pointer = parent ? pointerOfNode(doc, lesson.node) : heightRoot;
  const has = (path: string): boolean =>
    pointer !== undefined && isNear(getAt(doc, pointer + path), getAt(aim as CanonicalDocument, path));
  const keys = (curve: unknown): string => (curve as Curve).keys.map(([x, y]) => `(${x}, ${y})`).join(" ");
  const tasks: Task[] = [];
  const ask = (text: string, ...paths: string[]): unknown => tasks.push({ text, done: paths.every(has) });

  if (parent) {
    const what = isZone(aim) ? "Zone" : operatorOf("source", aim.source?.type ?? "").title;
    const isAstray = pointer !== undefined && pointer !== heightRoot && !isPlaced(doc, lesson);
    const text = isAstray
      ? `Drag ${lesson.node} onto ${parent} in the outline, to make it its child`
      : `Choose ${parent}, add a ${what} node, and name it ${lesson.node}`;
    tasks.push({ text, done: isPlaced(doc, lesson) && has("/source/type") && has("/combine") });
  }
  if (aim.source?.scale) ask(`Set Scale to ${aim.source.scale}`, "/source/scale");
  if (!isZone(aim)) ask(`Set Max to ${aim.max}`, "/max");
  if (aim.curve) ask(`Add a Curve through ${keys(aim.curve)}`, "/curve/keys");
  if (aim.parent?.points) ask(`Leave its trapezoid at ${(aim.parent.points as number[]).join(", ")}`, "/parent/points");
  else if (aim.parent?.curve) ask(`Set Parent to Curve, through ${keys(aim.parent.curve)}`, "/parent/curve/keys");
  else if (aim.parent?.type === "zero") ask(`Check that Parent is ${wordsOf(aim.parent.type)}`, "/parent/type");
  return tasks;
}

/** Puts a lesson's node and all that it hangs from in their places. Those that are there already keep their values. */
function place(original: CanonicalDocument, lesson: Lesson): CanonicalDocument {
  const parent = parentLessonOf(lesson);
  if (!parent) return setAt(original, below(heightRoot, "name"), lesson.node);
  const doc = place(original, parent);
  if (isPlaced(doc, lesson)) return doc;
  const owner = pointerOfNode(doc, parent.node) ?? heightRoot;
  const astray = pointerOfNode(doc, lesson.node);
  if (astray) return moveItem(doc, astray, owner, "inside");
  const list = below(owner, "children");
  return setAt(doc, list, [...listAt(doc, list), { ...aimOf(lesson).node, children: [] }]);
}

/** Does a lesson for the author, and as much of earlier ones as its node needs to hang from. */
export function completeLesson(original: CanonicalDocument, lesson: Lesson): CanonicalDocument {
  const doc = place(original, lesson);
  const pointer = pointerOfNode(doc, lesson.node) ?? heightRoot;
  return select(setAt(doc, pointer, { ...aimOf(lesson).node, children: nodeAt(doc, pointer).children }), pointer);
}
