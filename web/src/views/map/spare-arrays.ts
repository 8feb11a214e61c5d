const mostKept = 4;

/** The memory of pictures that are done with. The pages of a fresh array cost more time than filling them does. */
export class SpareArrays {
  private buffers: ArrayBufferLike[] = [];

  /** It holds old data. */
  take(samples: number): Float32Array | undefined {
    this.buffers = this.buffers.filter(({ byteLength }) => byteLength >= 4 * samples);
    const buffer = this.buffers.pop();
    return buffer && new Float32Array(buffer, 0, samples);
  }

  /** The giver must not touch the array again. */
  give({ buffer }: ArrayBufferView): void {
    this.buffers = [...this.buffers.slice(1 - mostKept), buffer];
  }

  clear(): void {
    this.buffers = [];
  }
}
