// npm run soak [-- PART...]: the long runs. Each throws if it hangs or goes wrong.
import { packageScript, run } from "../../wasm/setup/shell.ts";

const runTests = (files, env) => run(process.execPath, [packageScript("vitest"), "run", ...files], env);

const parts = {
  renders: async () => (await import("./renders.ts")).soakRenders(),
  starts: async () => (await import("./starts.ts")).soakStarts(),
  controls: () => runTests(["tests/browser/playground-controls.test.ts"], { ESKER_EVERY_CONTROL: "1" }),
  hashes: () => runTests(["tests/browser/engine.test.ts"], { ESKER_EVERY_TERRAIN: "1" }),
  blender: async () => (await import("./blender.ts")).checkBlender(),
  webkit: async () => (await import("./webkit.ts")).checkWebKit(),
  docusaurus: async () => (await import("./docusaurus.ts")).checkDocusaurus(),
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in parts));
if (unknown) {
  console.error(`There is no soak run "${unknown}". The parts are: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}
for (const name of asked.length > 0 ? asked : Object.keys(parts)) await parts[name]();
