import { type Pixel, pixelOf } from "./ground.ts";
import { isSideways, mayScroll } from "./touch.ts";

/** Positions and distances are CSS pixels, from the element's top left corner. */
export interface GestureTarget {
  /** Whether the wheel belongs to the page unless Ctrl or ⌘ is held. */
  sharesWheel(): boolean;
  /** Whether a plain drag belongs to a drawing tool. One with Shift or another button then takes its place. */
  lendsDrag(): boolean;
  /** `secondary` is a drag with two fingers, with Shift, or with another button. */
  drag(dx: number, dy: number, secondary: boolean): void;
  zoom(factor: number, x: number, y: number): void;
  reset(): void;
  tap?(x: number, y: number): void;
  hover?(x: number, y: number): void;
  /** Gets each key first, and says whether it used it. */
  key?(event: KeyboardEvent): boolean;
}

const tapSlack = 5;
const keyStep = 40;
export const zoomStep = 1.5;
export const arrows: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Turns mouse, touch, wheel and keys on an element into drags, zooms and taps. */
export function listenForGestures(element: HTMLElement, target: GestureTarget): void {
  listenToPointers(element, target);
  element.addEventListener(
    "wheel",
    (event) => {
      if (target.sharesWheel() && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
      const rate = event.ctrlKey && Math.abs(pixels) < 30 ? 0.01 : 0.002;
      const { x, y } = pixelOf(element, event);
      target.zoom(Math.exp(-pixels * rate), x, y);
    },
    { passive: false },
  );
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.key?.(event) || useKey(element, target, event)) event.preventDefault();
  });
}

function useKey(element: HTMLElement, target: GestureTarget, { key, shiftKey }: KeyboardEvent): boolean {
  const [x, y] = [element.clientWidth / 2, element.clientHeight / 2];
  const arrow = arrows[key];
  if (arrow) target.drag(-arrow[0] * keyStep, -arrow[1] * keyStep, shiftKey);
  else if (key === "+" || key === "=") target.zoom(zoomStep, x, y);
  else if (key === "-" || key === "_") target.zoom(1 / zoomStep, x, y);
  else if (key === "0" || key === "Home") target.reset();
  else if (key === "Enter" && target.tap) target.tap(x, y);
  else return false;
  return true;
}

function listenToPointers(element: HTMLElement, target: GestureTarget): void {
  const pointers = new Map<number, Pixel>();
  let dragging = false;
  let sharesSwipes = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(element, event));
    dragging = pointers.size > 1;
    sharesSwipes = mayScroll(event);
  });
  element.addEventListener("pointermove", (event) => {
    const now = pixelOf(element, event);
    const before = pointers.get(event.pointerId);
    if (!before) return target.hover?.(now.x, now.y);
    const [dx, dy] = [now.x - before.x, now.y - before.y];
    dragging ||= sharesSwipes ? isSideways(dx, dy) : Math.hypot(dx, dy) > tapSlack;
    if (!dragging) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    const secondary = event.shiftKey || event.buttons > 1;
    if (!other && target.lendsDrag()) return secondary ? target.drag(dx, dy, false) : undefined;
    if (!other) return target.drag(dx, dy, secondary);
    const gap = (point: Pixel): number => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    target.drag(dx / 2, dy / 2, true);
    target.zoom(gap(now) / gap(before), (now.x + other.x) / 2, (now.y + other.y) / 2);
  });
  element.addEventListener("pointerup", (event) => {
    const point = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (point && !dragging && event.button === 0) target.tap?.(point.x, point.y);
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener("contextmenu", (event) => {
    if (pointers.size > 0 || dragging) event.preventDefault();
  });
}
