import { execFileSync } from "node:child_process";
import { createEngine, presets } from "../../wasm/src/index.ts";
import { bestOf, millisecondsOf, renderer, report } from "./measure.ts";

let seed = 0;

/** Noise, hydraulic and rivers on a 4 km map, with a new seed so that no cache answers. */
function eroded(cell) {
  const filters = [
    { type: "hydraulic", revision: 2, cell },
    { type: "rivers", revision: 2 },
  ];
  const source = { type: "simplex", scale: 1, octaves: 5, persistence: 0.45 };
  return { version: 1, seed: ++seed, world: { size: 4096, height: 1200 }, maps: { height: { source, filters } } };
}

/** In a process of its own, so that its peak memory is its own. */
function finest() {
  const script = `
    import { createEngine } from ${JSON.stringify(new URL("../../dist/lib/index.js", import.meta.url).href)};
    const engine = await createEngine({ threads: 1 });
    const into = new Float32Array(4097 ** 2).fill(1);
    await engine.render(${JSON.stringify(eroded(64))}, { resolution: 65 });
    const [before, started] = [process.memoryUsage.rss(), performance.now()];
    await engine.render(${JSON.stringify(eroded(1))}, { resolution: 4097, into });
    console.log(JSON.stringify([performance.now() - started, (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20]));
    await engine.dispose();`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }));
}

export async function benchEndless() {
  console.log("\nEndless erosion, against A: alpine from cold at 513 on one thread");
  const [one, two] = [await createEngine({ threads: 1 }), await createEngine({ threads: 2 })];
  const timed = (engine, cell, options) => () => millisecondsOf(() => engine.render(eroded(cell), options));
  const far = (doc, across, down) => {
    const window = { x: 2048e6 + 256 * across, y: 2048e6 + 256 * down, width: 257, height: 257 };
    return millisecondsOf(() => one.render(doc, { resolution: 2049, window }));
  };
  let chunked;
  const quick = await bestOf(5, {
    a: renderer(one, presets.alpine, 513, 1),
    draft: timed(one, 2, { resolution: 129, draft: true }),
    exact: timed(one, 8, { resolution: 513 }),
    chunk: () => {
      chunked = eroded(2);
      return far(chunked, 0, 0);
    },
    beside: async () => {
      const times = [];
      for (const [across, down] of [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ])
        times.push(await far(chunked, across, down));
      return Math.max(...times);
    },
  });
  const slow = await bestOf(3, {
    grid: renderer(one, { ...presets.alpine, world: { ...presets.alpine.world, grid: 2049 } }, 2049, 1),
    fine: timed(one, 2, { resolution: 2049 }),
    threaded: timed(two, 2, { resolution: 2049 }),
  });
  await Promise.all([one.dispose(), two.dispose()]);

  const inA = (what, time, most) =>
    report(what, `${(time / quick.a).toFixed(2)} A`, `target ${most.toFixed(1)} or less`, time <= most * quick.a);
  report("A", `${quick.a.toFixed(0)} ms`);
  inA("First draft of the map, at 129", quick.draft, 1);
  inA("Exact, 8 m cells, at 513", quick.exact, 3);
  inA("Exact, 2 m cells, at 2,049, against alpine's", slow.fine, slow.grid / quick.a);
  const speedUp = slow.fine / slow.threaded;
  report("That on two threads", `${speedUp.toFixed(2)} x`, "target 1.7 or more", speedUp >= 1.7);
  inA("A cold chunk of 257, a million maps out", quick.chunk, 4);
  inA("The slowest of the four beside it", quick.beside, 0.5);
  const [time, megabytes] = finest();
  report(
    "1 m cells at 4,097, against 2 m",
    `${(time / slow.fine).toFixed(2)} x`,
    "target 5 or less",
    time <= 5 * slow.fine,
  );
  report("Its memory beside the output", `${megabytes.toFixed(0)} MB`, "target 512 or less", megabytes <= 512);
}
