import { css, html } from "lit";
import { arrows } from "../common/gestures.ts";
import { radiansPerDegree } from "../common/numbers.ts";
import { followDrag, keepDrag, mayScroll } from "../common/touch.ts";
import type { Sun } from "./orbit.ts";

export const sunDialStyles = css`
  button.sun { position: absolute; right: 8px; top: 8px; width: 46px; height: 46px; border-radius: 50%; touch-action: none; }
  :host([embedded]) button.sun { touch-action: pan-y; }
  .sun svg { pointer-events: none; width: 100%; height: 100%; stroke: rgb(255 255 255 / 0.3); stroke-width: 1; }
  .sun .disc { fill: #ffd36b; stroke: none; }
  @media (hover: hover) { :host([embedded]:not(:hover, :focus-within)) .sun { opacity: 0; } }
  @container (max-width: 180px) { :host([embedded]) button.sun { display: none; } }
  @media print { button.sun { display: none; } }
`;

/** Of the horizon, in a dial 46 wide. */
const radius = 17;

/** The sky from above, turned so that up is where the camera looks. The sun is dragged, or moved by arrow keys. */
export function sunDial(sun: Sun, cameraAzimuth: number, move: (sun: Sun) => void): unknown {
  const heading = cameraAzimuth + 180;
  const angle = (sun.azimuth - heading) * radiansPerDegree;
  const reach = (1 - sun.elevation / 90) * radius;

  const place = (dial: HTMLElement, event: MouseEvent): void => {
    const box = dial.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
    const azimuth = Math.round(heading + Math.atan2(x, -y) / radiansPerDegree);
    move({ azimuth, elevation: Math.max(4, Math.round(90 - (Math.hypot(x, y) / radius) * 90)) });
  };
  const press = (event: PointerEvent): void => {
    const dial = event.currentTarget as HTMLElement;
    dial.setPointerCapture(event.pointerId);
    if (!mayScroll(event)) place(dial, event);
    followDrag(event, (drag) => place(dial, drag));
  };
  const tap = (event: MouseEvent): void => {
    // A click by a key has no position.
    if (event.detail > 0) place(event.currentTarget as HTMLElement, event);
  };
  const step = (event: KeyboardEvent): void => {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    move({ azimuth: sun.azimuth + arrow[0] * 10, elevation: sun.elevation - arrow[1] * 4 });
  };
  const label = `Sun at ${Math.round(sun.azimuth)}°, ${Math.round(sun.elevation)}° high. Drag it, or use the arrow keys.`;
  return html`<button type="button" class="sun" part="sun" aria-label=${label} title=${label}
    @pointerdown=${press} @click=${tap} @touchmove=${keepDrag} @keydown=${step}>
    <svg viewBox="-23 -23 46 46" aria-hidden="true">
      <circle r=${radius} /><path d="M-2 0h4M0-2v4" />
      <circle class="disc" r="4.5" cx=${Math.sin(angle) * reach} cy=${-Math.cos(angle) * reach} />
    </svg>
  </button>`;
}
