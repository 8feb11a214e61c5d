/** Writes docs/operators.md and its pictures. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../../src/engine/create-engine.ts";
import { root } from "../../shell.ts";
import { listedOperators, pictureFolder, picturePath, referencePage } from "./page.ts";
import { pictureOf } from "./pictures.ts";

const docs = join(root, "docs");
const engine = await createEngine({ threads: 1 });
rmSync(join(docs, pictureFolder), { recursive: true, force: true });
mkdirSync(join(docs, pictureFolder), { recursive: true });
for (const [family, { type }] of listedOperators()) {
  writeFileSync(join(docs, picturePath(family, type)), await pictureOf(engine, family, type));
}
writeFileSync(join(docs, "operators.md"), referencePage());
await engine.dispose();
