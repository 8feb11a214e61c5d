import {
  type CanonicalDocument,
  type FieldKind,
  getAt,
  joinPointer,
  resolvePath,
  splitPointer,
  type View,
  walkDocument,
} from "../../../../wasm/src/entries/document.ts";
import { wordsOfPath } from "../../widget/labels.ts";

export interface SliderChoice {
  path: string;
  /** The named node, filter or biome that the path starts at. */
  owner: string;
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

/** Every parameter that a widget can give a control, by its shortest path. */
export function sliderChoices(doc: CanonicalDocument): SliderChoice[] {
  const pointers: string[] = [];
  walkDocument(doc, ({ pointer, field, value }) => {
    if (!offeredKinds.includes(field.kind) || bookkeeping.includes(field.key) || /^\/(view|images)\//.test(pointer))
      return;
    if (field.kind !== "trapezoid") pointers.push(pointer);
    else
      pointers.push(...(value as unknown[]).flatMap((point, index) => (point === null ? [] : `${pointer}/${index}`)));
  });
  return pointers
    .flatMap((pointer) => candidatesFor(doc, pointer).find(({ path }) => leadsTo(doc, path, pointer)) ?? [])
    .map((choice) => ({ ...choice, words: wordsOfPath(doc, choice.path).words }));
}

/** Paths from the nearest named thing outwards, the shorthand first. */
function candidatesFor(doc: CanonicalDocument, pointer: string): Omit<SliderChoice, "words">[] {
  const keys = splitPointer(pointer);
  const starts: [owner: string, rest: string[]][] = [];
  for (let depth = keys.length - 1; depth > 0; depth--) {
    const name = getAt(doc, joinPointer([...keys.slice(0, depth), "name"]));
    if (typeof name === "string") starts.push([name, keys.slice(depth)]);
  }
  const [first = "", ...rest] = keys[0] === "maps" ? keys.slice(1) : keys;
  return [...starts, [first, rest] as const].flatMap(([owner, tail]) =>
    (tail[0] === "source" ? [tail.slice(1), tail] : [tail]).map((shortened) => ({
      path: [owner, ...shortened].join("."),
      owner,
    })),
  );
}

function leadsTo(doc: CanonicalDocument, path: string, pointer: string): boolean {
  try {
    return resolvePath(doc, path).pointer === pointer;
  } catch {
    return false;
  }
}

/** The views that the author has on show. */
export function startingViews({ view }: CanonicalDocument, layers: string[]): string[] {
  if (view?.layout === "tiles" || view?.layout === "walk") return [view.layout];
  if (view?.layout !== "2d") return ["3d"];
  return [view.layer !== undefined && layers.includes(view.layer) ? view.layer : "map"];
}
