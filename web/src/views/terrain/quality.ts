import { clamp } from "../common/numbers.ts";

/** What a frame may cost. */
export interface Quality {
  /** Of the view's pixels, along each side. */
  scale: number;
  /** The longest that a triangle's side should look, in the view's pixels. */
  trianglePixels: number;
  /** Ground is sampled again more finely once a sample looks larger than this. */
  samplePixels: number;
  mostChunks: number;
  /** Along a chunk's side. */
  mostSegments: number;
  mostObjects: number;
  /** Objects that look taller than this get their detailed model. */
  detailPixels: number;
  /** Of the baked light. */
  lightSide: number;
  /** Whether shadows of objects are worth baking again for this frame. */
  bakesShade: boolean;
  /** Whether what is near gets the close-up. */
  closeUp: boolean;
  /** How many frames gathered light is the mean of, which is a power of two, and the most pixels drawn at once. */
  gatheredFrames: number;
  piecePixels: number;
}

const best: Quality = {
  scale: 1,
  trianglePixels: 2.5,
  samplePixels: 1.3,
  mostChunks: 56,
  mostSegments: 256,
  mostObjects: 400_000,
  detailPixels: 9,
  lightSide: 1024,
  bakesShade: true,
  closeUp: true,
  gatheredFrames: 32,
  piecePixels: 1_600_000,
};
const modest: Quality = {
  ...best,
  trianglePixels: 4,
  samplePixels: 1.6,
  mostChunks: 28,
  mostSegments: 128,
  mostObjects: 60_000,
  detailPixels: 16,
  lightSide: 512,
  gatheredFrames: 16,
  piecePixels: 300_000,
};

/** Frames in motion aim for these times, and the picture shrinks to keep them. */
const gpuMilliseconds = 26;
const softwareMilliseconds = 90;
const leastScale = 0.25;
const firstSoftwarePixels = 60_000;

/** Fits frames in motion to the machine, from how long the last ones took. A still is always full size. */
export class Governor {
  software = false;
  /** How many pixels a frame in motion may have. */
  private pixels = Infinity;
  private recent: number[] = [];

  meet(software: boolean): void {
    if (software && !this.software) this.pixels = firstSoftwarePixels;
    this.software = software;
  }

  /** Whether full frames are too slow to draw continuously. */
  struggles(viewPixels: number): boolean {
    return this.software || this.pixels < viewPixels;
  }

  still(): Quality {
    return this.software ? modest : best;
  }

  moving(viewPixels: number): Quality {
    if (!this.struggles(viewPixels)) return best;
    // In eighths, so that the canvas is not reallocated for every frame.
    const scale = clamp(Math.round(Math.sqrt(this.pixels / viewPixels) * 8) / 8, leastScale, 1);
    const still = this.still();
    return {
      ...still,
      scale,
      trianglePixels: (still.trianglePixels * 1.25) / scale,
      mostSegments: still.mostSegments / 2,
      mostObjects: Math.round((still.mostObjects / 6) * scale),
      detailPixels: (still.detailPixels * 2) / scale,
      lightSide: still.lightSide / 2,
      bakesShade: !this.software,
      closeUp: !this.software,
    };
  }

  /** Goes by the middle of every few frames, since single ones also pay for uploads and compiling. */
  record(milliseconds: number, viewPixels: number): void {
    this.recent.push(milliseconds);
    if (this.recent.length < (this.software ? 3 : 9)) return;
    const typical = this.recent.sort((a, b) => a - b)[this.recent.length >> 1] as number;
    this.recent = [];
    const spare = (this.software ? softwareMilliseconds : gpuMilliseconds) / typical;
    if (spare > 0.72 && spare < 1.3) return;
    const pixels = Math.min(this.pixels, viewPixels) * clamp(spare, 0.3, 1.5);
    this.pixels = pixels > viewPixels ? Infinity : Math.max(pixels, viewPixels * leastScale ** 2);
  }
}
