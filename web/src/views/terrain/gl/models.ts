/** The models from afar, each one unit tall, turned on a lathe. Trunks reach below 0, so that none floats on a slope. */
import { Vector3 } from "three";
import type { Model } from "../../../../../wasm/src/entries/document.ts";
import { scramble } from "../../common/numbers.ts";
import { rgbOf } from "../../common/palette.ts";

/** `slab` is a tile's ground. */
export type Solid = Exclude<Model, "none"> | "slab";

export interface Part {
  /** From the bottom up. */
  profile: [radius: number, height: number, color: string][];
  sides: number;
  /** How far vertices stray, as a share of the radius. */
  rough?: number;
  faceted?: boolean;
  bend?: (vertex: Vector3) => void;
}

/** The radius of a model's shadow, and how much that narrows toward the top. */
export const outlines: Record<Solid, [radius: number, taper: number]> = {
  pine: [0.24, 0.8],
  tree: [0.36, 0.05],
  palm: [0.1, -0.5],
  bush: [0.65, 0.3],
  cactus: [0.15, 0.2],
  rock: [0.7, 0.5],
  boulder: [0.65, 0.3],
  grass: [0.25, 0.8],
  house: [0.6, 0.35],
  slab: [0.5, 0],
};

const up = new Vector3(0, 1, 0);

function trunk(radius: number, height: number, sides = 5): Part {
  return {
    sides,
    profile: [
      [radius * 1.3, -0.25, "#4a3828"],
      [radius * 0.7, height, "#5e4630"],
    ],
  };
}

function blob(radius: number, [x, y, z]: number[], colors: [string, string, string], sides: number): Part {
  const [dark, middle, light] = colors;
  const waist: Part["profile"] =
    sides > 5
      ? [
          [0.75, -0.6, dark],
          [1, 0.02, middle],
          [0.7, 0.66, light],
        ]
      : [
          [1, -0.3, middle],
          [0.7, 0.6, light],
        ];
  return {
    sides,
    rough: 0.2,
    profile: [[0, -0.85, dark], ...waist, [0, 0.95, light]],
    bend: (vertex) => vertex.multiplyScalar(radius).add(new Vector3(x, y, z)),
  };
}

function around(count: number, part: (index: number) => Part): Part[] {
  return Array.from({ length: count }, (_, index) => {
    const { bend, ...rest } = part(index);
    const turn = (vertex: Vector3): void => {
      bend?.(vertex);
      vertex.applyAxisAngle(up, (index / count) * 2 * Math.PI);
    };
    return { ...rest, bend: turn };
  });
}

function pine(near: boolean): Part[] {
  const tier = (radius: number, from: number, to: number, sides: number): Part => ({
    sides,
    rough: near ? 0.22 : 0,
    profile: [
      [radius, from, "#2b432f"],
      [0, to, "#54764a"],
    ],
  });
  if (!near) return [tier(0.27, -0.02, 1, 5)];
  const tiers = [0, 1, 2, 3].map((i) => tier(0.27 - i * 0.05, 0.12 + i * 0.19, 0.52 + i * 0.16, 8));
  return [trunk(0.03, 0.3), ...tiers];
}

function tree(near: boolean): Part[] {
  const leaves: [string, string, string] = ["#2f4726", "#4a6a35", "#6a8943"];
  if (!near) return [blob(0.44, [0, 0.46, 0], leaves, 5)];
  const boughs = around(5, (i) => blob(0.25 - (i % 3) * 0.03, [0.25, 0.38 + (i % 2) * 0.16, 0], leaves, 5));
  return [trunk(0.04, 0.5), blob(0.33, [0, 0.68, 0], leaves, 7), ...boughs];
}

function palm(near: boolean): Part[] {
  const frond = (index: number): Part => ({
    sides: 3,
    profile: [
      [0, 0, "#3d6a2c"],
      [0.075, 0.24, "#5f9239"],
      [0, 0.52, "#7aa646"],
    ],
    bend: (v) => v.set(v.y, 0.9 + v.y * (0.75 - (index % 2) * 0.35) - v.y * v.y * 1.9 - v.x * 0.25, v.z * 1.2),
  });
  const stem: Part = {
    sides: near ? 5 : 3,
    profile: [
      [0.04, -0.2, "#6d573c"],
      [0.022, 0.92, "#8d7550"],
    ],
  };
  return [stem, ...around(near ? 8 : 5, frond)];
}

function cactus(near: boolean): Part[] {
  const limb = (radius: number, from: number, to: number): Part => ({
    sides: near ? 6 : 4,
    profile: [
      [radius * 0.8, from, "#42653c"],
      [radius, to - radius, "#5f8a4e"],
      [0, to, "#7da261"],
    ],
  });
  const arm = (index: number): Part => ({
    ...limb(0.055, 0, 0.42),
    profile: [[0.05, -0.04, "#42653c"], ...limb(0.055, 0.1, 0.42).profile],
    bend: (v) => v.set(v.x + (v.y > 0 ? 0.2 : 0), v.y + 0.3 + index * 0.14, v.z),
  });
  return [limb(0.085, -0.2, 1), ...around(2, arm)];
}

function stone(width: number, near: boolean): Part[] {
  const profile: Part["profile"] = [
    [width * 0.8, -0.4, "#5d5953"],
    [width, 0.25, "#7d7870"],
    [width * 0.6, 0.82, "#969088"],
    [0, 1, "#a09a91"],
  ];
  return [{ sides: near ? 7 : 4, rough: 0.3, faceted: near, profile }];
}

function square(profile: Part["profile"]): Part {
  const bend = (v: Vector3): unknown =>
    v.applyAxisAngle(up, Math.PI / 4).multiply(new Vector3(Math.SQRT2, 1, Math.SQRT2));
  return { sides: 4, faceted: true, profile, bend };
}

function house(): Part[] {
  const chimney = square([
    [0.06, 0.6, "#8a7a6a"],
    [0.06, 1, "#a39380"],
    [0, 1, "#332d28"],
  ]);
  return [
    square([
      [0.42, -0.3, "#bfb39c"],
      [0.42, 0.52, "#efe5d0"],
    ]),
    square([
      [0.53, 0.48, "#9c4630"],
      [0, 1, "#c2603f"],
    ]),
    { ...chimney, bend: (v) => [chimney.bend?.(v), v.setX(v.x + 0.24)] },
  ];
}

function grass(near: boolean): Part[] {
  return around(near ? 7 : 3, (index) => ({
    sides: 3,
    profile: [
      [0.08, -0.1, "#4c7232"],
      [0, 1 - (index % 3) * 0.2, "#9cb85a"],
    ],
    bend: (v) => v.setX(v.x + 0.12 + v.y * 0.3),
  }));
}

function bush(near: boolean): Part[] {
  const leaves: [string, string, string] = ["#34492a", "#516d38", "#748d4a"];
  const middle = blob(0.62, [0, 0.38, 0], leaves, near ? 7 : 4);
  return near ? [middle, ...around(3, () => blob(0.4, [0.45, 0.2, 0], leaves, 5))] : [middle];
}

const builders: Record<Solid, (near: boolean) => Part[]> = {
  pine,
  tree,
  palm,
  bush,
  cactus,
  grass,
  house,
  rock: (near) => stone(0.8, near),
  boulder: (near) => stone(0.62, near),
  slab: () => [
    square([
      [0.5, -3, "#6e6258"],
      [0.5, -0.05, "#d8d4d0"],
      [0.46, 0, "#ffffff"],
      [0, 0, "#ffffff"],
    ]),
  ],
};

export interface MeshData {
  position: number[];
  normal: number[];
  color: number[];
  /** For the close-up: two coordinates on the face, and its finish. */
  surface?: number[];
  index: number[];
}

/** `near` gives the detailed form. */
export function buildModel(solid: Solid, near: boolean): MeshData {
  const mesh: MeshData = { position: [], normal: [], color: [], index: [] };
  for (const part of builders[solid](near)) turn(part, mesh);
  return mesh;
}

interface Vertex {
  place: Vector3;
  normal: Vector3;
  color: string;
}

function turn({ profile, sides, rough = 0, faceted, bend }: Part, mesh: MeshData): void {
  const salt = mesh.index.length;
  const rings = profile.map(([radius, height, color], ring) =>
    Array.from({ length: radius > 0 ? sides : 1 }, (_, side): Vertex => {
      const stray = (axis: number): number => (scramble(ring * 64 + side, salt + axis) * 2 - 1) * rough * radius;
      const place = new Vector3(radius + stray(0), height + stray(1) * 0.6, 0);
      place.applyAxisAngle(up, (side / sides) * 2 * Math.PI);
      bend?.(place);
      return { place, normal: new Vector3(), color };
    }),
  );
  const corners: Vertex[] = [];
  const face = (...given: Vertex[]): void => {
    const vertices = [...new Set(given)].map((vertex) => (faceted ? { ...vertex, normal: new Vector3() } : vertex));
    const [a, b, c, d] = vertices as [Vertex, Vertex, Vertex, Vertex?];
    const normal = b.place.clone().sub(a.place).cross(c.place.clone().sub(a.place));
    for (const vertex of vertices) vertex.normal.add(normal);
    corners.push(a, b, c, ...(d ? [a, c, d] : []));
  };
  const at = (ring: number, side: number): Vertex => rings[ring]?.[side % (rings[ring]?.length ?? 1)] as Vertex;
  for (let ring = 0; ring + 1 < rings.length; ring++) {
    for (let side = 0; side < sides; side++) {
      face(at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side));
    }
  }
  const numbers = new Map<Vertex, number>();
  for (const vertex of new Set(corners)) {
    numbers.set(vertex, mesh.position.length / 3);
    mesh.position.push(...vertex.place);
    mesh.normal.push(...vertex.normal.normalize());
    mesh.color.push(...rgbOf(vertex.color).map((value) => value / 255));
  }
  mesh.index.push(...corners.map((vertex) => numbers.get(vertex) as number));
}
