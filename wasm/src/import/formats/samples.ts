import type { SampleType } from "../types.ts";

interface TypeFacts {
  bytes: number;
  /** For people. */
  title: string;
  read(view: DataView, at: number, little: boolean): number;
}

export const sampleFacts: Record<SampleType, TypeFacts> = {
  uint8: { bytes: 1, title: "8-bit", read: (view, at) => view.getUint8(at) },
  int8: { bytes: 1, title: "signed 8-bit", read: (view, at) => view.getInt8(at) },
  uint16: { bytes: 2, title: "16-bit", read: (view, at, little) => view.getUint16(at, little) },
  int16: { bytes: 2, title: "signed 16-bit", read: (view, at, little) => view.getInt16(at, little) },
  uint32: { bytes: 4, title: "32-bit", read: (view, at, little) => view.getUint32(at, little) },
  int32: { bytes: 4, title: "signed 32-bit", read: (view, at, little) => view.getInt32(at, little) },
  float32: { bytes: 4, title: "32-bit float", read: (view, at, little) => view.getFloat32(at, little) },
  float64: { bytes: 8, title: "64-bit float", read: (view, at, little) => view.getFloat64(at, little) },
};

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function readSamples(bytes: Uint8Array, type: SampleType, little: boolean): Float32Array {
  const { bytes: size, read } = sampleFacts[type];
  const view = viewOf(bytes);
  const values = new Float32Array(bytes.length / size);
  for (let i = 0; i < values.length; i++) values[i] = read(view, size * i, little);
  return values;
}
