import { createEngine, presets } from "../../wasm/src/index.ts";
import { bestOf, renderer, report } from "./measure.ts";

const tutorial = presets["hills-and-mountains"];

function treeOf(nodes) {
  const children = Array.from({ length: nodes - 1 }, (_, index) => ({
    source: { type: "perlin", scale: 4 + (index % 19), seed: index },
    parent: { type: "trapezoid", points: [index / nodes / 2, 0.5, 0.6, 1] },
    combine: "multiply",
  }));
  return { version: 1, maps: { height: { source: { type: "perlin" }, children } } };
}

function chainOf(count) {
  const filters = Array.from({ length: count }, (_, index) => ({
    type: "blend",
    source: { type: "perlin", scale: 4 + (index % 19), seed: index },
    max: 0.01,
    combine: "add",
  }));
  return { version: 1, maps: { height: { source: { type: "perlin" }, filters } } };
}

async function benchGrowth(engine, things, documentOf, count, rounds) {
  const { few, many } = await bestOf(rounds, {
    few: renderer(engine, documentOf(count), 1024, 2),
    many: renderer(engine, documentOf(10 * count), 1024, 1),
  });
  const what = `${(10 * count).toLocaleString("en")} ${things} against ${count}`;
  report(what, `${(many / few).toFixed(1)} x`, "linear is 10; target 12 or less", many <= 12 * few);
}

/** On a shared machine, one core is undisturbed far more often than two at once. The median is blind to such luck. */
async function benchThreads(one, two) {
  const rounds = [];
  while (rounds.length < 61) rounds.push({ one: await one(), two: await two() });
  const best = (name) => Math.min(...rounds.map((round) => round[name]));
  const ratios = rounds.map((round) => round.one / round.two).sort((a, b) => a - b);
  const speedUps = { "best times": best("one") / best("two"), "median round": ratios[ratios.length >> 1] };
  for (const [method, speedUp] of Object.entries(speedUps)) {
    report(
      `Two threads against one, at 2048: ${method}`,
      `${speedUp.toFixed(2)} x`,
      "target 1.6 or more",
      speedUp >= 1.6,
    );
  }
}

export async function benchScaling() {
  console.log("\nScaling, on the tutorial terrain");
  const [one, two] = await Promise.all([createEngine({ threads: 1 }), createEngine({ threads: 2 })]);
  await benchThreads(renderer(one, tutorial, 2048, 3), renderer(two, tutorial, 2048, 3));

  const contenders = { small: renderer(one, tutorial), large: renderer(one, tutorial, 8193, 1) };
  const before = process.resourceUsage().maxRSS;
  const sizes = await bestOf(6, contenders);
  const perSample = sizes.large / 8193 ** 2 / (sizes.small / 1024 ** 2);
  report("Time per sample, 8193 against 1024", `${perSample.toFixed(2)} x`, "target 1.3 or less", perSample <= 1.3);
  const megabytes = (process.resourceUsage().maxRSS - before) / 1024;
  report("Peak memory beside the output, at 8193", `+${megabytes.toFixed(0)} MB`, "target 64 or less", megabytes <= 64);

  await benchGrowth(one, "nodes", treeOf, 20, 20);
  await benchGrowth(one, "nodes", treeOf, 200, 8);
  await benchGrowth(one, "filters", chainOf, 200, 8);
  await Promise.all([one.dispose(), two.dispose()]);
}
