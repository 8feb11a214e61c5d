/** Starts web/src/views/common/pixels.cpp, which states what its functions do. */
import moduleBase64 from "../../../../wasm/generated/pixels.json" with { type: "json" };

/** Arguments that end in `At` are byte offsets into the module's memory. */
interface Kernels {
  ramp(samplesAt: number, count: number, tableAt: number, last: number, low: number, scale: number): void;
  shade(
    pixelsAt: number,
    heightsAt: number,
    lightAt: number,
    width: number,
    rows: number,
    scale: number,
    seaLevel: number,
  ): void;
}

const pageBytes = 65536;
let started: { memory: WebAssembly.Memory; kernels: Kernels } | undefined;

/** The module, with at least this much memory. What a caller puts there lasts only until the next call. */
export function pixelModule(bytes: number): { buffer: ArrayBuffer; kernels: Kernels } {
  if (!started) {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const module = new WebAssembly.Module(Uint8Array.from(atob(moduleBase64), (letter) => letter.charCodeAt(0)));
    started = { memory, kernels: new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels };
  }
  const { memory, kernels } = started;
  const missingBytes = bytes - memory.buffer.byteLength;
  if (missingBytes > 0) memory.grow(Math.ceil(missingBytes / pageBytes));
  return { buffer: memory.buffer, kernels };
}
