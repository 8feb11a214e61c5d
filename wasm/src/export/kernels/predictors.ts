import { type Placed, Workspace } from "./module.ts";

/** 16-bit samples come little-endian. `above` is the row before the first. */
export function filterPng(rows: Uint8Array, above: Uint8Array, isSixteenBit: boolean): Placed {
  const count = rows.length / above.length;
  const space = new Workspace();
  const aboveAt = space.put(above, space.room(above.length + rows.length));
  const outAt = space.room(rows.length + count);
  space.kernels.filterPng(space.put(rows, aboveAt + above.length), above.length, count, isSixteenBit, outAt);
  return { space, at: outAt, length: rows.length + count };
}

/** Of floats, or else of RGB. */
export function predictTiff(rows: Uint8Array, width: number, isFloat: boolean): Placed {
  const rowBytes = width * (isFloat ? 4 : 3);
  const space = new Workspace();
  const outAt = space.room(rows.length);
  space.kernels.predictTiff(space.put(rows), width, rows.length / rowBytes, isFloat, space.room(2 * rowBytes), outAt);
  return { space, at: outAt, length: rows.length };
}

export function predictExr(block: Uint8Array): Placed {
  const space = new Workspace();
  const outAt = space.room(block.length);
  space.kernels.predictExr(space.put(block), block.length, space.room(block.length), outAt);
  return { space, at: outAt, length: block.length };
}
