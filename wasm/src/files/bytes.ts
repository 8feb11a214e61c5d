/** Takes whole rows in order, which it does not keep, and gives the file as parts to join. */
export interface RowEncoder<Rows> {
  push(rows: Rows): void;
  finish(): Uint8Array[];
}

export interface Size {
  width: number;
  height: number;
}

export function joinBytes(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Little-endian, as is every machine that runs the engine. */
export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function textBytes(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function jsonParts(value: unknown): Uint8Array[] {
  return [textBytes(`${JSON.stringify(value, null, 2)}\n`)];
}
