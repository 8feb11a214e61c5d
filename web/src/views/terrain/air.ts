import { clamp } from "../common/numbers.ts";
import type { Uniforms } from "./gl/gl-context.ts";
import type { Viewpoint } from "./viewpoint.ts";
import { backdropReach, type World } from "./world.ts";

/** The mist, and the haze into which a backdrop fades. */
export function airOf(world: World, mist: number, { eye, origin }: Viewpoint): Uniforms {
  const { levels, content } = world;
  const { size, height, seaLevel } = content.input.doc.world;
  const floor =
    content.flooded && content.mode !== "tiles" ? Math.max(levels.low, (seaLevel * height) / size) : levels.low;
  const relief = Math.max(levels.high - floor, 0.02);
  // Mist that reads well from above would blind whoever stood in it.
  const aloft = clamp((eye.y - floor) / (relief * 0.8), 0, 1);
  const density = ((mist ** 1.7 * 8) / relief) * (0.22 + 0.78 * aloft);
  const uMist = [density, floor + relief * (0.03 + 0.12 * mist), 20 / relief, aloft];
  if (!world.hasBackdrop) return { uMist, uRim: [0, 0, 0] };

  const [x, z] = [0.5 - origin.u, 0.5 - origin.v];
  const [above, aside] = [Math.max(0, eye.y - floor), Math.hypot(eye.x - x, eye.z - z)];
  return {
    uMist,
    uRim: [x, z, 1 / backdropReach],
    uHaze: [Math.max(0.1, Math.hypot(above, aside) - 0.3), 0.24, 1e9],
    uSkyTilt: above / Math.hypot(above, aside + backdropReach * 0.9),
  };
}
