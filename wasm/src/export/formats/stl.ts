import { bytesOf, textBytes } from "../../files/bytes.ts";
import type { Solid } from "../solid.ts";
import type { ExportTask } from "../task.ts";

const headerBytes = 80;
const facetBytes = 50;
const facetsPerPart = 8192;

type Vector = [x: number, y: number, z: number];

/** Binary STL: a header, a count, and for each triangle its normal and corners. */
export async function stlParts(task: ExportTask, { positions, triangles }: Solid): Promise<Uint8Array[]> {
  const count = triangles.length / 3;
  const header = new Uint8Array(headerBytes);
  header.set(textBytes("Esker terrain, in millimetres"));
  const parts = [header, bytesOf(Uint32Array.of(count))];
  const cornerAt = (index: number): Vector => {
    const at = 3 * (triangles[index] ?? 0);
    return [positions[at] ?? 0, positions[at + 1] ?? 0, positions[at + 2] ?? 0];
  };
  const facet = new Float32Array(12);
  for (let start = 0; start < count; start += facetsPerPart) {
    const part = new Uint8Array(facetBytes * Math.min(facetsPerPart, count - start));
    for (let at = 0, index = 3 * start; at < part.length; at += facetBytes, index += 3) {
      const [a, b, c] = [cornerAt(index), cornerAt(index + 1), cornerAt(index + 2)];
      facet.set([...normalOf(a, b, c), ...a, ...b, ...c]);
      part.set(bytesOf(facet), at);
    }
    parts.push(part);
    await task.breathe();
  }
  return parts;
}

function normalOf(a: Vector, b: Vector, c: Vector): Vector {
  const [ux, uy, uz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
  const [vx, vy, vz] = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const length = Math.sqrt(x * x + y * y + z * z) || 1;
  return [x / length, y / length, z / length];
}
