import { quantize, widened } from "./kernels/samples.ts";
import type { ValueRange } from "./types.ts";

/** The lowest and highest of the values that it has been shown, kept apart if they are all equal. */
export class RangeFinder {
  private extremes: ValueRange = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];

  show(values: Float32Array): void {
    this.extremes = widened(this.extremes, values);
  }

  get range(): ValueRange {
    const [min, max] = this.extremes;
    return [min, max > min ? max : min + 1];
  }
}

/** Maps a range onto 0..65535, and counts what falls outside. */
export class Quantizer {
  /** A finder, if the range is that of the very render that is to be written. */
  readonly source: ValueRange | RangeFinder;
  clipped = 0;

  constructor(source: ValueRange | RangeFinder) {
    this.source = source;
  }

  get range(): ValueRange {
    return this.source instanceof RangeFinder ? this.source.range : this.source;
  }

  apply(values: Float32Array): Uint16Array {
    const { samples, clipped } = quantize(values, this.range);
    this.clipped += clipped;
    return samples;
  }

  /** For a file that has a floor but no ceiling. Gives the values back. */
  countBelow(values: Float32Array): Float32Array {
    const floor = Math.fround(this.range[0]);
    for (const value of values) if (value < floor) this.clipped++;
    return values;
  }
}
