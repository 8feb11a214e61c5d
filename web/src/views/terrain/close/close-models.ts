/** The models from close by. Like the far ones, each is one unit tall and reaches below 0. */
import { IcosahedronGeometry, Vector3 } from "three";
import type { MeshData, Solid } from "../gl/models.ts";
import { anyDirection, at, colorOf, type Dice, diceOf, MeshBuilder, times } from "./mesh.ts";
import { bush, cactus, palm, pine, tree, tuft } from "./plants.ts";

export type Placed = Exclude<Solid, "slab">;

/** How many forms each model has among the nearest objects. */
export const fineForms = 3;

/** A ball with slices broken off it. `detail` divides its 20 faces. */
export function stone(mesh: MeshBuilder, detail: number, width: number, dice: Dice): void {
  const breaks = times(detail > 0 ? 22 : 6, () => ({ way: anyDirection(dice), depth: dice(0.6, 0.88) }));
  const ball = new IcosahedronGeometry(1, detail).getAttribute("position");
  const places = times(ball.count, (i) => {
    const place = new Vector3().fromBufferAttribute(ball, i);
    return place.divideScalar(Math.max(1, ...breaks.map(({ way, depth }) => place.dot(way) / depth)));
  });
  const top = Math.max(...places.map(({ y }) => y));
  for (const place of places) place.multiply(at(width * 1.35, 0.78 / top, width * 1.1)).add(at(0, 0.22, 0));
  for (let i = 0; i < places.length; i += 3) mesh.face(places.slice(i, i + 3), colorOf("#878279"), "stone");
}

function house(mesh: MeshBuilder, fine: boolean, dice: Dice): void {
  const [long, wide, eaves, ridge] = [fine ? dice(0.46, 0.56) : 0.5, 0.34, 0.55, 0.92];
  const [plaster, timber] = [colorOf("#e4dac4"), colorOf("#57412e")];
  const shutter = colorOf(["#4d6652", "#6e3f2e", "#4c6175"][Math.floor(dice(0, 3))] as string);
  mesh.box(at(-long - 0.008, -0.3, -wide - 0.008), at(long + 0.008, 0.06, wide + 0.008), colorOf("#8d867a"), "masonry");
  mesh.box(at(-long, 0.06, -wide), at(long, eaves, wide), plaster, "plain");
  mesh.box(at(0.2, 0.7, 0.04), at(0.29, 1, 0.12), colorOf("#9a8a78"), "masonry");
  for (const side of [-1, 1]) {
    // Each half is the other, turned about.
    const on = (x: number, y: number, z: number): Vector3 => at(x * side, y, z * side);
    mesh.face([on(long, eaves, wide), on(long, eaves, -wide), on(long, ridge, 0)], plaster, "plain");
    const [end, edge, low] = [long + 0.05, wide + 0.06, eaves - 0.045];
    const slope = [on(-end, low, edge), on(end, low, edge), on(end, ridge + 0.02, 0), on(-end, ridge + 0.02, 0)];
    mesh.face(slope, colorOf("#a8573b"), "tiles");
    slope.forEach((from, i) => {
      const to = slope[(i + 1) % 4] as Vector3;
      if (fine && i !== 2) mesh.face([at(0, -0.025, 0).add(from), at(0, -0.025, 0).add(to), to, from], timber, "plain");
    });

    const fit = (wall: (x: number, y: number, out: number) => Vector3, x: number, y: number, isDoor = false): void => {
      const panel = (half: number, from: number, to: number, out: number, color: number[]): void => {
        const corners = [wall(x - half, from, out), wall(x + half, from, out), wall(x + half, to, out)];
        mesh.face([...corners, wall(x - half, to, out)], color, "plain");
      };
      if (isDoor) {
        panel(0.055, 0, 0.26, 0.012, timber);
        return;
      }
      if (fine) panel(0.082, y, y + 0.125, 0.003, shutter);
      panel(0.042, y, y + 0.125, 0.006, colorOf("#28323a"));
      if (!fine) return;
      panel(0.004, y, y + 0.125, 0.009, plaster);
      panel(0.042, y + 0.075, y + 0.083, 0.009, plaster);
      panel(0.055, y - 0.014, y, 0.009, colorOf("#9d9588"));
    };
    for (const y of [0.135, 0.36]) {
      for (const x of [-0.3, 0, 0.3]) fit((x, y, out) => on(x, y, wide + out), x, y, side > 0 && x === 0 && y < 0.2);
      for (const x of [-0.15, 0.15]) fit((x, y, out) => on(long + out, y, -x), x, y);
    }
  }
}

const builders: Record<Placed, (mesh: MeshBuilder, fine: boolean, dice: Dice) => void> = {
  pine,
  tree,
  palm,
  bush,
  cactus,
  house,
  grass: (mesh, fine) => tuft(mesh, fine ? 6 : 3, colorOf("#7d9a48")),
  rock: (mesh, fine, dice) => stone(mesh, fine ? 4 : 0, 0.8, dice),
  boulder: (mesh, fine, dice) => stone(mesh, fine ? 4 : 0, 0.62, dice),
};

/** Form 0 is for the middle distance, and those up to `fineForms` for the nearest objects. */
export function buildCloseModel(solid: Placed, form: number): Required<MeshData> {
  const mesh = new MeshBuilder();
  builders[solid](mesh, form > 0, diceOf(form + 11));
  return mesh.data;
}
