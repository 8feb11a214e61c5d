import type { BufferGeometry } from "three";
import { clamp } from "../../common/numbers.ts";
import type { Draw } from "../gl/gl-context.ts";
import { gridShape, sharedShape } from "../gl/shapes.ts";
import type { Quality } from "../quality.ts";
import type { Viewpoint } from "../viewpoint.ts";
import type { Square, World } from "../world.ts";

/** How far out of sight an object may stand and still cast its shadow. */
const marginMetres = 60;

/** What casts shadows: the very triangles that the camera sees, and more coarsely what lies out of its sight. */
export function castersOf(world: World, viewpoint: Viewpoint, quality: Quality, pictureSide: number): Draw[] {
  const unseenSegments = clamp(2 ** Math.round(Math.log2(pictureSide / 12)), 16, 64);
  const around = widened(viewpoint, marginMetres / world.content.input.doc.world.size);
  const objects = world.draws(around, quality).filter(({ program, shadowless }) => program === "object" && !shadowless);
  const seen = world.draws(viewpoint, quality).filter(({ program }) => program === "ground");
  const { origin } = viewpoint;
  const unseen = (seen.length > 0 ? (world.unseen?.(viewpoint, quality) ?? []) : []).map(({ chunk, quarter }): Draw => {
    const uChunk = [chunk.square.u - origin.u, chunk.square.v - origin.v, chunk.square.side, 0];
    const uniforms = { ...seen[0]?.uniforms, ...chunk.textures, uChunk };
    return { program: "ground", source: seen[0]?.source, shape: sheetOf(gridShape(unseenSegments), quarter), uniforms };
  });
  return [...objects, ...seen.map((draw) => ({ ...draw, shape: sheetOf(draw.shape) })), ...unseen];
}

/** A grid without its skirt, whose long triangles a squeezed map would bend out of the ground. */
function sheetOf(grid: BufferGeometry, quarter?: number): BufferGeometry {
  const segments: number = grid.userData.segments;
  return sharedShape(`sheet ${segments} ${quarter}`, () => {
    const sheet = grid.clone();
    sheet.setDrawRange(0, segments * segments * 6);
    return quarter === undefined ? sheet : sheet.translate(quarter & 1, quarter >> 1, 0).scale(0.5, 0.5, 1);
  });
}

/** A viewpoint that also counts as in sight what lies within a margin of it. */
function widened(viewpoint: Viewpoint, margin: number): Viewpoint {
  const magnification = (square: Square, low: number, high: number): number => {
    const wider = { u: square.u - margin, v: square.v - margin, side: square.side + margin * 2 };
    return (
      viewpoint.magnification(square, low, high) || viewpoint.magnification(wider, low - margin, high + margin) / 4
    );
  };
  const inBand = (square: Square, low: number, high: number): boolean => magnification(square, low, high) > 0;
  return Object.assign(Object.create(viewpoint), { magnification, inBand });
}
