// npm run bench [-- PART...]. docs/performance.md gives the method. A missed target makes it exit with 1.
import { cpus } from "node:os";
import { fillMilliseconds } from "./measure.ts";

const parts = {
  throughput: async () => (await import("./throughput.ts")).benchThroughput(),
  scaling: async () => (await import("./scaling.ts")).benchScaling(),
  points: async () => (await import("./points.ts")).benchPoints(),
  erosion: async () => (await import("./erosion.ts")).benchErosion(fillMilliseconds),
  shapes: async () => (await import("./shapes.ts")).benchShapes(),
  measures: async () => (await import("./measures.ts")).benchMeasures(),
  endless: async () => (await import("./endless.ts")).benchEndless(),
  latency: async () => (await import("./latency.ts")).benchLatency(),
  export: async () => (await import("./export.ts")).benchExportSpeed(),
  "export-memory": async () => (await import("./export.ts")).benchExportMemory(),
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in parts));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The parts are: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}
console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const name of asked.length > 0 ? asked : Object.keys(parts)) await parts[name]();
