import type { Size } from "../../files/bytes.ts";
import { earth, largestValue, usualNoData } from "../heights.ts";
import { type ByteOrder, byteOrders, type SampleType } from "../types.ts";
import { sampleFacts, viewOf } from "./samples.ts";

// A raw file states neither its size nor its type nor its byte order. Terrain is smooth, so a wrong guess at any of
// them shows as roughness. A guess is only taken when the evidence is clear.

const clearlySmoother = 3;
const probes = 4096;
const mostElongated = 16;

export interface Samples {
  type: SampleType;
  count: number;
  read(index: number): number;
}

export function samplesOf(bytes: Uint8Array, type: SampleType, order: ByteOrder): Samples {
  const { bytes: size, read } = sampleFacts[type];
  const view = viewOf(bytes);
  return { type, count: Math.floor(bytes.length / size), read: (i) => read(view, size * i, order === "little") };
}

/** The mean over places spread evenly, but in step with no row length. */
function probed(places: number, measure: (index: number) => number): number {
  const goldenRatio = 0.6180339887;
  let sum = 0;
  for (let probe = 0; probe < Math.min(probes, places); probe++) {
    sum += measure(places <= probes ? probe : Math.floor(((probe * goldenRatio) % 1) * places));
  }
  return sum / Math.max(1, Math.min(probes, places));
}

/** The mean difference between samples `distance` apart, without the marks that floats have for no data. */
function roughness({ type, count, read }: Samples, distance: number): number {
  const most = type.startsWith("float") ? largestValue : Number.POSITIVE_INFINITY;
  return probed(count - distance, (i) => {
    const difference = Math.abs(read(i + distance) - read(i));
    return difference < most ? difference : 0;
  });
}

/** Other data, read as floats, has exponents from all over their range. */
function hasOddFloats({ type, count, read }: Samples): boolean {
  const isOdd = (size: number): boolean =>
    (size > 0 && size < 1e-30) || (size > largestValue && size < (type === "float32" ? 1e30 : 1e300));
  return type.startsWith("float") && probed(count, (i) => Number(isOdd(Math.abs(read(i))))) > 0.1;
}

/** Relative to distant samples, since small numbers are not smooth for being small. NaN for level ground. */
function relativeRoughness(samples: Samples): number {
  if (hasOddFloats(samples)) return Number.POSITIVE_INFINITY;
  const far = [0.13, 0.37, 0.61].map((share) => roughness(samples, Math.floor(samples.count * share)));
  return roughness(samples, 1) / Math.max(...far);
}

function readsAlike(a: Samples, b: Samples): boolean {
  for (let i = 0; i < a.count; i++) if (!Object.is(a.read(i), b.read(i))) return false;
  return true;
}

export function evidentOrder(bytes: Uint8Array, type: SampleType): ByteOrder | undefined {
  const [little, big] = [samplesOf(bytes, type, "little"), samplesOf(bytes, type, "big")];
  if (type.startsWith("float")) return hasOddFloats(little) && !hasOddFloats(big) ? "big" : "little";
  if (readsAlike(little, big)) return "little";
  if (relativeRoughness(little) * clearlySmoother < relativeRoughness(big)) return "little";
  if (relativeRoughness(big) * clearlySmoother < relativeRoughness(little)) return "big";
  return undefined;
}

/** Whether ground passes through zero far more often than through the middle of the unsigned range. */
function looksSigned({ count, read }: Samples): boolean {
  const gentle = 8192;
  let [throughZero, throughMiddle] = [0, 0];
  for (let i = 1; i < count; i++) {
    const [low, high] = [Math.min(read(i - 1), read(i)), Math.max(read(i - 1), read(i))];
    if (low >= 0 || high < 0) continue;
    // White beside black, as in a mask, would pass for -1 beside 0.
    if (high - low < gentle && low !== -1) throughZero++;
    else if (low + 65536 - high < gentle) throughMiddle++;
    else if (usualNoData.includes(low) && high > 0 && high < earth.highest) throughZero++;
  }
  return throughZero > clearlySmoother * throughMiddle;
}

/** The one of `candidates` that suits the bytes clearly better than `usual`, which is then the answer if none does. */
export function evidentType(
  bytes: Uint8Array,
  usual: SampleType,
  candidates: SampleType[],
  order?: ByteOrder,
): SampleType | undefined {
  const scored = candidates.flatMap((type) =>
    (order ? [order] : byteOrders).map((each) => {
      const rough = relativeRoughness(samplesOf(bytes, type, each));
      return { type, order: each, rough: Number.isNaN(rough) ? 1 : rough };
    }),
  );
  scored.sort((a, b) => Math.sign(a.rough - b.rough) || 0);
  const [best] = scored;
  const present = scored.find(({ type }) => type === usual);
  if (!best) return undefined;
  const pairsAreEqual = (): boolean =>
    readsAlike(samplesOf(bytes, "uint16", "little"), samplesOf(bytes, "uint16", "big"));
  // Pairs of bytes are only twice as rough as the bytes are. But bytes that were widened to 16 bits come in equal pairs.
  const lead = best.type === "uint8" && best.rough < 0.5 && !pairsAreEqual() ? 1.3 : clearlySmoother;
  const winner = !present || best.rough * lead < present.rough ? best : present;
  // Floats rise and fall with their bits, so they are just as smooth when read as integers.
  if (winner.type === "int32" && !hasOddFloats(samplesOf(bytes, "float32", winner.order))) return "float32";
  if (sampleFacts[winner.type].bytes !== 2 || (winner === present && usual === "int16")) return winner.type;
  const smoothest = scored.find(({ type }) => sampleFacts[type].bytes === 2) ?? winner;
  return looksSigned(samplesOf(bytes, "int16", smoothest.order)) ? "int16" : "uint16";
}

/** The likeliest first. */
export function likelySizes(samples: Samples): (Size & { rough: number })[] {
  const shapes: (Size & { rough: number })[] = [];
  for (let width = 2; width * width <= samples.count * mostElongated; width++) {
    const height = samples.count / width;
    if (Number.isInteger(height) && height > 1 && height <= width * mostElongated) {
      shapes.push({ width, height, rough: roughness(samples, width) });
    }
  }
  return shapes.sort((a, b) => a.rough - b.rough);
}
