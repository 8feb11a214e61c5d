import type { View } from "../../../../wasm/src/entries/document.ts";
import { viewDefaults } from "../../../../wasm/src/entries/view-defaults.ts";
import { clamp, rounded } from "./numbers.ts";

interface Size {
  width: number;
  height: number;
}

/** As far out as detail is promised, in map widths. */
export const worldReach = 1e6;
const zoomRange = [1 / 16, 4096] as const;
const { pan } = viewDefaults;

/** Where a flat view looks. At zoom 1 the map just fits the shorter side of the box. */
export class Pan {
  readonly u: number;
  readonly v: number;
  readonly zoom: number;

  constructor({ u = pan.u.usual, v = pan.v.usual, zoom = pan.zoom.usual }: NonNullable<View["pan"]> = {}) {
    this.u = clamp(u, -worldReach, worldReach);
    this.v = clamp(v, -worldReach, worldReach);
    this.zoom = clamp(zoom, ...zoomRange);
  }

  pixelsPerMap({ width, height }: Size): number {
    return Math.max(1, Math.min(width, height)) * this.zoom;
  }

  toMap(size: Size, x: number, y: number): { u: number; v: number } {
    const scale = this.pixelsPerMap(size);
    return { u: this.u + (x - size.width / 2) / scale, v: this.v + (y - size.height / 2) / scale };
  }

  toPixels(size: Size, u: number, v: number): { x: number; y: number } {
    const scale = this.pixelsPerMap(size);
    return { x: (u - this.u) * scale + size.width / 2, y: (v - this.v) * scale + size.height / 2 };
  }

  dragged(size: Size, dx: number, dy: number): Pan {
    const scale = this.pixelsPerMap(size);
    return new Pan({ u: this.u - dx / scale, v: this.v - dy / scale, zoom: this.zoom });
  }

  /** Keeps the ground under (x, y) where it is. */
  zoomed(size: Size, factor: number, x: number, y: number, leastZoom: number = zoomRange[0]): Pan {
    const anchor = this.toMap(size, x, y);
    const zoom = clamp(this.zoom * factor, leastZoom, zoomRange[1]);
    const shrink = this.zoom / zoom;
    return new Pan({ u: anchor.u + (this.u - anchor.u) * shrink, v: anchor.v + (this.v - anchor.v) * shrink, zoom });
  }

  /** With no more digits than a pixel needs, to keep links short. */
  toView(): View {
    const decimals = 4 + Math.max(0, Math.ceil(Math.log10(this.zoom)));
    return { pan: { u: rounded(this.u, decimals), v: rounded(this.v, decimals), zoom: rounded(this.zoom, 4) } };
  }
}
