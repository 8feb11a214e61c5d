import type { Locator, Page } from "playwright-core";

type Offset = [dx: number, dy: number];

/** A real finger, through the DevTools protocol. Its events carry their own times, so a busy machine changes nothing. */
export async function fingerOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  let seconds = 0;
  const send = (type, touchPoints, wait) => {
    seconds = Math.max(seconds + wait, type === "touchStart" ? Date.now() / 1000 : 0);
    return session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: seconds });
  };
  return {
    /** Presses off the centre, where a slider's thumb is unlikely to be, and passes through these offsets. */
    async stroke(target: Locator, offsets: Offset[], { hold = 0, across = 0.7 } = {}) {
      const box = await target.boundingBox();
      const [x, y] = [box.x + box.width * across, box.y + box.height / 2];
      await send("touchStart", [{ x, y }], 0.5);
      seconds += hold;
      for (const [dx, dy] of offsets) await send("touchMove", [{ x: x + dx, y: y + dy }], 0.016);
      // The pause leaves no fling.
      await send("touchEnd", [], 0.2);
    },
  };
}

/** As a thumb does it: slowly at first, and not quite straight. `direction` is -1 for up the screen. */
export function swipe(direction: number): Offset[] {
  return [8, 20, 60].map((distance) => [distance / 5, direction * distance]);
}

export const sideways: Offset[] = [-8, -20, -40].map((distance) => [distance, 2]);
