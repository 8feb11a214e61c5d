/** What a bundle carries of roads, streams and sites, besides their mark on the heights. */
import { textBytes } from "../files/bytes.ts";
import type { Plan } from "./targets/target.ts";
import type { ExportTask } from "./task.ts";

const masks = { road: "drawn/roads.png", bridge: "drawn/bridges.png", site: "drawn/sites.png" };
export const pathsFile = "drawn/paths.json";

/** By the name of its layer under `map`. */
export function drawnMaskPaths({ description }: Plan): Record<string, string> {
  const isMade = (output: string): boolean => description.layers.some(({ name }) => name === `map.${output}`);
  return Object.fromEntries(Object.entries(masks).filter(([output]) => isMade(output)));
}

/** The centre lines, one a line of text, or nothing if there are none. The core's warnings join the export's. */
export async function pathsParts(task: ExportTask): Promise<Uint8Array[] | undefined> {
  if (!task.doc.shapes) return undefined;
  const { data, warnings } = await task.engine.paths(task.doc, { signal: task.signal });
  task.warnings.push(...warnings.map(({ message }) => message));
  const toMillimetres = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(3)) : value;
  const lines = data.map((path) => `\n  ${JSON.stringify(path, toMillimetres)}`);
  return lines.length > 0 ? [textBytes(`[${lines.join(",")}\n]\n`)] : undefined;
}
