import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEngine, presets } from "../../wasm/src/index.ts";
import { command } from "../cli/support.ts";
import { bestOf, fillMilliseconds, millisecondsOf, report } from "./measure.ts";

/** Of alpine for Unreal at 2017, as the first release wrote it. */
const releasedZipBytes = 10_786_103;

const reportPeak = 'data:text/javascript,process.on("exit",()=>console.log("peak",process.resourceUsage().maxRSS))';

/** Runs the built command in a process of its own, whose peak resident memory then counts nothing else. */
function exportTiles(tiles) {
  const scratch = mkdtempSync(join(tmpdir(), "esker-"));
  const folder = join(scratch, "out");
  try {
    const words = `export hills-and-mountains --for unity --resolution 4097 --tiles ${tiles} -o`.split(" ");
    const run = spawnSync(process.execPath, ["--import", reportPeak, command, ...words, folder], { encoding: "utf8" });
    const peaks = [...run.stdout.matchAll(/peak (\d+)/g)].map(([, kibibytes]) => (kibibytes * 1024) / 1e6);
    if (run.status !== 0 || peaks.length === 0) throw new Error(`The export failed. ${run.stderr}`);
    return {
      side: JSON.parse(readFileSync(join(folder, "manifest.json"))).worldResolution,
      written: readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 1e6,
      peak: Math.max(...peaks),
    };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

let seed = 100;

/** With a new seed each call, so that the erosion is computed too. */
function unrealExporter(engine, resolution) {
  return () => millisecondsOf(() => engine.export({ ...presets.alpine, seed: ++seed }, { for: "unreal", resolution }));
}

export async function benchExportSpeed() {
  console.log("\nThe alpine preset as a zip for Unreal, from cold");
  const [one, two] = await Promise.all([createEngine({ threads: 1 }), createEngine({ threads: 2 })]);
  const { data } = await one.export(presets.alpine, { for: "unreal", resolution: 2017 });
  const growth = data.length / releasedZipBytes;
  const size = `Its size at 2017 (${(data.length / 1e6).toFixed(1)} MB), against the release`;
  report(size, `${growth.toFixed(2)} x`, "target 1.1 or less", growth <= 1.1);
  for (const resolution of [2017, 4033]) {
    const best = await bestOf(4, {
      fill: fillMilliseconds,
      one: unrealExporter(one, resolution),
      two: unrealExporter(two, resolution),
    });
    const [fills, speedUp] = [best.one / best.fill, best.one / best.two];
    const target = resolution === 2017 ? ["target 10 or less", fills <= 10] : [];
    report(`At ${resolution}, on one thread (${best.one.toFixed(0)} ms)`, `${fills.toFixed(1)} fills`, ...target);
    report(
      `At ${resolution}, two threads against one`,
      `${speedUp.toFixed(2)} x`,
      "target 1.7 or more",
      speedUp >= 1.7,
    );
  }
  await Promise.all([one.dispose(), two.dispose()]);
}

export function benchExportMemory() {
  console.log("\nPeak memory of a Unity export of the tutorial terrain, in tiles of 4097");
  for (const tiles of [2, 4]) {
    const { side, written, peak } = exportTiles(tiles);
    const what = `${tiles * tiles} tiles, ${side} a side, ${written.toFixed(0)} MB written`;
    report(what, `${peak.toFixed(0)} MB`, "target 1000 or less", peak <= 1000);
  }
}
