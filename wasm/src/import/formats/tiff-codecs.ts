/// <reference path="./lerc.d.ts" />
import { EskerError } from "../../errors.ts";
import { damaged, limits } from "../errors.ts";
import { inflate } from "./inflate.ts";
import { unpackLzw } from "./lzw.ts";

// The GeoTIFF library's own decoders have no bound, and some loop for ever on damaged data. These replace them.

type Unpack = (packed: Uint8Array, limit: number) => Uint8Array | Promise<Uint8Array>;

const unpackDeflate: Unpack = (packed, limit) => inflate("TIFF", packed, limit);

/** By TIFF's code for the compression. */
const codecs = new Map<number, Unpack>([
  [1, (packed) => packed],
  [5, unpackLzw],
  [8, unpackDeflate],
  [32773, unpackBits],
  [32946, unpackDeflate],
  [34887, unpackLerc],
  [50000, unpackZstd],
]);

export function codecOf(compression: number): Unpack {
  const unpack = codecs.get(compression);
  if (!unpack) throw new EskerError("This TIFF file's compression cannot be read. Save it with Deflate, LZW or none.");
  return unpack;
}

/** The other compressions ignore the Predictor tag. */
export function takesPredictor(compression: number): boolean {
  return [5, 8, 32946, 50000].includes(compression);
}

/** PackBits: runs of one repeated byte, and of literal bytes. */
function unpackBits(packed: Uint8Array, limit: number): Uint8Array {
  const bytes = new Uint8Array(Math.min(limit, 64 * packed.length));
  let written = 0;
  for (let at = 0; at + 1 < packed.length && written < bytes.length; ) {
    const code = packed[at++] ?? 0;
    if (code === 128) continue;
    const count = Math.min(code > 128 ? 257 - code : code + 1, bytes.length - written);
    if (code > 128) bytes.fill(packed[at++] ?? 0, written, written + count);
    else {
      if (at + count > packed.length) break;
      bytes.set(packed.subarray(at, at + count), written);
      at += count;
    }
    written += count;
  }
  return bytes.subarray(0, written);
}

async function unpackZstd(packed: Uint8Array, limit: number): Promise<Uint8Array> {
  const decoder = new (await import("zstddec")).ZSTDDecoder();
  await decoder.init();
  const bytes = decoder.decode(packed, limit);
  if (bytes.length === 0) throw damaged("TIFF", "its compressed data makes no sense");
  return bytes;
}

/** A LERC blob may be wrapped in Deflate or Zstandard, which its first byte shows. */
async function unpackLerc(packed: Uint8Array, limit: number): Promise<Uint8Array> {
  const unwrap = packed[0] === 0x4c ? undefined : packed[0] === 0x28 ? unpackZstd : unpackDeflate;
  const blob = unwrap ? await unwrap(packed, Math.min(2 * limit + 4096, limits.decodedBytes)) : packed;
  const header = new DataView(blob.buffer, blob.byteOffset, blob.length);
  const field = (index: number): number => header.getUint32(6 + 4 * index, true);
  const version = field(0);
  const [depth, blobBytes] = version >= 4 ? [field(4), field(7)] : [1, field(6)];
  // Before version 3 there is no checksum, and the library believes whatever it reads.
  if (blob[0] !== 0x4c || version < 3 || version > 5 || field(2) * field(3) * Math.max(1, depth) > limit) {
    throw damaged("TIFF", "its compressed data makes no sense");
  }
  const { default: lerc } = await import("lerc");
  const { pixels, mask, dimCount } = lerc.decode(new Uint8Array(blob.subarray(0, blobBytes)).buffer, {
    returnPixelInterleavedDims: true,
  });
  const [samples = new Uint8Array(0)] = pixels;
  const bytes = new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength);
  // LERC keeps NaN in its mask. With every bit set, a float is NaN in either byte order.
  if (mask && (samples instanceof Float32Array || samples instanceof Float64Array)) {
    const size = dimCount * samples.BYTES_PER_ELEMENT;
    for (let cell = 0; cell < mask.length; cell++) if (!mask[cell]) bytes.fill(0xff, cell * size, (cell + 1) * size);
  }
  return bytes;
}
