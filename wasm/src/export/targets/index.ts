import type { TargetName } from "../types.ts";
import { geotiff } from "./geotiff.ts";
import { godot } from "./godot.ts";
import { obj } from "./obj.ts";
import { stl } from "./stl.ts";
import type { Plan, Target } from "./target.ts";
import { tiled } from "./tiled.ts";
import { unity } from "./unity.ts";
import { unreal } from "./unreal.ts";

const targets = { unity, unreal, godot, tiled, obj, stl, geotiff };

/** glTF needs a large library, which is fetched only for it. */
export async function loadTarget(name: TargetName): Promise<Target> {
  return name === "gltf" ? (await import("./gltf.ts")).gltf : targets[name];
}

/** What the engine will not take, as far as that is known before anything is rendered. */
export function limitWarnings(plan: Plan): string[] {
  const name = plan.options.for;
  return name === "gltf" ? [] : (targets[name].warnings?.(plan) ?? []).filter((warning) => warning !== undefined);
}
