import {
  type CanonicalDocument,
  type FieldKind,
  type View,
  walkDocument,
} from "../../../../wasm/src/entries/document.ts";
import { wordsOfPath } from "../../widget/labels.ts";
import { type ParameterPath, pathTo } from "../editing/parameter-paths.ts";

export interface SliderChoice extends ParameterPath {
  /** The rest of the path, in words. */
  words: string;
}

const offeredKinds: FieldKind[] = ["number", "integer", "seed", "boolean", "choice", "point", "range", "trapezoid"];
const bookkeeping = ["version", "revision", "type", "material", "model"];

export const cameras: Record<string, View["camera"]> = {
  Standard: undefined,
  Low: { azimuth: 170, elevation: 13, distance: 1.5 },
  Close: { azimuth: 148, elevation: 25, distance: 0.8 },
  Above: { azimuth: 180, elevation: 80, distance: 2.4 },
};

/** Every parameter that a widget can give a control, by its shortest path, or `onlyNumbers` that a knob can move. */
export function sliderChoices(doc: CanonicalDocument, onlyNumbers = false): SliderChoice[] {
  const pointers: string[] = [];
  walkDocument(doc, ({ pointer, field, value }) => {
    if (!offeredKinds.includes(field.kind) || bookkeeping.includes(field.key) || /^\/(view|images)\//.test(pointer))
      return;
    if (onlyNumbers && ["seed", "boolean", "choice"].includes(field.kind)) return;
    if (field.kind !== "trapezoid" && !(onlyNumbers && Array.isArray(value))) pointers.push(pointer);
    else
      pointers.push(...(value as unknown[]).flatMap((point, index) => (point === null ? [] : `${pointer}/${index}`)));
  });
  return pointers
    .flatMap((pointer) => pathTo(doc, pointer) ?? [])
    .map((choice) => ({ ...choice, words: wordsOfPath(doc, choice.path).words }));
}

/** All of the knobs as one choice, and then each alone. */
export function knobChoices(doc: CanonicalDocument): SliderChoice[] {
  const labels = new Set(doc.view?.knobs?.map(({ label }) => label));
  const each = [...labels].map((label) => ({ path: `knobs.${label}`, owner: "Knobs", words: label }));
  return each.length > 0 ? [{ path: "knobs", owner: "Knobs", words: "All knobs" }, ...each] : [];
}

/** The views that the author has on show. */
export function startingViews({ view }: CanonicalDocument, layers: string[]): string[] {
  if (view?.layout === "tiles" || view?.layout === "walk") return [view.layout];
  if (view?.layout !== "2d") return ["3d"];
  return [view.layer !== undefined && layers.includes(view.layer) ? view.layer : "map"];
}
