/** Starts the C++ of this folder, which states what its functions do. Only an export loads it. */
import moduleBase64 from "../../../generated/export-kernels.json" with { type: "json" };
import { bytesOf } from "../../files/bytes.ts";

/** Arguments that end in `At` are byte offsets into the module's memory. */
interface Kernels {
  deflate(bytesAt: number, count: number, pixelBytes: number, isLast: boolean, outAt: number): number;
  adler32(bytesAt: number, count: number, checksum: number): number;
  quantize(valuesAt: number, count: number, min: number, max: number, samplesAt: number): number;
  maskBytes(valuesAt: number, count: number, bytesAt: number): void;
  shareBytes(weightsAt: number, layers: number, stride: number, bytesAt: number): void;
  interleave(planesAt: number, count: number, pixelsAt: number): void;
  widen(valuesAt: number, count: number, extremesAt: number): void;
  filterPng(rowsAt: number, rowBytes: number, count: number, isSixteenBit: boolean, outAt: number): void;
  predictTiff(rowsAt: number, width: number, count: number, isFloat: boolean, spareAt: number, outAt: number): void;
  predictExr(bytesAt: number, count: number, spareAt: number, outAt: number): void;
}

const pageBytes = 65536;
/** The module's constants lie at the bottom of this, and its stack grows down from the top. */
const ownBytes = 4 * pageBytes;
/** The kernels work on whole vectors, and so pass the end of an array. */
const slackBytes = 64;

let started: { memory: WebAssembly.Memory; kernels: Kernels } | undefined;

function start(): NonNullable<typeof started> {
  const memory = new WebAssembly.Memory({ initial: ownBytes / pageBytes });
  const module = new WebAssembly.Module(Uint8Array.from(atob(moduleBase64), (letter) => letter.charCodeAt(0)));
  const stack = new WebAssembly.Global({ value: "i32", mutable: true }, ownBytes);
  const { exports } = new WebAssembly.Instance(module, { env: { memory, __memory_base: 0, __stack_pointer: stack } });
  return { memory, kernels: exports as unknown as Kernels };
}

/** Hands out the module's memory. What is put there lasts only until the next workspace is made. */
export class Workspace {
  readonly kernels: Kernels;
  private readonly memory: WebAssembly.Memory;
  private end = ownBytes;

  constructor() {
    started ??= start();
    this.kernels = started.kernels;
    this.memory = started.memory;
  }

  room(bytes: number): number {
    const at = this.end;
    this.end += slackBytes * Math.ceil(bytes / slackBytes + 1);
    const missingBytes = this.end - this.memory.buffer.byteLength;
    if (missingBytes > 0) this.memory.grow(Math.ceil(missingBytes / pageBytes));
    return at;
  }

  put(array: ArrayBufferView, at = this.room(array.byteLength)): number {
    new Uint8Array(this.memory.buffer).set(bytesOf(array), at);
    return at;
  }

  view(at: number, bytes: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer, at, bytes);
  }

  take(at: number, bytes: number): Uint8Array<ArrayBuffer> {
    return this.view(at, bytes).slice();
  }
}

/** Bytes in a workspace, which the next kernel can take without a copy. */
export interface Placed {
  space: Workspace;
  at: number;
  length: number;
}

export function placed(bytes: Uint8Array): Placed {
  const space = new Workspace();
  return { space, at: space.put(bytes), length: bytes.length };
}
