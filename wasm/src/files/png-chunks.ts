import crc32 from "crc-32";
import { joinBytes, type Size, textBytes } from "./bytes.ts";

export const pngSignature = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

export function pngChunk(type: string, data: Uint8Array): Uint8Array {
  const chunk = new Uint8Array(data.length + 12);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, data.length);
  chunk.set(textBytes(type), 4);
  chunk.set(data, 8);
  view.setInt32(chunk.length - 4, crc32.buf(chunk.subarray(4, -4)));
  return chunk;
}

export function pngHeader({ width, height }: Size, depth: number, colorType: number): Uint8Array {
  const data = new DataView(new ArrayBuffer(13));
  data.setUint32(0, width);
  data.setUint32(4, height);
  data.setUint8(8, depth);
  data.setUint8(9, colorType);
  return joinBytes([pngSignature, pngChunk("IHDR", new Uint8Array(data.buffer))]);
}
