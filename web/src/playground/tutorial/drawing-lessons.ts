// The lesson that draws the preset `sketch`. Any line of the right sort counts, and "Do it for me" takes the preset's.
import {
  type CanonicalDocument,
  type Filter,
  setAt,
  type TerrainDocument,
} from "../../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../../wasm/src/entries/engine.ts";
import { presets } from "../../../../wasm/src/entries/presets.ts";
import { heightFilters, withDrawnFilter } from "../editing/filter-order.ts";
import { listAt } from "../editing/items.ts";
import { freeName } from "../editing/names.ts";
import { freeShapeName, shapeNamed, shapePointer } from "../editing/shapes.ts";
import { select } from "../editing/structure.ts";
import type { Course, Step } from "./courses.ts";

type Test = (filter: Filter, points: number[][], closed: boolean) => boolean;

function goal(): CanonicalDocument {
  const doc = presets.sketch;
  if (!doc) throw new EskerError("The lesson's preset is missing.");
  return doc;
}

/** The preset's land and rain, with nothing drawn. */
export function drawingStart(): TerrainDocument {
  const { shapes: _, ...doc } = goal();
  const filters = listAt<Filter>(doc, heightFilters).filter(({ shape }) => !shape);
  return { ...setAt(doc, heightFilters, filters), name: "My sketch", view: { layout: "2d" } };
}

function has(doc: CanonicalDocument, test: Test): boolean {
  return listAt<Filter>(doc, heightFilters).some((filter) => {
    const shape = shapeNamed(doc, filter.shape as string | undefined);
    return shape !== undefined && test(filter, shape.points, shape.closed === true);
  });
}

function withPresetShape(doc: CanonicalDocument, name: string): CanonicalDocument {
  const shape = freeShapeName(doc, name);
  const drawn = listAt<Filter>(goal(), heightFilters)
    .filter((filter) => filter.shape === name)
    .reduce(
      (result, filter) => withDrawnFilter(result, { ...filter, shape, name: freeName(result, filter.name ?? name) }),
      setAt(doc, shapePointer(shape), shapeNamed(goal(), name)),
    );
  return select(drawn, shapePointer(shape));
}

function step(shape: string, title: string, text: string, ...tasks: [text: string, test: Test][]): Step {
  return {
    title,
    text,
    tasks: (doc) => tasks.map(([task, test]) => ({ text: task, done: has(doc, test) })),
    complete: (doc) => withPresetShape(doc, shape),
  };
}

const isRidge: Test = ({ type, height }) => type === "ridge" && Number(height) > 0;

/** A ridge that the author drew gets its pass in the middle, and stays theirs. */
function withRidgeAndPass(doc: CanonicalDocument): CanonicalDocument {
  const name = listAt<Filter>(doc, heightFilters).find((filter) => isRidge(filter, [], false))?.shape as string;
  const points = shapeNamed(doc, name)?.points;
  if (!points) return withPresetShape(doc, "Crest");
  const middle = points.length >> 1;
  return setAt(doc, `${shapePointer(name)}/points/${middle}/2`, 0.35);
}

export const drawingCourse: Course = {
  first: 100,
  steps: [
    {
      ...step(
        "Crest",
        "Raise a range",
        "What you draw is a smooth bank. The rain in this terrain then carves it into mountains.",
        ["Choose Ridge, and drag right across the north", isRidge],
        [
          "For a pass, click a point near the middle and drag its Height to 60% or less",
          (filter, points, closed) =>
            isRidge(filter, points, closed) && points.some(([, , height = 1]) => height <= 0.6),
        ],
      ),
      complete: withRidgeAndPass,
    },
    step("Brook", "Run a river", "It digs a valley for the rain to work on, and its water never runs uphill.", [
      "Choose River, and drag from below the pass toward the south-east corner",
      ({ type }, points) => type === "stream" && points.length > 1,
    ]),
    step("Bay", "Let in the sea", "A line that ends where it began is a loop, and the ground inside it sinks.", [
      "Choose Valley, and draw a loop around the river's mouth",
      ({ type, height }, _, closed) => type === "ridge" && Number(height) < 0 && closed,
    ]),
    step("Village", "Level a village", "A site is flat, dry and free of trees. In this terrain, houses stand on it.", [
      "Choose Site, and outline a patch beside the river",
      ({ type }) => type === "flatten",
    ]),
    step("Way", "Lay a road", "It keeps to a grade of 10%, by hairpins if need be, and bridges the river.", [
      "Choose Road, and click north of the range, on the pass and in the village",
      ({ type }, points) => type === "road" && points.length > 2,
    ]),
  ],
  ending: {
    title: "A level of your own",
    text: "Choose Move and drag any point: the rest follows. Look at it in 3D, roll the dice for other hills under the same plan, or copy the link, which holds it all.",
  },
};
