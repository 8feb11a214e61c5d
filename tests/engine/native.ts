import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

function runTool(name, args, input = "") {
  const program = fileURLToPath(new URL(`../../build/native/tests/core/${name}`, import.meta.url));
  return execFileSync(program, args, { input, maxBuffer: 2 ** 28 });
}

/** The named outputs of the first area, then those of the next. */
export function nativeBytes(doc, names, areas, threads) {
  const numbers = areas.flatMap(({ resolution, window: { x, y, width, height } }) => [resolution, x, y, width, height]);
  return runTool("core-render", [String(threads), numbers.join(" "), ...names], JSON.stringify(doc));
}

function openedPairs(kind, input?) {
  const answers = runTool("core-open", [kind], input).toString();
  return Array.from(answers.matchAll(/([^\0]*)\0([^\0]*)\0/g), ([, first, second]) => [first, second]);
}

/** For each link, `{ doc }` or `{ path, message }`. */
export function nativeLinkOutcomes(links) {
  return openedPairs("links", links.map((link) => `${link}\0`).join("")).map(([path, text]) =>
    path === "ok" ? { doc: JSON.parse(text) } : { path, message: text },
  );
}

export function nativePresets() {
  return Object.fromEntries(openedPairs("presets").map(([name, text]) => [name, JSON.parse(text)]));
}
