// Runs libFuzzer on the core's link reader, under ASan and UBSan: npx tsx tests/fuzz/native-links.ts [SECONDS]
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../../wasm/setup/shell.ts";
import { buildNative } from "../../wasm/setup/toolchain/native.ts";
import { storedTerrains } from "../frozen/fixtures.ts";
import { sampleLinks } from "./link-samples.ts";

const folder = join(root, "build/fuzz");
const corpus = join(folder, "links");
mkdirSync(corpus, { recursive: true });
// The fuzzer adds the checksum.
for (const { name, link } of storedTerrains("operators")) {
  if (link) writeFileSync(join(corpus, name), link.slice(0, -8));
}
for (const [index, link] of (await sampleLinks()).entries()) writeFileSync(join(corpus, `${index}`), link.slice(0, -8));
writeFileSync(join(corpus, "address"), "https://example.org/#\u00a0 0002-AwA%20…");

const { program } = await buildNative("fuzz", ["fuzz-links"]);
run(program, [
  corpus,
  `-artifact_prefix=${folder}/`,
  `-max_total_time=${Number(process.argv[2] ?? 60)}`,
  "-max_len=4096",
  "-timeout=60",
  "-verbosity=0",
  "-print_final_stats=1",
]);
