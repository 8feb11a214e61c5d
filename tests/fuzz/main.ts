// npm run fuzz -- [SECONDS] [PARSER...]: fuzzes each parser for that long, ten minutes by default.
import { packageScript, run } from "../../wasm/setup/shell.ts";

const [seconds = "600", ...asked] = process.argv.slice(2);
for (const parser of asked.length > 0 ? asked : ["documents", "links", "native-links", "definitions", "images"]) {
  console.log(`Fuzzing ${parser} for ${seconds} s`);
  run(process.execPath, [packageScript("tsx"), `tests/fuzz/${parser}.ts`, seconds]);
}
