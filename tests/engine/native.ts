import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { areas as storedAreas } from "./outputs.ts";
import { digestOf } from "./support.ts";

function runTool(name, args, input = "") {
  const program = fileURLToPath(new URL(`../../build/native/tests/core/${name}`, import.meta.url));
  return execFileSync(program, args, { input, maxBuffer: 2 ** 28 });
}

/** The named outputs of the first area, then those of the next. */
export function nativeBytes(doc, names, areas, threads) {
  const numbers = areas.flatMap(({ resolution, window: { x, y, width, height } }) => [resolution, x, y, width, height]);
  return runTool("core-render", [String(threads), numbers.join(" "), ...names], JSON.stringify(doc));
}

/** As `outputHashes`. A sample takes four bytes, and the list of objects comes last. */
export function nativeHashes(doc, names, threads) {
  const [near, far] = storedAreas.map((area) => {
    const [bytes, size] = [nativeBytes(doc, names, [area], threads), 4 * area.window.width * area.window.height];
    return names.map((_, index) =>
      bytes.subarray(index * size, index < names.length - 1 ? (index + 1) * size : undefined),
    );
  });
  return Object.fromEntries(names.map((name, index) => [name, digestOf(Buffer.concat([near[index], far[index]]))]));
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
