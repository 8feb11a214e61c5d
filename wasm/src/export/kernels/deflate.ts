import { joinBytes } from "../../files/bytes.ts";
import { type Placed, placed } from "./module.ts";

/** What to look for: any earlier bytes, or only runs of pixels that have this many bytes, which is much faster. */
export type Repeats = "any" | 1 | 2;

/** Deflate with a window of 32 KB, at the fastest level. */
const zlibHeader = Uint8Array.of(0x78, 0x01);

function deflated({ space, at, length }: Placed, repeats: Repeats, isLast: boolean): Uint8Array {
  const outAt = space.room(length + length / 4096 + 16);
  return space.view(outAt, space.kernels.deflate(at, length, repeats === "any" ? 0 : repeats, isLast, outAt));
}

/** A piece of a raw stream. Matches stay within it, so it should be long. */
export function deflatePiece(bytes: Uint8Array, isLast: boolean): Uint8Array<ArrayBuffer> {
  return deflated(placed(bytes), "any", isLast).slice();
}

/** Turns each piece of some data into the next piece of a zlib stream. */
export class ZlibStream {
  private readonly repeats: Repeats;
  private readonly waiting: Uint8Array[] = [zlibHeader];
  private checksum = 1;

  constructor(repeats: Repeats) {
    this.repeats = repeats;
  }

  push({ space, at, length }: Placed, isLast: boolean): Uint8Array {
    const checksum = space.kernels.adler32(at, length, this.checksum);
    this.checksum = checksum;
    this.waiting.push(deflated({ space, at, length }, this.repeats, isLast));
    if (isLast) this.waiting.push(Uint8Array.of(checksum >> 24, checksum >> 16, checksum >> 8, checksum));
    return joinBytes(this.waiting.splice(0));
  }
}

export function zlibBytes(bytes: Placed): Uint8Array {
  return new ZlibStream("any").push(bytes, true);
}
