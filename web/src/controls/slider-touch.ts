import { isSideways, mayScroll } from "../views/common/touch.ts";

interface Hold {
  slider: HTMLInputElement;
  press: PointerEvent;
  value: string;
  /** Where the finger would have put the slider. */
  wanted?: string;
  stoppedScroll?: boolean;
}

/**
 * A native slider jumps to a finger as soon as it lands, even if it then scrolls. This holds the sliders inside a host
 * where they are until the finger goes sideways, or turns out to be a tap.
 */
export function holdSlidersWhileScrolling(host: HTMLElement): void {
  let held: Hold | undefined;
  const holdBack = (event: Event): void => {
    if (event.target !== held?.slider) return;
    event.stopPropagation();
    if (event.type === "input") held.wanted = held.slider.value;
    held.slider.value = held.value;
  };
  const release = ({ slider, wanted }: Hold, types: string[]): void => {
    held = undefined;
    if (wanted === undefined) return;
    slider.value = wanted;
    for (const type of types) slider.dispatchEvent(new Event(type, { bubbles: true }));
  };

  host.addEventListener("pointerdown", (press) => {
    const [slider] = press.composedPath();
    held = undefined;
    if (!(slider instanceof HTMLInputElement) || slider.type !== "range" || !mayScroll(press)) return;
    held = { slider, press, value: slider.value };
    // `change` does not leave the shadow root.
    for (const type of ["input", "change"]) slider.getRootNode().addEventListener(type, holdBack, true);
  });
  // A touch that catches a gliding page cannot be cancelled, and is no tap.
  host.addEventListener("touchstart", ({ cancelable }) => held && Object.assign(held, { stoppedScroll: !cancelable }), {
    passive: false,
  });
  host.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (held && isSideways(clientX - held.press.clientX, clientY - held.press.clientY)) release(held, ["input"]);
  });
  host.addEventListener("pointerup", () => {
    if (held && !held.stoppedScroll) release(held, ["input", "change"]);
  });
  for (const type of ["touchend", "touchcancel"]) {
    host.addEventListener(type, () => {
      // The slider's last `change` follows this event.
      const ended = held;
      setTimeout(() => {
        if (held === ended) held = undefined;
      });
    });
  }
}
