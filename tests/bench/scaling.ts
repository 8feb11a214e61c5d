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

  const nodes = await bestOf(20, {
    few: renderer(one, treeOf(20), 1024, 2),
    many: renderer(one, treeOf(200), 1024, 1),
  });
  const growth = nodes.many / nodes.few;
  report("200 nodes against 20", `${growth.toFixed(1)} x`, "linear is 10; target 12 or less", growth <= 12);
  await Promise.all([one.dispose(), two.dispose()]);
}
