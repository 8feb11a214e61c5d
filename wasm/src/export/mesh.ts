/// <reference path="./delatin.d.ts" />
import Delatin from "delatin";
import { EskerError } from "../errors.ts";
import { grouped } from "./limits.ts";
import type { Area } from "./rasters.ts";
import type { ExportTask } from "./task.ts";

const maxVertices = 2_000_000;
const stepsPerSlice = 256;

export interface Mesh {
  /** Column and row of each vertex. */
  coords: number[];
  /** Counter-clockwise seen from above, with rows running south. */
  triangles: number[];
}

/** Keeps every sample of the border, so that neighbouring tiles, or copies of a world that wraps, meet vertex for vertex. */
class BorderedDelatin extends Delatin {
  protected override _queuePush(triangle: number, error: number): void {
    for (let corner = 0; corner < 3; corner++) {
      const [ax, ay] = this.cornerOf(triangle, corner);
      const [bx, by] = this.cornerOf(triangle, (corner + 1) % 3);
      const onBorder =
        (ax === bx && (ax === 0 || ax === this.width - 1)) || (ay === by && (ay === 0 || ay === this.height - 1));
      if (onBorder && Math.abs(ax - bx) + Math.abs(ay - by) > 1) {
        this._candidates[2 * triangle] = (ax + bx) >> 1;
        this._candidates[2 * triangle + 1] = (ay + by) >> 1;
        super._queuePush(triangle, Number.POSITIVE_INFINITY);
        return;
      }
    }
    super._queuePush(triangle, error);
  }

  private cornerOf(triangle: number, corner: number): [number, number] {
    const vertex = this.triangles[3 * triangle + corner] ?? 0;
    return [this.coords[2 * vertex] ?? 0, this.coords[2 * vertex + 1] ?? 0];
  }
}

/** Inserts the worst sample of a square until none is further from the mesh than allowed (Garland and Heckbert 1995). */
export async function adaptiveMesh(
  task: ExportTask,
  heights: Float32Array,
  { resolution, window: { width: side } }: Area,
  maxErrorMetres: number,
): Promise<Mesh> {
  // A little is held back for the rounding of positions to 32 bits.
  const maxError = (0.999 * maxErrorMetres) / task.doc.world.height;
  const mesh = new (side < resolution || task.doc.world.wrap ? BorderedDelatin : Delatin)(heights, side, side);
  for (let steps = 0; mesh.getMaxError() > maxError; steps++) {
    mesh.refine();
    // The first triangles cover so many samples that each step is long.
    if (steps > stepsPerSlice && steps % stepsPerSlice !== 0) continue;
    if (steps > maxVertices) {
      throw new EskerError(
        `The mesh passes the limit of ${grouped(maxVertices)} vertices. Allow a larger error, or use more tiles.`,
        "/maxError",
      );
    }
    // The count of vertices goes roughly as one over the error.
    task.report(Math.min(1, maxError / mesh.getMaxError()));
    await task.breathe();
  }
  return mesh;
}
