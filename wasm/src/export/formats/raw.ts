import { bytesOf, type RowEncoder } from "../../files/bytes.ts";

/** Little-endian samples with no header. */
export function rawEncoder(width: number, firstRow: "north" | "south"): RowEncoder<Float32Array | Uint16Array> {
  const strips: Uint8Array[] = [];
  return {
    push(rows) {
      if (firstRow === "north") return void strips.push(bytesOf(rows.slice()));
      const flipped = rows.slice();
      for (let start = 0; start < rows.length; start += width) {
        flipped.set(rows.subarray(start, start + width), rows.length - start - width);
      }
      strips.unshift(bytesOf(flipped));
    },
    finish: () => strips,
  };
}
