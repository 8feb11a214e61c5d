import type { Point } from "../../../../wasm/src/entries/document.ts";

/** In CSS pixels from a view's top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

/** How the map lies in a view's picture. */
export interface Ground {
  /** Undefined behind the camera. */
  toPixel(point: Point): Pixel | undefined;
  /** Undefined in the sky. */
  toMap(pixel: Pixel): Point | undefined;
}

export function pixelOf(element: Element, { clientX, clientY }: MouseEvent): Pixel {
  const box = element.getBoundingClientRect();
  return { x: clientX - box.left, y: clientY - box.top };
}
