import { styleMap } from "lit/directives/style-map.js";
import { type Pixel, pixelOf } from "../common/ground.ts";
import { followDrag } from "../common/touch.ts";
import type { ViewElement } from "../common/view-element.ts";
import { listenForGivingUp } from "./give-up.ts";

/** How far an arrow key moves a handle. */
export const keyPixels = 4;
const tapPixels = 4;

export interface HandleDrag<Value> {
  /** The value for a pointer that has come so many pixels from the press. */
  moved(dx: number, dy: number): Value | undefined;
  change(value: Value, dragging: boolean): void;
  giveUp(hasMoved: boolean): void;
  /** A press and release, with no drag between. */
  tap?: () => void;
}

/** Follows a press on a handle to its end, while the view's ground holds still. */
export function dragHandle<Value>(view: ViewElement, press: PointerEvent, drag: HandleDrag<Value>): void {
  if (press.button !== 0) return;
  const start = pixelOf(view, press);
  let latest: Value | undefined;
  const underWay = new AbortController();
  listenForGivingUp(underWay.signal, () => {
    underWay.abort();
    drag.giveUp(latest !== undefined);
  });
  view.holdGround(true);
  followDrag(
    press,
    (move) => {
      if (underWay.signal.aborted) return;
      const { x, y } = pixelOf(view, move);
      if (!latest && Math.hypot(x - start.x, y - start.y) < tapPixels) return;
      latest = drag.moved(x - start.x, y - start.y) ?? latest;
      if (latest) drag.change(latest, true);
    },
    (end) => {
      view.holdGround(false);
      if (underWay.signal.aborted) return;
      underWay.abort();
      if (latest) drag.change(latest, false);
      else if (end.type === "pointerup") drag.tap?.();
    },
  );
}

export function placedAt(pixel: Pixel | undefined): unknown {
  return styleMap(pixel ? { left: `${pixel.x}px`, top: `${pixel.y}px` } : { display: "none" });
}
