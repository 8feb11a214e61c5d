import {
  type CanonicalDocument,
  getAt,
  joinPointer,
  resolvePath,
  splitPointer,
} from "../../../../wasm/src/entries/document.ts";

export interface ParameterPath {
  path: string;
  /** The named node, filter or biome that the path starts at. */
  owner: string;
}

/** The shortest path to a value. What lies in an unnamed biome or in a shape has none. */
export function pathTo(doc: CanonicalDocument, pointer: string): ParameterPath | undefined {
  return candidatesFor(doc, pointer).find(({ path }) => leadsTo(doc, path, pointer));
}

/** Paths from the nearest named thing outwards, the shorthand first. */
function candidatesFor(doc: CanonicalDocument, pointer: string): ParameterPath[] {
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

export function leadsTo(doc: CanonicalDocument, path: string, pointer: string): boolean {
  try {
    return resolvePath(doc, path).pointer === pointer;
  } catch {
    return false;
  }
}
