// Terrains as a release stored them: a document, its link, and a hash of everything that it gives.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const folder = fileURLToPath(new URL("../fixtures/format-1/", import.meta.url));

export function storedLines(name) {
  return readFileSync(`${folder}${name}.txt`, "utf8").trimEnd().split("\n");
}

export function storedTerrains(group) {
  return readdirSync(`${folder}${group}`).map((file) => ({
    name: file.replace(/\.json$/, ""),
    ...JSON.parse(readFileSync(`${folder}${group}/${file}`, "utf8")),
  }));
}

export const groups = ["presets", "operators", "mixtures"];

export function fixtureNameOf(family, { type, revision }) {
  return `${family}-${type}-${revision}`;
}

/** Work by tile takes seconds, where all else takes a fraction of one. */
export const isSlow = (document) => JSON.stringify(document).includes('"cell":');
