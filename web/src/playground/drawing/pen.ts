import { html, nothing, type PropertyDeclarations } from "lit";
import type { Point } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { arrows } from "../../views/common/gestures.ts";
import { type Pixel, pixelOf } from "../../views/common/ground.ts";
import { listenForGivingUp } from "../../views/shapes/give-up.ts";
import { circleAround, pathOn } from "../../views/shapes/guide-line.ts";
import { pixelSizeAt } from "../../views/shapes/point-edits.ts";
import { clickPixels, isOnPicture, overlayStyles, ViewOverlay } from "../../views/shapes/view-overlay.ts";

/** Where a pointer has been on the map. A click leaves one place. */
export interface Trail {
  places: Point[];
  /** In map widths. */
  pixelSize: number;
}

export interface Tracing {
  /** Undefined when the stroke is given up. */
  trace(trail: Trail | undefined): void;
  finish(trail: Trail): void;
  endLine(): void;
  removeLatest(): void;
}

/** A pointer that reports more often than this has a fresh position for every frame, and would flood the page. */
const leastReportMilliseconds = 6;

/** While it is in a view, a plain drag there draws. Two fingers, the other button and the wheel still move the view. */
export class Pen extends ViewOverlay {
  static override styles = overlayStyles;
  static override properties: PropertyDeclarations = { tracing: { attribute: false }, radius: { attribute: false } };
  declare tracing: Tracing;
  /** Of a brush, in map widths. */
  declare radius?: number;
  /** A press in the sky has no trail until it reaches the ground. */
  private stroke?: { pointerId: number; start: Pixel; listening: AbortController; trail?: Trail };
  private hover?: Point;
  /** Whether a pointer drew last, and not the keyboard. */
  private followsPointer = false;
  private reportedAt = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    const { view, whileConnected } = this;
    view.drawing = true;
    view.addEventListener("pointerdown", (event) => this.press(event), whileConnected);
    view.addEventListener("pointermove", (event) => this.move(event), whileConnected);
    view.addEventListener("pointerrawupdate", (event) => this.moveEarly(event as PointerEvent), whileConnected);
    view.addEventListener("pointerup", (event) => this.release(event), whileConnected);
    view.addEventListener("pointercancel", () => this.giveUp(), whileConnected);
    view.addEventListener("pointerleave", () => this.showAt(undefined), whileConnected);
    view.addEventListener("focusout", () => (this.followsPointer = false), whileConnected);
    view.addEventListener("keydown", (event) => this.key(event), whileConnected);
  }

  override disconnectedCallback(): void {
    this.giveUp();
    this.view.drawing = false;
    super.disconnectedCallback();
  }

  protected override render(): unknown {
    const { radius, hover, stroke } = this;
    const ground = this.view.ground();
    const places = radius === undefined ? stroke?.trail?.places : hover && circleAround(hover, radius);
    if (!ground || !places) return nothing;
    const d = pathOn(ground, places);
    return html`<svg aria-hidden="true"><path class="edge" d=${d} /><path class="line" d=${d} /></svg>`;
  }

  private trailAt(pixel: Pixel): Trail | undefined {
    const ground = this.view.ground();
    const place = ground?.toMap(pixel);
    return ground && place && { places: [place], pixelSize: pixelSizeAt(ground, place) };
  }

  private press(event: PointerEvent): void {
    // A second finger makes it a pinch.
    this.giveUp();
    if (!isOnPicture(event) || !event.isPrimary || event.button !== 0 || event.shiftKey) return;
    const start = pixelOf(this, event);
    this.view.holdGround(true);
    this.stroke = { pointerId: event.pointerId, start, listening: new AbortController(), trail: this.trailAt(start) };
    listenForGivingUp(this.stroke.listening.signal, () => this.giveUp());
  }

  /** A `pointermove` waits for the next frame, by when the picture could be done. */
  private moveEarly(event: PointerEvent): void {
    if (this.stroke && event.timeStamp - this.reportedAt >= leastReportMilliseconds) this.move(event);
    this.reportedAt = event.timeStamp;
  }

  private move(event: PointerEvent): void {
    const { stroke } = this;
    const pixel = pixelOf(this, event);
    const place = this.view.ground()?.toMap(pixel);
    this.showAt(place);
    if (!place || stroke?.pointerId !== event.pointerId) return;
    const isNear = Math.hypot(pixel.x - stroke.start.x, pixel.y - stroke.start.y) < clickPixels;
    const { trail } = stroke;
    const isTraced = trail?.places.at(-1)?.every((position, axis) => position === place[axis]);
    if (isTraced || (isNear && trail?.places.length === 1)) return;
    stroke.trail = trail ? { ...trail, places: [...trail.places, place] } : this.trailAt(pixel);
    this.tracing.trace(stroke.trail);
  }

  private release({ pointerId }: PointerEvent): void {
    const { stroke } = this;
    if (stroke?.pointerId !== pointerId) return;
    this.lift();
    this.followsPointer = true;
    if (stroke.trail) this.tracing.finish(stroke.trail);
  }

  /** Enter is a click in the middle of the view, which the arrow keys move. After a pointer, it ends the line. */
  private key(event: KeyboardEvent): void {
    if (this.stroke || !isOnPicture(event)) return;
    if (arrows[event.key]) this.followsPointer = false;
    else if (event.key === "Backspace" || event.key === "Delete") this.tracing.removeLatest();
    else if (event.key === "Enter" && this.followsPointer) this.tracing.endLine();
    else if (event.key === "Enter") {
      const trail = this.trailAt({ x: this.clientWidth / 2, y: this.clientHeight / 2 });
      if (trail) this.tracing.finish(trail);
    }
  }

  private giveUp(): void {
    if (!this.stroke) return;
    this.lift();
    this.tracing.trace(undefined);
  }

  private lift(): void {
    this.stroke?.listening.abort();
    this.stroke = undefined;
    this.view.holdGround(false);
    this.requestUpdate();
  }

  private showAt(place: Point | undefined): void {
    this.hover = place;
    this.requestUpdate();
  }
}

define("esker-pen", Pen);
