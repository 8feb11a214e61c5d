import type { Core, CoreFactory } from "./core.ts";
import type { ModuleFiles, RuntimeFiles } from "./protocol.ts";
import { startableScript } from "./same-origin.ts";

/** Emscripten waits for ever on a thread that fails to load. */
const threadStartLimitMilliseconds = 15_000;

const pagesPerMegabyte = 16;
/** The first of each is what the module was linked with. */
const initialMegabytes = 16;
const mostMegabytes = [2048, 1024, 512, 256];

/** A shared memory reserves its whole maximum at once, which iOS refuses for a large one. */
function sharedMemory([megabytes = 0, ...smaller]: number[]): WebAssembly.Memory {
  try {
    const [initial, maximum] = [initialMegabytes * pagesPerMegabyte, megabytes * pagesPerMegabyte];
    return new WebAssembly.Memory({ initial, maximum, shared: true });
  } catch (error) {
    if (smaller.length === 0) throw error;
    return sharedMemory(smaller);
  }
}

async function instantiate(files: ModuleFiles, threads: number): Promise<Core> {
  const glue: { default: CoreFactory } = await import(/* @vite-ignore */ files.script);
  return glue.default({
    helperThreads: threads - 1,
    locateFile: () => files.wasm,
    ...(threads > 1 ? { wasmMemory: sharedMemory(mostMegabytes) } : {}),
    ...(threads > 1 && typeof location !== "undefined" ? { mainScriptUrlOrBlob: startableScript(files.script) } : {}),
  });
}

/** Falls back on one thread where shared memory or further workers are refused. */
export async function loadCore(files: RuntimeFiles, threads: number): Promise<{ module: Core; threads: number }> {
  if (threads > 1) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const giveUp = new Promise<undefined>((resolve) => {
      timer = setTimeout(() => resolve(undefined), threadStartLimitMilliseconds);
    });
    const module = await Promise.race([instantiate(files.threads, threads).catch(() => undefined), giveUp]);
    clearTimeout(timer);
    if (module) return { module, threads };
  }
  return { module: await instantiate(files.single, 1), threads: 1 };
}
