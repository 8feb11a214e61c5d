/** Keeps the core's includes running one way. */
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";

/** From the ground up. A file may include its own floor and those below. */
const floors = ["base", "kernels", "document", "program", "algorithms", "compile", "operators", "api"];

const floorOf = (path: string): number => floors.indexOf(path.split("/")[0] ?? "");

/** One line for each file under `folder` that is on no floor, and for each include that reaches up. */
export function floorFaults(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.(cpp|h|inc)$/.test(file),
  );
  return files.flatMap((found) => {
    const file = found.replaceAll(sep, "/");
    if (floorOf(file) < 0) return [`${file} is on none of the floors: ${floors.join(", ")}.`];
    const includes = [...readFileSync(join(folder, file), "utf8").matchAll(/^#include "(.+)"/gm)];
    return includes
      .map(([, included = ""]) => included)
      .filter((included) => floorOf(included) > floorOf(file) || included.includes(".."))
      .map((included) => `${file} includes ${included}, which is not below it.`);
  });
}
