import { adaptiveMesh, type Mesh } from "./mesh.ts";
import { normalAt, slopeFactor } from "./normals.ts";
import { type Area, readWhole, withApron } from "./rasters.ts";
import { type ExportTask, step } from "./task.ts";

const verticesPerSlice = 8192;

/** A mesh to texture, in metres from the map's north-west corner: +X east, +Y up, +Z south. */
export interface Surface {
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  /** From the texture's top left corner. */
  texels: Float32Array<ArrayBuffer>;
  triangles: number[];
}

/** `area` is square, and the centres of the texture's outer texels lie on its edges. */
export async function surfaceOf(
  task: ExportTask,
  area: Area,
  maxErrorMetres: number,
  textureSide: number,
): Promise<Surface> {
  const padded = await readWhole(step(task, 0, 0.15), withApron(area), ["height"], (strip) => strip.layer("height"));
  const mesh = await adaptiveMesh(step(task, 0.15, 1), withoutApron(padded, area.window.width), area, maxErrorMetres);
  return withAttributes(task, mesh, padded, area, textureSide);
}

function withoutApron(padded: Float32Array, side: number): Float32Array {
  const heights = new Float32Array(side * side);
  for (let row = 0; row < side; row++) {
    const start = (row + 1) * (side + 2) + 1;
    heights.set(padded.subarray(start, start + side), row * side);
  }
  return heights;
}

async function withAttributes(
  task: ExportTask,
  { coords, triangles }: Mesh,
  padded: Float32Array,
  { resolution, window }: Area,
  textureSide: number,
): Promise<Surface> {
  const count = coords.length / 2;
  const { size, height } = task.doc.world;
  const factor = slopeFactor(task.doc, resolution);
  const metres = (sample: number): number => (size * sample) / (resolution - 1);
  const texel = (sample: number): number => (0.5 + (sample * (textureSide - 1)) / (window.width - 1)) / textureSide;
  const positions = new Float32Array(3 * count);
  const normals = new Float32Array(3 * count);
  const texels = new Float32Array(2 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const column = coords[2 * vertex] ?? 0;
    const row = coords[2 * vertex + 1] ?? 0;
    const index = (row + 1) * (window.width + 2) + column + 1;
    const [east, north, up] = normalAt(padded, window.width + 2, index, factor);
    positions.set([metres(window.x + column), (padded[index] ?? 0) * height, metres(window.y + row)], 3 * vertex);
    normals.set([east, up, -north], 3 * vertex);
    texels.set([texel(column), texel(row)], 2 * vertex);
    if (vertex % verticesPerSlice === 0) await task.breathe();
  }
  return { positions, normals, texels, triangles };
}
