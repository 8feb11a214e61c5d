import type { PlacedObject } from "../engine/types.ts";
import { textBytes } from "../files/bytes.ts";
import { csvText } from "./names.ts";
import type { Area } from "./rasters.ts";
import type { ExportTask } from "./task.ts";

const columns = ["name", "model", "prefab", "x", "y", "z", "rotation", "size"] as const;

type Lines = Record<"csv" | "json", string>;

export type ObjectFiles = Record<"csv" | "json", Uint8Array[]>;

/** The placed objects of an area, in both formats. */
export async function objectFiles(task: ExportTask, area: Area): Promise<ObjectFiles> {
  const csv = [textBytes(`${columns.join(",")}\n`)];
  const json = [textBytes("[")];
  const linesOf = lineWriter();
  const onObjects = (objects: PlacedObject[]): void => {
    const lines = objects.map(linesOf);
    csv.push(textBytes(lines.map((line) => line.csv).join("")));
    json.push(textBytes((json.length > 1 ? "," : "") + lines.map((line) => line.json).join(",")));
  };
  await task.engine.scatter(task.doc, { ...area, signal: task.signal, onProgress: task.report, onObjects });
  json.push(textBytes("\n]\n"));
  return { csv, json };
}

/** Spelling is the slow part, so each entry's names are spelt once, and each number once for both formats. */
function lineWriter(): (object: PlacedObject) => Lines {
  const starts: Lines[] = [];
  return (object) => {
    const { entry, name, model, prefab } = object;
    starts[entry] ??= {
      csv: [name, model, prefab].map(csvText).join(","),
      json: JSON.stringify({ name, model, prefab }).slice(0, -1),
    };
    const [x, y, z, rotation, size] = [object.x, object.y, object.z, object.rotation, object.size].map(String);
    return {
      csv: `${starts[entry].csv},${x},${y},${z},${rotation},${size}\n`,
      json: `\n  ${starts[entry].json},"x":${x},"y":${y},"z":${z},"rotation":${rotation},"size":${size}}`,
    };
  };
}
