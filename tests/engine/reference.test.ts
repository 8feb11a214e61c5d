import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  listedOperators,
  pictureFolder,
  picturePath,
  referenceCommand,
  referencePage,
} from "../../wasm/setup/manual/reference/page.ts";
import { pictureOf } from "../../wasm/setup/manual/reference/pictures.ts";
import { digestOf, useEngines } from "./support.ts";

const engines = useEngines(1);
const docs = new URL("../../docs/", import.meta.url);
const remedy = `It is stale: ${referenceCommand}`;
const digestOfFile = (file) => digestOf(readFileSync(new URL(file, docs)));

test("the operator reference says what the descriptors say", () => {
  expect(readFileSync(new URL("operators.md", docs), "utf8").replaceAll("\r\n", "\n"), remedy).toBe(referencePage());
});

test("every operator has a picture of its own, and no picture is left over", () => {
  const files = readdirSync(new URL(pictureFolder, docs)).map((file) => `${pictureFolder}/${file}`);
  const wanted = listedOperators().map(([family, { type }]) => picturePath(family, type));
  expect(files.sort(), remedy).toEqual(wanted.sort());
  expect(new Set(files.map(digestOfFile)).size).toBe(files.length);
});

// Released operators keep their bits, so one of each family is enough to catch a change in the drawing.
test.each([
  ["source", "perlin"],
  ["filter", "cap"],
  ["parent", "curve"],
  ["provider", "noise"],
])("the picture of the %s %s is what the generator draws", async (family, type) => {
  expect(digestOfFile(picturePath(family, type)), remedy).toBe(digestOf(await pictureOf(engines[1], family, type)));
});
