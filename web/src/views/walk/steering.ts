import { css, html } from "lit";
import { ref } from "lit/directives/ref.js";

/** What the walker is asked to do, as shares of the usual speeds. */
export interface Intent {
  right: number;
  ahead: number;
  turn: number;
  tilt: number;
}

/** By the keys' places, so that any keyboard has the same cross under the left hand. */
const keys: Record<string, Partial<Intent> | undefined> = {
  KeyW: { ahead: 1 },
  KeyS: { ahead: -1 },
  KeyA: { right: -1 },
  KeyD: { right: 1 },
  ArrowUp: { ahead: 1 },
  ArrowDown: { ahead: -1 },
  ArrowLeft: { turn: -1 },
  ArrowRight: { turn: 1 },
  PageUp: { tilt: 1 },
  PageDown: { tilt: -1 },
};
const runningPace = 5;
/** Even the shortest press of a key counts for this long. */
const tapSeconds = 0.05;
/** How far the stick's knob goes, in CSS pixels. Pushed on beyond that, it runs. */
const stickReach = 26;

export const stickStyles = css`
  .stick {
    position: absolute;
    left: 12px;
    bottom: 12px;
    display: grid;
    place-items: center;
    width: 84px;
    height: 84px;
    border-radius: 50%;
    background: rgb(18 23 29 / 0.45);
    color: #f4f6f8;
    cursor: pointer;
    touch-action: none;
  }
  .stick > * { grid-area: 1 / 1; pointer-events: none; }
  .stick svg { width: 100%; height: 100%; opacity: 0.75; stroke-linejoin: round; }
  .stick div { width: 32px; height: 32px; border-radius: 50%; background: rgb(244 246 248 / 0.85); }
  .legend { bottom: 104px; }
  :host([embedded]:not(:hover, :focus-within)) .stick { visibility: hidden; }
  @media print { .stick { display: none; } }
`;

/** Turns held keys and an on-screen stick into steps, one a frame. Its clock stops when they are let go. */
export class Steering {
  private readonly held = new Set<string>();
  private isRunning = false;
  private stick?: { x: number; y: number };
  private knob?: HTMLElement;
  private isTicking = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly advance: (intent: Intent, seconds: number) => void,
  ) {
    element.addEventListener("keydown", (event) => {
      this.isRunning = event.shiftKey;
      // With ⌘ down, a Mac never reports that the other keys came up.
      if (event.metaKey) this.stop();
    });
    element.addEventListener("keyup", (event) => {
      this.isRunning = event.shiftKey;
      this.held.delete(event.code);
    });
    element.addEventListener("blur", () => this.held.clear());
  }

  /** Says whether the key steers. */
  press({ code, shiftKey }: KeyboardEvent): boolean {
    if (!keys[code]) return false;
    if (this.held.has(code)) return true;
    this.isRunning = shiftKey;
    this.held.add(code);
    if (this.held.size === 1) this.advance(this.intent, tapSeconds);
    this.tick();
    return true;
  }

  stop(): void {
    this.held.clear();
    this.push(undefined);
  }

  renderStick(): unknown {
    return html`<div class="stick" part="stick" title="Drag to walk, or use W, A, S and D. Shift runs."
      @pointerdown=${this.grip} @pointermove=${this.follow} @lostpointercapture=${this.letGo}>
      <svg viewBox="-42 -42 84 84" aria-hidden="true"><path d="m-4-29 4-4 4 4M-4 29l4 4 4-4M-29-4l-4 4 4 4M29-4l4 4-4 4" /></svg>
      <div ${ref(this.keepKnob)}></div>
    </div>`;
  }

  private readonly keepKnob = (knob?: Element): void => {
    this.knob = knob as HTMLElement | undefined;
  };

  private readonly grip = (event: PointerEvent): void => {
    // The keys must go on working.
    event.preventDefault();
    this.element.focus({ preventScroll: true });
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.follow(event);
  };

  private readonly follow = (event: PointerEvent): void => {
    const pad = event.currentTarget as Element;
    if (!pad.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = pad.getBoundingClientRect();
    const [x, y] = [event.clientX - left - width / 2, event.clientY - top - height / 2];
    this.push({ x: x / stickReach, y: y / stickReach });
  };

  private readonly letGo = (): void => this.push(undefined);

  private push(stick: Steering["stick"]): void {
    this.stick = stick;
    const { x = 0, y = 0 } = stick ?? {};
    const pixels = stickReach / Math.max(1, Math.hypot(x, y));
    this.knob?.style.setProperty("translate", `${x * pixels}px ${y * pixels}px`);
    if (stick) this.tick();
  }

  private get intent(): Intent {
    const sum = (part: keyof Intent): number =>
      Math.sign([...this.held].reduce((total, code) => total + (keys[code]?.[part] ?? 0), 0));
    const { x = 0, y = 0 } = this.stick ?? {};
    const push = Math.hypot(x, y);
    const [right, ahead] = this.stick ? [x, -y] : [sum("right"), sum("ahead")];
    const pace = this.stick ? Math.min(push * push, runningPace) : this.isRunning ? runningPace : 1;
    const scale = pace / (Math.hypot(right, ahead) || 1);
    return { right: right * scale, ahead: ahead * scale, turn: sum("turn"), tilt: sum("tilt") };
  }

  private tick(): void {
    if (this.isTicking) return;
    this.isTicking = true;
    let before: number | undefined;
    const step = (now: number): void => {
      this.isTicking = this.held.size > 0 || this.stick !== undefined;
      if (!this.isTicking) return;
      // A long gap means that the page was hidden, and nothing should leap ahead.
      if (before !== undefined) this.advance(this.intent, Math.min(0.25, (now - before) / 1000));
      before = now;
      requestAnimationFrame(step);
    };
    requestAnimationFrame(step);
  }
}
