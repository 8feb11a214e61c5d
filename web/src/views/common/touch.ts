/** Tells a finger that means a control from one that is scrolling past it. A vertical swipe only ever scrolls. */

/** By this distance every browser has decided whether it scrolls. Until then, it still reports the finger's moves. */
const sidewaysPixels = 15;
const restingPixels = 5;
const holdMilliseconds = 400;

let isDragging = false;

/** Whether a press may turn out to be a scroll, which it can wherever `touch-action` lets it. */
export function mayScroll(press: PointerEvent): boolean {
  const isDirect = press.pointerType === "touch" || press.pointerType === "pen";
  return isDirect && getComputedStyle(press.composedPath()[0] as Element).touchAction !== "none";
}

export function isSideways(dx: number, dy: number): boolean {
  return Math.abs(dx) > Math.max(sidewaysPixels, Math.abs(dy));
}

/**
 * Passes on a press's moves once it is meant as a drag: at once for a mouse, and for a finger once it has set off
 * sideways or was held still first. The element needs `touch-action: pan-y`, and `keepDrag` on its `touchmove`.
 */
export function followDrag(
  press: PointerEvent,
  onMove: (move: PointerEvent) => void,
  onEnd?: (end: PointerEvent) => void,
): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let isMeant = !mayScroll(press);
  let isResting = true;

  const follow = (move: PointerEvent): void => {
    if (move.pointerId !== press.pointerId) return;
    const [dx, dy] = [move.clientX - press.clientX, move.clientY - press.clientY];
    if (isResting && Math.hypot(dx, dy) > restingPixels) {
      isResting = false;
      isMeant ||= move.timeStamp - press.timeStamp > holdMilliseconds;
    }
    isMeant ||= isSideways(dx, dy);
    isDragging = isMeant;
    if (isMeant) onMove(move);
  };
  const end = (last: PointerEvent): void => {
    if (last.pointerId !== press.pointerId) return;
    isDragging = false;
    listening.abort();
    onEnd?.(last);
  };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}

/** Stops a drag from scrolling. Browsers only wait for a listener that was there before the touch began. */
export function keepDrag(event: TouchEvent): void {
  if (isDragging && event.cancelable) event.preventDefault();
}
