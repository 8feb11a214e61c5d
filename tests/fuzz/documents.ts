// Runs libFuzzer on the core's reader, under ASan and UBSan: npx tsx tests/fuzz/documents.ts [SECONDS]
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { root, run } from "../../wasm/setup/shell.ts";
import { buildNative } from "../../wasm/setup/toolchain/native.ts";
import { catalog, presets } from "../../wasm/src/index.ts";
import { anyDocument, documentWith, everyOperator } from "../engine/generated-documents.ts";

const folder = join(root, "build/fuzz");
const corpus = join(folder, "documents");
mkdirSync(corpus, { recursive: true });
const documents = [
  ...Object.values(presets).map((doc) => ({ ...doc, world: { ...doc.world, grid: 9 } })),
  ...everyOperator.map(({ family, operator }) => documentWith(family, operator)),
  ...fc.sample(anyDocument, { seed: 1, numRuns: 60 }),
];
for (const [index, doc] of documents.entries()) writeFileSync(join(corpus, `${index}.json`), JSON.stringify(doc));
writeFileSync(
  join(corpus, "typed.json"),
  '\ufeff// é\r\n{"version":"1",/* 😀 */"maps":{"height":{"max":"0,5",},}}',
  "utf16le",
);

const keys = new Set(JSON.stringify(catalog).match(/(?<="(key|type)":)"\w+"/g));
const tokens = [...keys, "null", "1e308", "1e-320", "-0", "1048576", "/*", "*/", "//", "\\ud800"];
writeFileSync(join(folder, "words"), tokens.map((token) => JSON.stringify(token)).join("\n"));

const seconds = Number(process.argv[2] ?? 60);
const { program } = await buildNative("fuzz", ["fuzz-documents"]);
run(program, [
  corpus,
  `-dict=${folder}/words`,
  `-artifact_prefix=${folder}/`,
  `-max_total_time=${seconds}`,
  "-max_len=8192",
  "-timeout=60",
  "-verbosity=0",
  "-print_final_stats=1",
]);
