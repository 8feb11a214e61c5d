/** A stone bridge that follows its road, with as many arches as the crossing needs. All in metres. */
import type { Vector3 } from "three";
import { at, colorOf, type Finish, type MeshBuilder, times, up } from "../close/mesh.ts";

export interface Crossing {
  /** The road's surface, in even steps from firm ground on one bank to that on the other. */
  deck: Vector3[];
  width: number;
  /** The heights of the water, and of the lowest ground under it. */
  water: number;
  bed: number;
}

/** How far the bridge runs on over each bank. */
export const abutmentMetres = 4;
const parapet = { height: 0.85, thickness: 0.45 };
const pierMetres = 1.4;
const crownMetres = 0.45;
const archSteps = 10;

/** The underside, as pairs of a distance along the deck and a height. It drops to the footing at each pier. */
function undersideOf({ deck, water, bed }: Crossing, length: number, deckAt: (far: number) => Vector3): number[][] {
  const [footing, margin] = [bed - 1.5, abutmentMetres - pierMetres / 2];
  const clearance = (deck[deck.length >> 1] as Vector3).y - water;
  const arches = Math.max(1, Math.round((length - margin * 2) / Math.min(6 + clearance * 1.2, 30)));
  const pitch = (length - margin * 2) / arches;
  const openings = times(arches, (arch) => {
    const [middle, half] = [margin + (arch + 0.5) * pitch, Math.max(pitch - pierMetres, 0.6) / 2];
    const crown = deckAt(middle).y - crownMetres;
    const rise = Math.min(half, Math.max(crown - water + 0.3, 0.5));
    const curve = times(archSteps + 1, (step) => {
      const angle = (step / archSteps) * Math.PI;
      return [middle - Math.cos(angle) * half, crown - rise * (1 - Math.sin(angle))];
    });
    return [[middle - half, footing], ...curve, [middle + half, footing]];
  });
  return [[0, footing], [margin / 2, footing], ...openings.flat(), [length - margin / 2, footing], [length, footing]];
}

export function buildBridge(mesh: MeshBuilder, crossing: Crossing): void {
  const { deck, width } = crossing;
  const length = deck.slice(1).reduce((sum, place, i) => sum + place.distanceTo(deck[i] as Vector3), 0);
  const deckAt = (far: number): Vector3 => {
    const steps = Math.max(0, Math.min(far / length, 1 - 1e-9)) * (deck.length - 1);
    return (deck[Math.floor(steps)] as Vector3).clone().lerp(deck[Math.floor(steps) + 1] as Vector3, steps % 1);
  };
  const [stone, coping, gravel] = [colorOf("#9a9283"), colorOf("#b5ad9d"), colorOf("#b3a68a")];
  const [inner, outer] = [width / 2, width / 2 + parapet.thickness];
  const sections = undersideOf(crossing, length, deckAt).map(([far = 0, under = 0]) => {
    const middle = deckAt(far);
    const aside = up
      .clone()
      .cross(
        deckAt(far + 2)
          .sub(deckAt(far - 2))
          .setY(0),
      )
      .normalize();
    const on = (out: number, y: number): Vector3 => at(0, y, 0).add(middle).addScaledVector(aside, out);
    return { far, aside, on, under: Math.min(under - middle.y, -0.2) };
  });

  /** Sweeps an edge of the cross-section along the bridge. An edge is two offsets and two heights, or the underside's. */
  const sweep = (
    side: number,
    edge: [number, number | null, number, number | null],
    color: number[],
    finish: Finish,
  ): void => {
    const [out, y, toOut, toY] = edge;
    const rows = sections.map(({ far, aside, on, under }) => {
      const ends = [on(out * side, y ?? under), on(toOut * side, toY ?? under)];
      const isWall = out === toOut;
      const normal = isWall ? aside.clone().multiplyScalar(out > inner ? side : -side) : at(0, y === null ? -1 : 1, 0);
      // Walls are dark and damp toward the water.
      const shaded = (place: Vector3): number[] =>
        color.map((value) => value * (place.y < crossing.water + 0.3 ? 0.72 : 1));
      return (side > 0 ? ends : ends.reverse()).map((place) => {
        const uv: [number, number] = [far, isWall ? place.y - on(0, 0).y : place.distanceTo(on(0, 0))];
        return { place, normal, color: shaded(place), uv };
      });
    });
    mesh.sheet(rows, finish);
  };
  const { height } = parapet;
  for (const side of [-1, 1]) {
    sweep(side, [inner, 0.04, 0, 0.08], gravel, "stone");
    sweep(side, [inner, height, inner, -0.3], stone, "masonry");
    sweep(side, [outer + 0.06, height, inner, height], coping, "stone");
    sweep(side, [outer + 0.06, height - 0.16, outer + 0.06, height], coping, "stone");
    sweep(side, [outer, 0, outer, height], stone, "masonry");
    sweep(side, [outer + 0.05, -0.14, outer + 0.05, 0.02], coping, "stone");
    sweep(side, [outer, null, outer, 0], stone, "masonry");
    sweep(side, [0, null, outer, null], colorOf("#6b655b"), "masonry");
    for (const end of [sections[0], sections.at(-1)]) {
      const foot = end?.on((side * (inner + outer)) / 2, 0) as Vector3;
      mesh.box(at(-0.4, -3, -0.4).add(foot), at(0.4, height + 0.25, 0.4).add(foot), coping, "masonry");
    }
  }
}
