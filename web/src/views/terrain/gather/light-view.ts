/**
 * How a light sees the scene, for a map of depths. The map is squeezed logarithmically around the eye, so that a texel
 * grows with distance as a pixel does, and one map serves from a walker's feet to the horizon.
 */
import { Box2, Box3, Matrix4, Vector2, Vector3 } from "three";
import type { Viewpoint } from "../viewpoint.ts";
import { backdropReach, type World } from "../world.ts";

export interface LightView {
  /** To a space with the eye at 0, and depths from -1 to 1. */
  toLight: Matrix4;
  /** The middle of what is in sight once it is squeezed, and the scales that take it to the map's edges. */
  fit: number[];
  /** The side of the finest texel, in map widths. */
  texel: number;
}

/** The space that the camera can see. */
export interface Sight {
  eye: Vector3;
  points: Vector3[];
  /** Within about this distance of the eye, texels are of one size. */
  near: number;
  far: number;
}

const raysAcross = 8;
const leastNearMetres = 10;

export function sightOf(world: World, { eye, origin, uniforms, far }: Viewpoint): Sight {
  const { block, levels, content } = world;
  const ground = world.surfaceAt(eye.x + origin.u, eye.z + origin.v);
  const height = Math.max(0, eye.y - (Number.isFinite(ground) ? ground : levels.low));
  const near = height * 2 + leastNearMetres / content.input.doc.world.size;

  // Unlike a block's, the heights of open land are known only in part.
  const isCut = block && !world.hasBackdrop;
  const spare = (levels.high - levels.low) * (isCut ? 0.1 : 0.6) + (block?.side ?? 1) * 0.02;
  const [x, z] = block ? [block.u + block.side / 2 - origin.u, block.v + block.side / 2 - origin.v] : [eye.x, eye.z];
  const half = isCut ? block.side * 0.51 : block ? backdropReach : far;
  const bounds = new Box3(
    new Vector3(x - half, Math.min(levels.low, eye.y) - spare, z - half),
    new Vector3(x + half, levels.high + spare, z + half),
  );

  const points: Vector3[] = [];
  for (let i = 0; i < (raysAcross + 1) ** 2; i++) {
    const [column, row] = [i % (raysAcross + 1), Math.floor(i / (raysAcross + 1))];
    const ray = new Vector3((column / raysAcross) * 2 - 1, (row / raysAcross) * 2 - 1, 1);
    ray.applyMatrix4(uniforms.uScreenToRay as Matrix4).normalize();
    const length = Math.min(far, ray.y < 0 ? (bounds.min.y - eye.y) / ray.y : far);
    for (let along = length; along > near * 0.02; along *= 0.8) {
      points.push(eye.clone().addScaledVector(ray, along).clamp(bounds.min, bounds.max));
    }
  }
  return { eye, points, near, far };
}

export function lightViewOf({ eye, points, near, far }: Sight, toward: Vector3, side: number): LightView {
  const turned = new Matrix4()
    .lookAt(toward, new Vector3(), new Vector3(0, 1, 0))
    .setPosition(eye)
    .invert();
  const toLight = new Matrix4().makeScale(1 / near, 1 / near, -1 / (far * 2)).multiply(turned);
  const seen = new Box2();
  for (const point of points) {
    const { x, y } = point.clone().applyMatrix4(toLight);
    const radius = Math.max(Math.hypot(x, y), 1e-2);
    seen.expandByPoint(new Vector2(x, y).multiplyScalar(Math.log1p(radius) / radius));
  }
  const [middle, size] = [seen.getCenter(new Vector2()), seen.getSize(new Vector2()).multiplyScalar(1.05)];
  return {
    toLight,
    fit: [middle.x, middle.y, 2 / size.x, 2 / size.y],
    texel: (near * Math.max(size.x, size.y)) / side,
  };
}
