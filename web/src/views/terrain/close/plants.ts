/** Plants from close by, one unit tall. A `fine` one has every bough, and the others a few large sprigs. */
import type { Vector3 } from "three";
import { type Sprig, sprigAt } from "./foliage.ts";
import { anyDirection, at, colorOf, type Dice, heading, type MeshBuilder, times, up, type Vertex } from "./mesh.ts";

const goldenAngle = 2.39996;
const needles = "#42603a";

interface Spray {
  sprig: Sprig;
  /** The middle line, from 0 at the stem to 1 at the tip. */
  spine: (along: number) => Vector3;
  halfWidth: number;
  /** How far the edges hang, as a share of that. */
  sag: number;
  steps: number;
  color: (along: number) => number[];
}

/** A bough or a frond, folded along its middle so that it shows from the side too. */
function spray(mesh: MeshBuilder, { sprig, spine, halfWidth, sag, steps, color }: Spray): void {
  const outward = spine(1).sub(spine(0)).setY(0).normalize();
  const aside = up.clone().cross(outward);
  const rows = times(steps + 1, (step) =>
    [-1, 0, 1].map((side): Vertex => {
      const along = step / steps;
      return {
        place: spine(along)
          .addScaledVector(aside, side * halfWidth)
          .addScaledVector(up, -Math.abs(side) * halfWidth * sag),
        normal: at(0, 0.75, 0)
          .add(outward)
          .addScaledVector(aside, side * 0.45),
        color: color(along),
        uv: sprigAt(sprig, 0.5 + side / 2, along),
      };
    }),
  );
  mesh.sheet(rows, "leaf");
}

export function pine(mesh: MeshBuilder, fine: boolean, dice: Dice): void {
  const spine: [Vector3, number][] = [
    [at(0, -0.2, 0), 0.026],
    [at(0, 0.04, 0), 0.017],
    [at(0, 0.97, 0), 0.001],
  ];
  mesh.tube(fine ? spine : spine.filter((_, i) => i !== 1), fine ? 7 : 3, colorOf("#5a4738"));
  const lowest = fine ? dice(0.15, 0.27) : 0.19;
  const reachAt = (share: number): number => 0.225 * (1 - share) ** 0.85 + 0.02;
  const count = fine ? 120 : 9;
  for (let i = 0; i < count; i++) {
    const share = i / (count - 1);
    const y = lowest + (0.98 - lowest) * share ** 0.9;
    if (fine) {
      const [way, reach] = [heading(i * goldenAngle + dice(-0.4, 0.4)), reachAt(share) * dice(0.72, 1.15)];
      const [droop, shade] = [0.85 - share * 1.15 + dice(-0.12, 0.12), dice(0.88, 1.1)];
      spray(mesh, {
        sprig: "bough",
        spine: (along) => at(0, y + reach * along * (0.22 * along - droop), 0).addScaledVector(way, reach * along),
        halfWidth: reach * 0.36 + 0.006,
        sag: dice(0.5, 1),
        steps: 2,
        color: (along) => colorOf(needles, shade * (0.45 + 0.55 * along + 0.12 * share)),
      });
      continue;
    }
    const [turn, reach] = [dice(0, 7), reachAt(share) * 1.28];
    const apex: Vertex = {
      place: at(0, y + 0.05, 0),
      normal: up,
      color: colorOf(needles, 0.62 + 0.25 * share),
      uv: sprigAt("whorl", 0.5, 0.5),
    };
    const rim = times(6, (side): Vertex => {
      const [way, corner] = [heading(turn + side * 0.4 * Math.PI), heading(side * 0.4 * Math.PI)];
      return {
        place: at(0, y - 0.075 - reach * 0.4, 0).addScaledVector(way, reach),
        normal: at(0, 0.45, 0).add(way),
        color: colorOf(needles, 1.05 + 0.1 * share),
        uv: sprigAt("whorl", 0.5 + corner.x * 0.53, 0.5 + corner.z * 0.53),
      };
    });
    mesh.sheet([rim, [apex]], "leaf");
  }
}

interface Crown {
  /** Where the trunk forks, and the middle of the leaves. */
  fork: number;
  middle: number;
  /** Of the middles of its lobes, and of each lobe. */
  spread: Vector3;
  lobe: number;
  lobes: number;
  leaf: string;
}

/** Lobes of leaves on limbs. Leaves are lit as their lobe and the crown would be, which keeps the tree's form. */
function crown(mesh: MeshBuilder, fine: boolean, dice: Dice, shape: Crown): void {
  const { fork, spread, lobes, leaf } = shape;
  const [middle, crotch, bark] = [at(0, shape.middle, 0), at(dice(-0.02, 0.02), fork, 0), colorOf("#61523f")];
  const trunk: [Vector3, number][] = [
    [at(0, -0.2, 0), 0.05],
    [at(0, Math.min(0.05, fork - 0.05), 0), 0.028],
    [crotch, 0.023],
    [middle, 0.008],
  ];
  mesh.tube(fine ? trunk : trunk.filter((_, i) => i % 2), fine ? 8 : 3, bark);
  if (!fine) mesh.tube(trunk.slice(0, 2), 3, bark);
  for (let i = 0; i < lobes; i++) {
    const rise = 1 - (i / (lobes - 1)) * 1.75;
    const way = heading(i * goldenAngle + dice(-0.5, 0.5)).multiplyScalar(Math.sqrt(1 - rise * rise) * dice(0.75, 1.2));
    const centre = way.setY(rise).multiply(spread).add(middle);
    const [radius, shade] = [shape.lobe * dice(0.8, 1.15), dice(0.9, 1.1)];
    if (fine) {
      const elbow = crotch.clone().lerp(centre, 0.5).addScaledVector(anyDirection(dice), 0.035);
      const limb: [Vector3, number][] = [
        [at(0, -0.04, 0).add(crotch), 0.016],
        [elbow, 0.009],
        [centre, 0.003],
      ];
      mesh.tube(limb, 4, bark);
    }
    for (let card = 0; card < (fine ? 19 : 2); card++) {
      const outward = fine ? anyDirection(dice) : centre.clone().sub(middle).normalize();
      const facing = anyDirection(dice).addScaledVector(outward, 0.9);
      const hub = centre.clone().addScaledVector(outward, fine ? radius * dice(0.45, 0.85) : 0);
      const across = anyDirection(dice)
        .cross(facing)
        .setLength(radius * (fine ? 0.62 : 1.4));
      const along = facing.cross(across).setLength(across.length());
      const corner = (x: number, y: number): Vertex => {
        const place = hub.clone().addScaledVector(across, x).addScaledVector(along, y);
        const out = place.clone().sub(middle).divide(spread.clone().addScalar(radius));
        const normal = place.clone().sub(centre).setLength(0.6).add(out).addScaledVector(up, 0.35);
        const color = colorOf(leaf, shade * Math.min(0.38 + out.length() * 0.58 + out.y * 0.2, 1.05));
        return { place, normal, color, uv: sprigAt("leaves", 0.5 + x / 2, 0.5 + y / 2) };
      };
      mesh.sheet(
        [-1, 1].map((y) => [corner(-1, y), corner(1, y)]),
        "leaf",
      );
    }
  }
}

export function tree(mesh: MeshBuilder, fine: boolean, dice: Dice): void {
  const spread = at(0.27, 0.26, 0.27);
  crown(mesh, fine, dice, { fork: dice(0.22, 0.32), middle: 0.57, spread, lobe: 0.16, lobes: 13, leaf: "#527234" });
}

export function bush(mesh: MeshBuilder, fine: boolean, dice: Dice): void {
  const spread = at(0.42, 0.28, 0.42);
  crown(mesh, fine, dice, { fork: 0, middle: 0.4, spread, lobe: 0.29, lobes: 8, leaf: "#5a733c" });
}

export function palm(mesh: MeshBuilder, fine: boolean, dice: Dice): void {
  const lean = dice(0.06, 0.2);
  const stem = (y: number): Vector3 => at(lean * y * (2 - y), y, 0);
  const heights = fine ? [-0.2, 0.03, 0.15, 0.35, 0.6, 0.84] : [-0.2, 0.35, 0.84];
  mesh.tube(
    heights.map((y) => [stem(y), y < 0.1 ? 0.022 - y * 0.06 : 0.017 - y * 0.006]),
    fine ? 7 : 3,
    colorOf("#8a7a62"),
  );
  const count = fine ? 22 : 9;
  for (let i = 0; i < count; i++) {
    const age = i / (count - 1);
    const [way, lift, reach] = [heading(i * goldenAngle), 1.3 - age * 1.6, dice(0.33, 0.4)];
    const color = colorOf(age > 0.92 && fine ? "#94824a" : "#5f8d39", 1.1 - age * 0.25);
    spray(mesh, {
      sprig: "frond",
      spine: (along) =>
        stem(0.84)
          .addScaledVector(way, reach * along * (0.25 + 0.75 * Math.cos(lift)))
          .addScaledVector(up, reach * along * (Math.sin(lift) - along * 0.52)),
      halfWidth: fine ? 0.06 : 0.085,
      sag: 0.6,
      steps: fine ? 5 : 2,
      color: () => color,
    });
  }
}

export function cactus(mesh: MeshBuilder, fine: boolean, dice: Dice): void {
  const limb = (start: Vector3[], top: Vector3, radius: number): void => {
    const dome = (fine ? [0, 0.7, 1.25, 1.57] : [0, 1.57]).map((angle): [Vector3, number] => [
      at(0, (Math.sin(angle) - 1) * radius, 0).add(top),
      Math.cos(angle) * radius,
    ]);
    const spine = start.map((place): [Vector3, number] => [place, radius * 0.9]);
    mesh.tube([...spine, ...dome], fine ? 10 : 4, colorOf("#62834f"), "ribs");
  };
  limb([at(0, -0.2, 0)], at(0, 1, 0), 0.052);
  for (let i = 0, arms = fine ? Math.floor(dice(2, 4.5)) : 2; i < arms; i++) {
    const [way, y, reach] = [heading(i * goldenAngle), dice(0.28, 0.52), dice(0.14, 0.19)];
    const out = (share: number, rise: number): Vector3 => at(0, y + rise, 0).addScaledVector(way, reach * share);
    limb([out(0, 0), out(0.6, 0.005), out(0.9, 0.045), out(1, 0.11)], out(1.03, dice(0.24, 0.4)), 0.037);
  }
}

/** Blades on crossed cards. */
export function tuft(mesh: MeshBuilder, cards: number, color: number[]): void {
  for (let i = 0; i < cards; i++) {
    const way = heading((i / cards) * Math.PI);
    // Each leans, so that it shows from above.
    const lean = up
      .clone()
      .cross(way)
      .multiplyScalar(i % 2 ? 0.3 : -0.3);
    const corner = (x: number, y: number): Vertex => ({
      place: at(0, y * 1.05 - 0.05, 0)
        .addScaledVector(way, x * 0.7)
        .addScaledVector(lean, y - 0.3),
      normal: up,
      color: color.map((value) => value * (0.82 + y * 0.4)),
      uv: sprigAt("grass", 0.5 + x / 2, y * 0.98 + 0.01),
    });
    mesh.sheet(
      [0, 1].map((y) => [corner(-1, y), corner(1, y)]),
      "leaf",
    );
  }
}
