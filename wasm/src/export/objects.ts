import type { PlacedObject } from "../engine/types.ts";
import { textBytes } from "../files/bytes.ts";
import { csvText } from "./names.ts";
import type { Area } from "./rasters.ts";
import type { ExportTask } from "./task.ts";

const columns = ["name", "model", "prefab", "x", "y", "z", "rotation", "size"] as const;
const objectsPerSlice = 2000;

export type ObjectFiles = Record<"csv" | "json", Uint8Array[]>;

/** The placed objects of an area, in both formats. */
export async function objectFiles(task: ExportTask, area: Area): Promise<ObjectFiles> {
  const { data } = await task.engine.scatter(task.doc, { ...area, signal: task.signal, onProgress: task.report });
  const csv = [textBytes(`${columns.join(",")}\n`)];
  const json = [textBytes("[")];
  for (let start = 0; start < data.length; start += objectsPerSlice) {
    const objects = data.slice(start, start + objectsPerSlice);
    csv.push(textBytes(objects.map(csvLine).join("")));
    json.push(textBytes((start > 0 ? "," : "") + objects.map(jsonLine).join(",")));
    await task.breathe();
  }
  json.push(textBytes("\n]\n"));
  return { csv, json };
}

function csvLine(object: PlacedObject): string {
  const values = columns.map((column) => object[column]);
  return `${values.map((value) => (typeof value === "string" ? csvText(value) : value)).join(",")}\n`;
}

function jsonLine(object: PlacedObject): string {
  return `\n  ${JSON.stringify(object, [...columns])}`;
}
