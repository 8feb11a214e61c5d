import type { Quality } from "../quality.ts";
import type { Viewpoint } from "../viewpoint.ts";
import { type Address, type Chunk, childrenOf, chunkCells, keyOf, squareOf } from "./chunk.ts";
import { isOnMap } from "./surroundings.ts";

export interface Selection {
  /** Loaded chunks that cover what is in sight without overlap, nearest first. */
  visible: { chunk: Chunk; magnification: number }[];
  /** What covers the rest: chunks, or quarters of them in the order of `childrenOf`. */
  unseen: { chunk: Chunk; quarter?: number }[];
  /** The chunk that would improve the picture most. */
  wanted?: Address;
}

/** Around a block, samples may look this many times as large as on it. */
const backdropCoarseness = 2;

/** The chunks that are loaded, from which each frame picks finer ones near the camera and coarser ones far off. */
export class Quadtree {
  /** In order of last use. */
  private readonly chunks = new Map<string, Chunk>();

  constructor(readonly deepestLevel = 7) {}

  get(address: Address): Chunk | undefined {
    return this.chunks.get(keyOf(address));
  }

  /** The chunks that are loaded over a point, from coarse to fine. */
  over(u: number, v: number): Chunk[] {
    return Array.from({ length: this.deepestLevel + 1 }, (_, level) => level).flatMap(
      (level) => this.get({ level, column: Math.floor(u * 2 ** level), row: Math.floor(v * 2 ** level) }) ?? [],
    );
  }

  /** The chunk that `select` draws under a walker who stands there, whichever way they look. */
  underfoot(u: number, v: number): Chunk | undefined {
    const chunks = this.over(u, v);
    if (chunks[0]?.address.level !== 0) return undefined;
    return chunks.find(({ rough, address }) => rough || childrenOf(address).some((child) => !this.get(child)));
  }

  add(chunk: Chunk): void {
    this.get(chunk.address)?.dispose();
    this.chunks.set(keyOf(chunk.address), chunk);
  }

  /**
   * Splits the chunk whose samples look largest, again and again, until all look small or the budget is spent.
   * In a block, chunks reach down to its `base`.
   */
  select(roots: Address[], viewpoint: Viewpoint, quality: Quality, base = Infinity): Selection {
    const look = (chunk: Chunk): Selection["visible"][number] => {
      const magnification = viewpoint.magnification(chunk.square, Math.min(base, chunk.low), chunk.high);
      if (magnification > 0 || chunk.address.level > 0) this.touch(chunk);
      return { chunk, magnification };
    };
    const samplePixels = ({ chunk: { square }, magnification }: Selection["visible"][number]): number =>
      (magnification * square.side) / chunkCells / (base < Infinity && !isOnMap(square) ? backdropCoarseness : 1);
    const open = roots.flatMap((address) => this.get(address) ?? []).map(look);
    const settled: Selection["visible"] = [];
    const unseen: Selection["unseen"] = [];
    let wanted: Address | undefined;
    let budget = quality.mostChunks;

    for (;;) {
      const next = open.sort((a, b) => samplePixels(a) - samplePixels(b)).pop();
      if (!next) break;
      const { address, low, high, square, rough } = next.chunk;
      if (rough && next.magnification > 0) wanted ??= address;
      // The ground under a walker places the camera, so it is split whole, whatever the camera sees.
      const isUnderfoot = viewpoint.standsOn(square);
      const isCoarse = isUnderfoot || (samplePixels(next) > quality.samplePixels && budget > 0);
      const splits = !rough && isCoarse && address.level < this.deepestLevel;
      // A finer chunk may reach a little past the heights that its parent saw.
      const margin = square.side * 0.02;
      const inSight = (child: Address): boolean =>
        isUnderfoot || viewpoint.magnification(squareOf(child), Math.min(base, low - margin), high + margin) > 0;
      const children = splits ? childrenOf(address).filter(inSight) : [];
      const loaded = children.flatMap((child) => this.get(child) ?? []).map(look);
      if (!isUnderfoot) budget -= children.length;
      wanted ??= children.find((child) => !this.get(child));
      if (splits && loaded.length === children.length) {
        open.push(...loaded);
        childrenOf(address).forEach((child, quarter) => {
          if (!children.some((each) => keyOf(each) === keyOf(child))) unseen.push({ chunk: next.chunk, quarter });
        });
      } else (next.magnification > 0 ? settled : unseen).push(next);
    }
    return { visible: settled.sort((a, b) => b.magnification - a.magnification), unseen, wanted };
  }

  /** Gives up a chunk without freeing it. */
  take(address: Address): Chunk | undefined {
    const chunk = this.get(address);
    this.chunks.delete(keyOf(address));
    return chunk;
  }

  /** Frees the chunks that have gone unused for longest. */
  trim(most: number): void {
    for (const [key, chunk] of this.chunks) {
      if (this.chunks.size <= most) return;
      chunk.dispose();
      this.chunks.delete(key);
    }
  }

  private touch(chunk: Chunk): void {
    const key = keyOf(chunk.address);
    this.chunks.delete(key);
    this.chunks.set(key, chunk);
  }
}
