import { buildCore } from "./toolchain/build-core.ts";

/** Writes wasm/generated and dist/. */
export async function build(): Promise<void> {
  await buildCore();
  // Only now, since it imports what the core generates.
  const { bundle } = await import("./bundling/bundle.ts");
  await bundle();
}
