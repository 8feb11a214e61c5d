/**
 * The types of the typed arrays in results. Since TypeScript 5.7 an array's type names the kind of its buffer. `Blob`
 * and `ImageData` take only `ArrayBuffer`, while a plain `Float32Array` may be shared, and programs store such arrays
 * where they keep results. Leaving the buffer open allows both, and needs no syntax that older compilers lack.
 */

// biome-ignore lint/suspicious/noExplicitAny: no other type is assignable both to and from both kinds of buffer.
type EitherBuffer = any;

export interface Float32Result extends Float32Array {
  readonly buffer: EitherBuffer;
  subarray(begin?: number, end?: number): Float32Result;
}

export interface Uint8Result extends Uint8Array {
  readonly buffer: EitherBuffer;
  subarray(begin?: number, end?: number): Uint8Result;
}

export interface Uint8ClampedResult extends Uint8ClampedArray {
  readonly buffer: EitherBuffer;
  subarray(begin?: number, end?: number): Uint8ClampedResult;
}
