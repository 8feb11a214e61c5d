// The export's WebAssembly, against zlib and against plain formulas.
import { deflateRawSync, inflateRawSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deflatePiece, ZlibStream } from "../../wasm/src/export/kernels/deflate.ts";
import { placed } from "../../wasm/src/export/kernels/module.ts";
import { maskBytes, quantize, shareBytes, widened } from "../../wasm/src/export/kernels/samples.ts";

const runs = { seed: Number(process.env.ESKER_SEED ?? 1), numRuns: Number(process.env.ESKER_RUNS ?? 150) };

function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Stretches of noise, of a few letters, and of repeats from any distance. */
const stretch = fc.record({
  length: fc.oneof(fc.nat(20), fc.integer({ min: 250, max: 270 }), fc.nat(70_000)),
  letters: fc.constantFrom(1, 2, 20, 256),
  distance: fc.oneof(fc.constant(0), fc.nat(4), fc.constantFrom(32_767, 32_768, 32_769, 65_536), fc.nat(40_000)),
});
const data = fc.array(stretch, { maxLength: 6 }).map((stretches) => {
  const random = randomFrom(stretches.length);
  const bytes = new Uint8Array(stretches.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const { length, letters, distance } of stretches) {
    for (const end = at + length; at < end; at++) {
      bytes[at] = distance > 0 && distance <= at ? bytes[at - distance] : 255 - Math.floor(letters * random());
    }
  }
  return bytes;
});

test("zlib reads back any stream of pieces, checksum and all", () => {
  const readsBack = (pieces, repeats) => {
    const stream = new ZlibStream(repeats);
    const packed = pieces.map((piece, index) => stream.push(placed(piece), index === pieces.length - 1));
    return inflateSync(Buffer.concat(packed)).equals(Buffer.concat(pieces));
  };
  fc.assert(fc.property(fc.array(data, { minLength: 1, maxLength: 3 }), fc.constantFrom("any", 1, 2), readsBack), runs);
});

test("a piece of any length fits its room, and its bytes do not depend on what the memory held", () => {
  const random = randomFrom(4);
  const edges = [258, 32_768, 65_535, 2 * 65_535].flatMap((edge) => [edge - 1, edge, edge + 1, edge + 2]);
  for (const length of [...Array(40).keys(), ...edges]) {
    for (const letters of [1, 3, 256]) {
      const bytes = Uint8Array.from({ length }, () => letters * random());
      const [packed, again] = [0, 255].map((stale) => {
        placed(new Uint8Array(3 * length + 256).fill(stale));
        return Buffer.from(deflatePiece(bytes, true));
      });
      expect(inflateRawSync(packed).equals(bytes)).toBe(true);
      expect(packed.length).toBeLessThanOrEqual(length + length / 4096 + 16);
      expect(again.equals(packed)).toBe(true);
    }
  }
});

test("counts that would give codes longer than the format allows still read back", () => {
  const counts = [1, 2];
  while (counts.length < 21) counts.push(counts.at(-1) + counts.at(-2));
  const random = randomFrom(1);
  const shuffled = counts.flatMap((count, letter) => Array.from({ length: count }, () => [random(), letter]));
  const bytes = Uint8Array.from(shuffled.sort(([a], [b]) => a - b).map(([, letter]) => letter));
  expect(inflateSync(new ZlibStream(1).push(placed(bytes), true)).equals(bytes)).toBe(true);
});

test("text shrinks about as with zlib's fastest level, and noise hardly grows", () => {
  const random = randomFrom(2);
  const text = Buffer.from(JSON.stringify(Array.from({ length: 4000 }, () => ({ name: "Pines", x: random() }))));
  expect(deflatePiece(text, true).length).toBeLessThan(1.1 * deflateRawSync(text, { level: 1 }).length);
  const noise = Uint8Array.from({ length: 200_000 }, () => 256 * random());
  const packed = deflatePiece(noise, true);
  expect(packed.length).toBeLessThan(noise.length + 40);
  expect(inflateRawSync(packed).equals(noise)).toBe(true);
});

const value = fc.oneof(fc.float({ min: -0.25, max: 1.25, noNaN: true }), fc.constantFrom(0, 0.5, 1, 1e6, -1e6));
const values = fc.array(value, { minLength: 1, maxLength: 70, size: "max" }).map((list) => Float32Array.from(list));

test("samples, mask bytes and extremes equal their formulas, at any length", () => {
  const agrees = (floats, [min, max]) => {
    const exact = [...floats].map((each) => Math.floor(((each - min) / (max - min)) * 65535 + 0.5));
    expect(quantize(floats, [min, max])).toEqual({
      samples: Uint16Array.from(exact, (sample) => Math.min(Math.max(sample, 0), 65535)),
      clipped: exact.filter((sample) => sample < 0 || sample > 65535).length,
    });
    expect([...maskBytes(floats)]).toEqual([...Uint8ClampedArray.from(floats, (each) => each * 255)]);
    expect(widened([0.5, 0.5], floats).map((end) => end + 0)).toEqual([
      Math.min(0.5, ...floats) + 0,
      Math.max(0.5, ...floats),
    ]);
  };
  fc.assert(fc.property(values, fc.constantFrom([0, 1], [-0.1, 0.7], [0.5, 0.5 + 1e-9]), agrees), runs);
});

test.each([1, 4])("weights become the steps of their rounded running total, in images of %i channels", (channels) => {
  const random = randomFrom(3);
  const [layers, count] = [6, 101];
  const weights = Array.from({ length: layers }, () => new Float32Array(count));
  const expected = Array.from({ length: Math.ceil(layers / channels) }, () => new Uint8Array(count * channels));
  for (let i = 0; i < count; i++) {
    const shares = weights.map((_, layer) => (layer === 2 && i < 50 ? 0 : random()));
    const sum = shares.reduce((a, b) => a + b);
    let total = 0.5;
    for (const [layer, share] of shares.entries()) {
      weights[layer][i] = share / sum;
      const before = Math.floor(total);
      total += 255 * weights[layer][i];
      expected[Math.floor(layer / channels)][i * channels + (layer % channels)] = Math.floor(total) - before;
    }
  }
  expect(shareBytes(weights, channels)).toEqual(expected);
});
