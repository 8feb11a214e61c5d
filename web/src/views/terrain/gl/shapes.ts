/** Geometry that all views share. Nothing here depends on a terrain: shaders put it in place. */
import { BufferGeometry, Float32BufferAttribute, InstancedBufferGeometry, Sphere } from "three";
import { buildModel, type MeshData, type Solid } from "./models.ts";

const kept = new Map<string, { dispose(): void }>();

/** Makes a shape or a texture once, for as long as the context lasts. */
export function shared<T extends { dispose(): void }>(key: string, make: () => T): T {
  if (!kept.has(key)) kept.set(key, make());
  return kept.get(key) as T;
}

export function sharedShape(key: string, make: () => BufferGeometry): BufferGeometry {
  return shared(key, () => Object.assign(make(), { boundingSphere: new Sphere() }));
}

export function disposeShapes(): void {
  for (const thing of kept.values()) thing.dispose();
  kept.clear();
}

/** One triangle that covers the target. */
export function screenShape(): BufferGeometry {
  const corners = [-1, -1, 0, 3, -1, 0, -1, 3, 0];
  return sharedShape("screen", () =>
    new BufferGeometry().setAttribute("position", new Float32BufferAttribute(corners, 3)),
  );
}

/** A unit grid with a skirt, which hides the gaps beside a neighbour of another density. Or the skirt alone. */
export function gridShape(segments: number, skirtOnly = false): BufferGeometry {
  return sharedShape(`grid ${segments} ${skirtOnly}`, () => {
    const position: number[] = [];
    const outward: number[] = [];
    const index: number[] = [];
    const sheet = (rows: number, [east, south]: number[], place: (along: number, row: number) => number[]): void => {
      for (let row = 0; row <= rows; row++) {
        for (let column = 0; column <= segments; column++) {
          const here = position.length / 3;
          const below = here + segments + 1;
          if (row < rows && column < segments) index.push(here, below, here + 1, here + 1, below, below + 1);
          position.push(...place(column / segments, row));
          outward.push(east ?? 0, south ?? 0);
        }
      }
    };
    if (!skirtOnly) sheet(segments, [], (along, row) => [along, row / segments, 0]);
    sheet(1, [0, 1], (along, row) => [along, 1, row]);
    sheet(1, [1, 0], (along, row) => [1, 1 - along, row]);
    sheet(1, [0, -1], (along, row) => [1 - along, 0, row]);
    sheet(1, [-1, 0], (along, row) => [0, along, row]);
    return Object.assign(new BufferGeometry(), { userData: { segments } })
      .setAttribute("position", new Float32BufferAttribute(position, 3))
      .setAttribute("outward", new Float32BufferAttribute(outward, 2))
      .setIndex(index);
  });
}

export function modelShape(solid: Solid, near: boolean): BufferGeometry {
  return sharedShape(`${solid} ${near}`, () => bundleOf(buildModel(solid, near)));
}

export function shadowShape(): BufferGeometry {
  const position = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0];
  return sharedShape("shadow", () =>
    bundleOf({ position, normal: position, color: position, index: [0, 1, 2, 0, 2, 3] }),
  );
}

/** Copies of a mesh in one shape, each of which knows its number. */
export function bundleOf({ index, ...attributes }: MeshData, copies = 64): BufferGeometry {
  const vertices = attributes.position.length / 3;
  const repeat = (values: (copy: number) => number[]): number[] =>
    Array.from({ length: copies }, (_, copy) => values(copy)).flat();
  const shape = Object.assign(new InstancedBufferGeometry(), { userData: { copies }, boundingSphere: new Sphere() });
  for (const [name, values] of Object.entries(attributes)) {
    shape.setAttribute(
      name,
      new Float32BufferAttribute(
        repeat(() => values),
        3,
      ),
    );
  }
  shape.setAttribute(
    "copy",
    new Float32BufferAttribute(
      repeat((copy) => Array(vertices).fill(copy)),
      1,
    ),
  );
  return shape.setIndex(repeat((copy) => index.map((vertex) => vertex + copy * vertices)));
}
