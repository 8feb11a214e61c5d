import { backdropReach, type Square } from "../world.ts";
import { type Address, childrenOf, squareOf } from "./chunk.ts";

export const mapRoot: Address = { level: 0, column: 0, row: 0 };

/** The map and then its backdrop, nearest first: squares two maps wide, but for the one that the map is a quarter of. */
export const backdropRoots: Address[] = Array.from({ length: 25 }, (_, i) => ({
  level: -1,
  column: (i % 5) - 2,
  row: Math.floor(i / 5) - 2,
}))
  .flatMap((address) => (address.column === 0 && address.row === 0 ? childrenOf(address) : address))
  .filter((address) => gapOf(squareOf(address)) < backdropReach)
  .sort((a, b) => gapOf(squareOf(a)) - gapOf(squareOf(b)));

/** From the map's centre to the nearest point of a square. */
function gapOf({ u, v, side }: Square): number {
  return Math.hypot(Math.max(u - 0.5, 0.5 - u - side, 0), Math.max(v - 0.5, 0.5 - v - side, 0));
}

export function isOnMap({ u, v }: Square): boolean {
  return Math.floor(u) === 0 && Math.floor(v) === 0;
}

export function covers(square: Square, u: number, v: number): boolean {
  return Math.min(u - square.u, v - square.v) >= 0 && Math.max(u - square.u, v - square.v) <= square.side;
}
