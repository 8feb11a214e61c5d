import type { Mesh } from "./mesh.ts";

/** A closed mesh, with +X east, +Y north and +Z up. Its triangles are counter-clockwise seen from outside. */
export interface Solid {
  positions: Float32Array;
  triangles: number[];
}

/**
 * Closes a mesh of `side` by `side` samples with four walls and a floor at z = 0, making it `width` wide. Every edge
 * then has exactly two triangles. `topAt` gives a sample's z, which must be above 0.
 */
export function solidOf(
  { coords, triangles }: Mesh,
  side: number,
  width: number,
  topAt: (index: number) => number,
): Solid {
  const last = side - 1;
  const count = coords.length / 2;
  const columnOf = (vertex: number): number => coords[2 * vertex] ?? 0;
  const rowOf = (vertex: number): number => coords[2 * vertex + 1] ?? 0;
  const onOneEdge = (a: number, b: number): boolean => a === b && (a === 0 || a === last);

  const rim: [from: number, to: number][] = [];
  for (let corner = 0; corner < triangles.length; corner++) {
    const from = triangles[corner] ?? 0;
    const to = triangles[corner % 3 === 2 ? corner - 2 : corner + 1] ?? 0;
    if (onOneEdge(columnOf(from), columnOf(to)) || onOneEdge(rowOf(from), rowOf(to))) rim.push([from, to]);
  }

  // After the mesh's own vertices come one under each of the rim's, and the middle of the floor.
  const under = new Map(rim.map(([from], index) => [from, count + index]));
  const middle = count + rim.length;
  const positions = new Float32Array(3 * (middle + 1));
  for (let vertex = 0; vertex < count; vertex++) {
    const place = [(width * columnOf(vertex)) / last, (width * (last - rowOf(vertex))) / last];
    positions.set([...place, topAt(rowOf(vertex) * side + columnOf(vertex))], 3 * vertex);
    const foot = under.get(vertex);
    if (foot !== undefined) positions.set(place, 3 * foot);
  }
  positions.set([width / 2, width / 2], 3 * middle);

  const closing = rim.flatMap(([from, to]) => {
    const [fromFoot = 0, toFoot = 0] = [under.get(from), under.get(to)];
    return [to, from, fromFoot, to, fromFoot, toFoot, toFoot, fromFoot, middle];
  });
  return { positions, triangles: triangles.concat(closing) };
}
