import { checkNames, expectOption } from "../engine/options.ts";
import { EskerError } from "../errors.ts";
import { printSizes, targetSpecs } from "./layout.ts";
import { checkFlag } from "./limits.ts";
import type { BundleOptions, TargetName } from "./types.ts";

const maxLayers = 64;

/** The options that only some targets take. */
const ownOptions: [key: keyof BundleOptions, what: string, targets: TargetName[]][] = [
  ["maxError", "takes a largest error", ["gltf", "obj", "stl"]],
  ["printSize", "takes a print size", ["stl"]],
  ["toolbox", "is made for the Terrain Toolbox", ["unity"]],
  ["oneLandscape", "is cut from one landscape", ["unreal"]],
];

/** Checks what the layout does not. */
export function checkBundleOptions(options: BundleOptions): void {
  const { maxError, printSize, layers = [] } = options;
  for (const key of ["water", "toolbox", "oneLandscape"] as const) checkFlag(key, options[key]);
  for (const [key, what, targets] of ownOptions) {
    if (options[key] === undefined || options[key] === false || targets.includes(options.for)) continue;
    const titles = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
      targets.map((target) => targetSpecs[target].title),
    );
    throw new EskerError(`Only an export for ${titles} ${what}.`, `/${key}`);
  }
  if (maxError !== undefined && !(Number.isFinite(maxError) && maxError > 0)) {
    throw new EskerError(`The largest error must be a number of metres above 0, not ${maxError}.`, "/maxError");
  }
  if (printSize !== undefined) {
    const { min, max } = printSizes;
    const isRight = Number.isFinite(printSize) && printSize >= min && printSize <= max;
    expectOption(isRight, "/printSize", `a number of millimetres from ${min} to ${max}`, printSize);
  }
  if (checkNames(layers, "/layers").length > maxLayers) {
    throw new EskerError(`A bundle carries at most ${maxLayers} chosen layers, not ${layers.length}.`, "/layers");
  }
}
