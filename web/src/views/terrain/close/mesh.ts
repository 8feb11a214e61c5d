/** What the close-up's models and the bridges are put together from. */
import { Vector3 } from "three";
import { scramble } from "../../common/numbers.ts";
import { rgbOf } from "../../common/palette.ts";
import type { MeshData } from "../gl/models.ts";

/** What the shader paints on a face. */
export const finishes = { plain: 0, leaf: 1, bark: 2, stone: 3, masonry: 4, tiles: 5, ribs: 6 } as const;
export type Finish = keyof typeof finishes;

export interface Vertex {
  place: Vector3;
  normal: Vector3;
  color: number[];
  /** In the picture of foliage, or else across and up the face. */
  uv: [number, number];
}

export const up = new Vector3(0, 1, 0);
export const at = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z);
export const heading = (radians: number): Vector3 => at(Math.cos(radians), 0, Math.sin(radians));

export function colorOf(hex: string, shade = 1): number[] {
  return rgbOf(hex).map((value) => (value / 255) * shade);
}

/** Repeatable numbers between two bounds. */
export type Dice = (low?: number, high?: number) => number;

export function diceOf(seed: number): Dice {
  let throws = 0;
  return (low = 0, high = 1) => low + (high - low) * scramble(throws++, seed);
}

export function anyDirection(dice: Dice): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.acos(dice(-1, 1)), dice(0, 2 * Math.PI));
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export class MeshBuilder {
  readonly data: Required<MeshData> = { position: [], normal: [], color: [], surface: [], index: [] };

  /** Joins rows of vertices. A row may also be a single one. */
  sheet(rows: Vertex[][], finish: Finish): void {
    const { data } = this;
    const numbers = rows.map((row) =>
      row.map(({ place, normal, color, uv }) => {
        data.normal.push(...normal.clone().normalize());
        data.color.push(...color);
        data.surface.push(...uv, finishes[finish]);
        return data.position.push(...place) / 3 - 1;
      }),
    );
    numbers.slice(1).forEach((next, row) => {
      const last = numbers[row] as number[];
      for (let i = 1; i < Math.max(last.length, next.length); i++) {
        const [a, b, c, d] = [last[i - 1] ?? last[0], last[i] ?? last[0], next[i] ?? next[0], next[i - 1] ?? next[0]];
        for (const corners of [new Set([a, b, c]), new Set([a, c, d])]) {
          if (corners.size === 3) data.index.push(...(corners as Set<number>));
        }
      }
    });
  }

  /** A flat face of three or four corners, counter-clockwise from outside. */
  face(corners: Vector3[], color: number[], finish: Finish): void {
    const [a, b, c] = corners as [Vector3, Vector3, Vector3];
    const normal = b.clone().sub(a).cross(c.clone().sub(a)).normalize();
    const across = Math.abs(normal.y) > 0.99 ? at(1, 0, 0) : up.clone().cross(normal).normalize();
    const rising = normal.clone().cross(across);
    const vertices = corners.map((place): Vertex => {
      return { place, normal, color, uv: [place.dot(across), place.dot(rising)] };
    });
    this.sheet([vertices.slice(0, 2), vertices.slice(2).reverse()], finish);
  }

  /** The top and the sides of a box between two corners. */
  box(low: Vector3, high: Vector3, color: number[], finish: Finish): void {
    const ring = (y: number): Vector3[] => [
      at(low.x, y, high.z),
      at(high.x, y, high.z),
      at(high.x, y, low.z),
      at(low.x, y, low.z),
    ];
    const [foot, top] = [ring(low.y), ring(high.y)];
    this.face(top, color, finish);
    for (let i = 0; i < 4; i++) {
      this.face([foot[i], foot[(i + 1) % 4], top[(i + 1) % 4], top[i]] as Vector3[], color, finish);
    }
  }

  /** A trunk or a limb through some points, with a radius at each. */
  tube(spine: [Vector3, number][], sides: number, color: number[], finish: Finish = "bark"): void {
    let length = 0;
    const rings = spine.map(([centre, radius], ring) => {
      const [before, after] = [spine[ring - 1]?.[0] ?? centre, spine[ring + 1]?.[0] ?? centre];
      const axis = after.clone().sub(before).normalize();
      const first = at(0.1, 0, 1).cross(axis).normalize();
      length += centre.distanceTo(before);
      return times(sides + 1, (side): Vertex => {
        const normal = first.clone().applyAxisAngle(axis, (side / sides) * 2 * Math.PI);
        return { place: centre.clone().addScaledVector(normal, radius), normal, color, uv: [side / sides, length] };
      });
    });
    this.sheet(rings, finish);
  }
}
