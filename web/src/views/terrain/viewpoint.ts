import { Box3, Frustum, Matrix4, Vector3 } from "three";
import { clamp, radiansPerDegree } from "../common/numbers.ts";
import type { Place } from "./gl/batch.ts";
import type { Uniforms } from "./gl/gl-context.ts";
import { directionOf } from "./orbit.ts";
import { walkingStance } from "./stance.ts";
import { backdropReach, type Relief, type Shot, type Square, type World } from "./world.ts";

/** How far one sees in the endless world, in map widths. */
export const sightDistance = 2.1;
/** See the note on space in shaders/common.ts. */
const originStep = 8;

/** A band of the picture, from 0 at the top to 1 at the bottom. */
export type Band = [top: number, bottom: number];

/** The camera for one frame. It works from a nearby origin, so that floats stay exact far out in the world. */
export class Viewpoint {
  readonly origin: Place;
  readonly target: Place;
  readonly eye: Vector3;
  readonly uniforms: Uniforms;
  readonly far: number;
  /** How many pixels a thing of size 1 covers at distance 1. */
  readonly focalPixels: number;
  private readonly whole = new Frustum();
  private readonly band = new Frustum();
  private readonly isOnFoot: boolean;

  constructor(
    { orbit, size, framing, water }: Shot,
    shown: Relief & Partial<Pick<World, "content">>,
    [top, bottom]: Band = [0, 1],
  ) {
    const world = framing ?? shown;
    const { block, levels, footing } = world;
    this.isOnFoot = footing !== undefined;
    const span = block?.side ?? 1;
    const distance = orbit.distance * span;
    const snap = (value: number): number => Math.round(value / originStep) * originStep;
    this.target = { u: orbit.u, v: orbit.v };
    this.origin = { u: snap(orbit.u), v: snap(orbit.v) };

    const aspect = size.width / size.height;
    const stance = footing && walkingStance(footing, orbit, aspect, water.amplitude, levels.high);
    const backward = new Vector3(...directionOf(orbit));
    const height = stance?.height ?? focusHeight(world, orbit, distance);
    const focus = new Vector3(orbit.u - this.origin.u, height, orbit.v - this.origin.v);
    this.eye = focus.clone().addScaledVector(backward, stance ? 0 : distance);
    if (stance) focus.sub(backward);
    else {
      const [u, v] = [this.eye.x + this.origin.u, this.eye.z + this.origin.v];
      this.eye.y = Math.max(this.eye.y, (world.floorAt?.(u, v) ?? world.surfaceAt(u, v)) + distance * 0.08);
    }

    // The lens widens until the block fits a narrow box, or a tall terrain.
    const tallness = Math.max(1, 0.62 + ((levels.high - levels.base) / span) * 1.5);
    const halfHeight = block
      ? Math.max(0.262 * Math.min(tallness, 3), 0.42 / aspect)
      : (stance?.halfHeight ?? Math.max(0.42, 0.4 / aspect));
    this.focalPixels = size.height / 2 / halfHeight;
    this.far = block ? distance + (span + levels.high - levels.base) * 2 : sightDistance;
    if (shown.content?.backdrop) this.far += backdropReach;

    const near = stance?.near ?? distance * 0.02;
    const [x, y] = [halfHeight * aspect * near, halfHeight * near];
    const lens = (from: number, to: number): Matrix4 =>
      new Matrix4().makePerspective(-x, x, y * (1 - 2 * from), y * (1 - 2 * to), near, this.far);
    const rotation = new Matrix4().lookAt(this.eye, focus, new Vector3(0, 1, 0));
    const view = rotation.clone().setPosition(this.eye).invert();
    const viewProjection = lens(top, bottom).multiply(view);
    this.band.setFromProjectionMatrix(viewProjection);
    this.whole.setFromProjectionMatrix(lens(0, 1).multiply(view));
    this.uniforms = {
      uViewProjection: viewProjection,
      uScreenToRay: rotation.multiply(lens(top, bottom).invert()),
      uEye: this.eye,
      uSkyTilt: block
        ? Math.sin(orbit.elevation * radiansPerDegree) + 0.02
        : Math.max(0, this.eye.y - levels.low) / sightDistance,
      uHaze: block ? [Math.max(0, distance - span * 0.6), 0.15 / span, 1e9] : [0.25, 0.26, sightDistance],
    };
  }

  /** How many pixels a map width covers at the nearest point of a piece of ground, or 0 if that is out of sight. */
  magnification(square: Square, low: number, high: number): number {
    const box = this.boxOf(square, low, high);
    const distance = box.distanceToPoint(this.eye);
    const isSeen = this.standsOn(square) || (distance < this.far && this.whole.intersectsBox(box));
    return isSeen ? this.focalPixels / Math.max(distance, 5e-5) : 0;
  }

  /** Whether the camera is a walker's, on that piece of ground. */
  standsOn({ u, v, side }: Square): boolean {
    const { target } = this;
    return this.isOnFoot && target.u >= u && target.u < u + side && target.v >= v && target.v < v + side;
  }

  /** Detail is chosen for the whole picture, so that its bands agree. This says whether the band needs the piece. */
  inBand(square: Square, low: number, high: number): boolean {
    return this.band.intersectsBox(this.boxOf(square, low, high));
  }

  private boxOf({ u, v, side }: Square, low: number, high: number): Box3 {
    const [x, z] = [u - this.origin.u, v - this.origin.v];
    return new Box3(new Vector3(x, low, z), new Vector3(x + side, high, z + side));
  }
}

/** From afar the camera aims at the block as a whole, and from close by at the ground under the target. */
function focusHeight(world: Relief, { u, v }: Place, distance: number): number {
  const { block, levels } = world;
  const reach = distance * 0.15;
  const around = [-reach, 0, reach].flatMap((du) => [-reach, 0, reach].map((dv) => world.surfaceAt(u + du, v + dv)));
  const known = around.filter(Number.isFinite);
  const ground = known.length > 0 ? known.reduce((sum, height) => sum + height) / known.length : levels.low;
  if (!block) return ground + distance * 0.06;
  const whole = levels.base + (levels.high - levels.base) * 0.42 - block.side * 0.105;
  return ground + (whole - ground) * clamp((distance / block.side - 0.5) / 1.2, 0, 1);
}
