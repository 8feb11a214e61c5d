import { textBytes } from "../../files/bytes.ts";
import { toSignificant } from "../../rounding.ts";
import type { Surface } from "../surface.ts";
import type { ExportTask } from "../task.ts";

const linesPerPart = 4096;

const short = (value = 0): number => toSignificant(value, 7);

/** Wavefront's text. `name` and `library` must hold no spaces. */
export async function objParts(
  task: ExportTask,
  { positions, normals, texels, triangles }: Surface,
  name: string,
  library: string,
): Promise<Uint8Array[]> {
  const parts = [textBytes(`mtllib ${library}\no ${name}\n`)];
  const addLines = async (count: number, line: (index: number) => string): Promise<void> => {
    for (let start = 0; start < count; start += linesPerPart) {
      const length = Math.min(linesPerPart, count - start);
      parts.push(textBytes(Array.from({ length }, (_, i) => `${line(start + i)}\n`).join("")));
      await task.breathe();
    }
  };
  const three = (values: Float32Array, i: number): string =>
    `${short(values[3 * i])} ${short(values[3 * i + 1])} ${short(values[3 * i + 2])}`;
  const corner = (vertex = 0): string => `${vertex + 1}/${vertex + 1}/${vertex + 1}`;

  const count = positions.length / 3;
  await addLines(count, (i) => `v ${three(positions, i)}`);
  // OBJ counts a texture's rows from the bottom.
  await addLines(count, (i) => `vt ${short(texels[2 * i])} ${short(1 - (texels[2 * i + 1] ?? 0))}`);
  await addLines(count, (i) => `vn ${three(normals, i)}`);
  parts.push(textBytes(`usemtl ${materialOf(name)}\ns 1\n`));
  await addLines(
    triangles.length / 3,
    (i) =>
      `f ${triangles
        .slice(3 * i, 3 * i + 3)
        .map(corner)
        .join(" ")}`,
  );
  return parts;
}

/** A matt material with one texture, for the mesh of that `name`. */
export function mtlParts(name: string, texture: string): Uint8Array[] {
  return [textBytes(`newmtl ${materialOf(name)}\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd ${texture}\n`)];
}

/** Importers merge materials of one name, and each tile has a texture of its own. */
function materialOf(name: string): string {
  return `${name}-colors`;
}
