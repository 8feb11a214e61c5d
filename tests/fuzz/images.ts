// Feeds damaged images to the importer: npx tsx tests/fuzz/images.ts [SECONDS] [FIRST_SEED]
// A find is a crash, a value that is not finite, a hang or too much memory. Its input is saved under build/.
import { fork } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { inputOf, outcomeOf } from "./image-mutations.ts";
import { imageSamples } from "./image-samples.ts";

const hangSeconds = 60;
const mostMegabytes = 1500;

/** In a process of its own, so that a hang or a crash of the runtime is a find like any other. */
async function work({ samples, seed }) {
  for (let next = seed; ; next++) {
    await new Promise((resolve) => process.send({ seed: next }, resolve));
    const outcome = await outcomeOf(inputOf(samples, next));
    if (process.resourceUsage().maxRSS > mostMegabytes * 1024) throw new Error(`More than ${mostMegabytes} MB in use`);
    process.send({ outcome });
  }
}

/** Resolves with the seed of a find, or with nothing at the deadline. */
function watch(samples, firstSeed, deadline, counts) {
  return new Promise((resolve) => {
    const worker = fork(fileURLToPath(import.meta.url), { serialization: "advanced" });
    const hang = setTimeout(() => worker.kill("SIGKILL"), 1000 * hangSeconds);
    let current = firstSeed;
    worker.on("message", ({ seed, outcome }) => {
      hang.refresh();
      if (outcome) counts[outcome]++;
      current = Date.now() < deadline ? (seed ?? current) : undefined;
      if (current === undefined) worker.kill();
    });
    worker.on("close", () => {
      clearTimeout(hang);
      resolve(current);
    });
    worker.send({ samples, seed: firstSeed });
  });
}

async function main(seconds, firstSeed) {
  const samples = imageSamples();
  const deadline = Date.now() + 1000 * seconds;
  const counts = { read: 0, refused: 0, finds: 0 };
  for (let seed = firstSeed; Date.now() < deadline; seed++) {
    seed = await watch(samples, seed, deadline, counts);
    if (seed === undefined) break;
    const { damaged, options } = inputOf(samples, seed);
    const { name, bytes } = damaged;
    mkdirSync("build/fuzz", { recursive: true });
    writeFileSync(`build/fuzz/${seed}-${name}`, bytes);
    console.error(`Find: build/fuzz/${seed}-${name} with ${JSON.stringify(options)}`);
    counts.finds++;
  }
  const { read, refused, finds } = counts;
  console.log(
    `${read + refused + finds} inputs from seed ${firstSeed}: ${read} read, ${refused} refused, ${finds} finds`,
  );
  process.exitCode = finds > 0 ? 1 : 0;
}

if (process.send) process.once("message", work);
else await main(Number(process.argv[2] ?? 60), Number(process.argv[3] ?? 1));
