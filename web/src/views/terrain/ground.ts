import { type Matrix4, Vector3, Vector4 } from "three";
import type { Point } from "../../../../wasm/src/entries/document.ts";
import type { Ground } from "../common/ground.ts";
import { clamp } from "../common/numbers.ts";
import { Viewpoint } from "./viewpoint.ts";
import type { Relief, Shot } from "./world.ts";

/** In map widths. A ridge narrower than a step may be missed. */
const rayStep = 1 / 400;
const rayLength = 12;
/** How far beyond the block one may draw, so that a line can run off its edge. */
const margin = 0.5;

/** The block's surface as the camera sees it. Beyond the block it goes on at the height of the edge. */
export function groundOf(shot: Shot, relief: Relief, box: { width: number; height: number }): Ground {
  const { eye, uniforms } = new Viewpoint(shot, relief);
  const toClip = uniforms.uViewProjection as Matrix4;
  const heightAt = (u: number, v: number): number => relief.surfaceAt(clamp(u, 0, 1), clamp(v, 0, 1));
  return {
    toPixel([u, v]) {
      const { x, y, w } = new Vector4(u, heightAt(u, v), v, 1).applyMatrix4(toClip);
      return w > 0 ? { x: ((1 + x / w) * box.width) / 2, y: ((1 - y / w) * box.height) / 2 } : undefined;
    },
    toMap({ x, y }): Point | undefined {
      const aim = new Vector3((2 * x) / box.width - 1, 1 - (2 * y) / box.height, 0);
      const step = aim.applyMatrix4(toClip.clone().invert()).sub(eye).setLength(rayStep);
      const at = eye.clone();
      let lastGap = Infinity;
      for (let length = 0; length < rayLength; length += rayStep) {
        const gap = at.add(step).y - heightAt(at.x, at.z);
        if (gap <= 0 && lastGap > 0 && Math.max(Math.abs(at.x - 0.5), Math.abs(at.z - 0.5)) < 0.5 + margin) {
          at.addScaledVector(step, gap / (lastGap - gap));
          return [at.x, at.z];
        }
        lastGap = gap;
      }
      return undefined;
    },
  };
}
