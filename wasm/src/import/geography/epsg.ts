// What GeoTIFF's codes stand for. The facts are from version 10.076 of the EPSG Dataset, which IOGP owns.
import type { CoordinateSystem } from "../types.ts";
import { foot } from "./units.ts";

/** Metres, by a unit's code. */
export const lengthUnits: Record<number, number> = {
  1025: 0.001,
  1033: 0.01,
  9001: 1,
  9002: foot,
  9003: 1200 / 3937,
  9005: foot,
  9014: 6 * foot,
  9036: 1000,
  9095: foot,
  9096: 3 * foot,
};

/** Degrees, by a unit's code. */
export const angleUnits: Record<number, number> = { 9101: 180 / Math.PI, 9103: 1 / 60, 9104: 1 / 3600, 9105: 0.9 };

/** Single codes and runs, of which "/2" takes every second. The world's feet differ by 1 part in 100,000 at most. */
const projectedInFeet = `
  2136 2155 2159-2160 2194 2204 2222-2289 2314 2867-2930 2964-2968 2992 2994 3080 3089 3091 3102 3359-3365/2 3404
  3407 3417-3438 3441-3446 3451-3459 3479-3487/2 3490-3512/2 3515-3553/2 3560-3570 3582-3590/2 3593 3598 3600 3605
  3608-3636/2 3640-3664/2 3668-3676/2 3677 3679-3680 3682-3683 3686-3692/2 3696-3700/2 3728-3739 3753-3760 3991-3992
  4217 4399-4413 4418-4433 4438-4439 4455-4457 5588-5589 5623-5625 5646 5654-5655 6128-6129 6141 6200-6202 6391
  6405-6413/2 6416-6438/2 6441-6479/2 6484-6496/2 6499-6507/2 6510 6515-6565/2 6568-6578/2 6582-6590/2 6593-6609/2
  6612-6618/2 6625-6627 6633 6785-6863/2 6868 6880 6885 6887 6923 6925 6966 6997 7057-7070 7119-7128 7132
  7258-7370/2 7587-7645 8035-8036 8065-8068 8091 8093 8096-8172/2 8177 8180 8182 8185 8189 8193 8197 8200-8210/2
  8213 8216 8220 8224 8226 8312-8348/2 8380-8384/2 8387 8518-8529 8531 8533-8536 8538-8540 9748-9749 20050 24100
  26729-26760 26766-26787 26791-26799 26801-26803 26811-26813 26847-26870 29872 32001-32003 32005-32031 32033-32058
  32064-32067 32074-32077 32099 32164-32167 32664-32667`;

const projectedUnits: [metres: number, codes: string][] = [
  [foot, projectedInFeet],
  [3 * foot, "5472 24370-24374 24382 27291-27292"],
  [0.66 * foot, "2066 3139-3140 30200"],
  [66 * foot, "3167 24571 29871"],
  [1000, "22300"],
];

const verticalUnits: [metres: number, codes: string][] = [
  [foot, "5702 5754 6130-6132 6360 8050 8052 8228"],
  [-foot, "5614 6358-6359 8051 8053 8897"],
  [-1, "5336 5612 5706 5715 5734 5739 5789 5831 5861-5867 5873 6357 7976 8358 8378 9287-9288 9672"],
];

const trueAt = (latitude: number): number => Math.cos((latitude * Math.PI) / 180);

const cylinders: [shape: Omit<CoordinateSystem, "unit">, codes: string][] = [
  [{ kind: "mercator" }, "3349 3395 3752 3785 3832 3857"],
  [{ kind: "mercator", scale: 0.997, falseNorthing: 900_000 }, "2934 3000-3002 5329-5331 21100 25700"],
  [{ kind: "mercator", scale: trueAt(42) }, "3388"],
  [{ kind: "mercator", scale: trueAt(41) }, "3994"],
  [{ kind: "mercator", scale: trueAt(2), falseNorthing: 10_000_000 }, "5641"],
  [{ kind: "equidistant" }, "3786 4087-4088 32662-32663"],
  [{ kind: "equalArea", scale: trueAt(30) }, "3410 3975 6933"],
];

function lookUp<Value>(table: [Value, string][], code: number): Value | undefined {
  const holdsCode = (run: string): boolean => {
    const [first = 0, last = first, step = 1] = run.split(/[-/]/).map(Number);
    return code >= first && code <= last && (code - first) % step === 0;
  };
  return table.find(([, codes]) => codes.trim().split(/\s+/).some(holdsCode))?.[0];
}

/** These give nothing for the usual case: metres, upward, on a plane. */
export const projectedUnitOf = (code: number): number | undefined => lookUp(projectedUnits, code);
export const verticalUnitOf = (code: number): number | undefined => lookUp(verticalUnits, code);
export const cylinderOf = (code: number): Omit<CoordinateSystem, "unit"> | undefined => lookUp(cylinders, code);
