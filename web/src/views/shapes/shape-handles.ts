import { html, nothing, type PropertyDeclarations, type PropertyValues, svg } from "lit";
import type { Point, Shape } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { arrows } from "../common/gestures.ts";
import type { Ground, Pixel } from "../common/ground.ts";
import { keepDrag } from "../common/touch.ts";
import { circleAround, pathOn, placeOf, spansOf } from "./guide-line.ts";
import { dragHandle, keyPixels, placedAt } from "./handle-drag.ts";
import { handleStyles } from "./handle-styles.ts";
import {
  type Points,
  pixelSizeAt,
  roundedPlace,
  type Scale,
  scaleOf,
  withPlace,
  withPointAfter,
  withScale,
} from "./point-edits.ts";
import { overlayStyles, ViewOverlay } from "./view-overlay.ts";

export interface ShownShape {
  name: string;
  shape: Shape;
  /** Without handles it is a faint line, which a click chooses. */
  hasHandles: boolean;
  /** Whether a solid line would hide what it draws. */
  isThin?: boolean;
  /** Whether the points' height scales do anything. */
  hasHeight?: boolean;
  /** What the points' width scales multiply, in map widths. */
  width?: number;
}

/** What the handles ask of their owner. */
export interface ShapeEditing {
  change(name: string, points: Points, dragging: boolean): void;
  /** Takes back the drag under way. Without this, it is a change to the points that the drag began with. */
  giveUp?(name: string): void;
  /** A click on a line, or on one of its points. */
  choose?(name: string, index?: number): void;
  /** A press and release on a point, with no drag between. */
  tap?(name: string, index: number): void;
  remove?(name: string, index: number): void;
}

/** A scale's handle stands this many pixels from its point, and `stalkPerScale` more for each 100%. */
const stalkPixels = 22;
const stalkPerScale = 36;
/** A shorter span has no room for the handle that adds a point. */
const shortestSplitPixels = 56;

/** Shapes' lines on a view, with handles that move their points. */
export class ShapeHandles extends ViewOverlay {
  static override styles = [overlayStyles, handleStyles];
  static override properties: PropertyDeclarations = {
    shapes: { attribute: false },
    editing: { attribute: false },
    chosenPoint: { attribute: false },
    simple: { type: Boolean, reflect: true },
  };
  declare shapes: ShownShape[];
  declare editing: ShapeEditing;
  /** The point that has handles for its height and width. */
  declare chosenPoint?: number;
  /** For a page's readers: points only move, and a vertical swipe over one scrolls. */
  declare simple?: boolean;
  private hadFocus = false;

  protected override render(): unknown {
    const ground = this.view.ground();
    this.hadFocus = this.shadowRoot?.activeElement?.matches(".point") ?? false;
    if (!ground) return nothing;
    return html`<svg aria-hidden="true">${this.shapes.map((shown) => this.renderLine(ground, shown))}</svg>
      <div @touchmove=${keepDrag}>${this.shapes.map((shown) => (shown.hasHandles ? this.renderHandles(ground, shown) : nothing))}</div>`;
  }

  /** The keyboard stays with the chosen point as points come and go. */
  protected override updated(changed: PropertyValues): void {
    if (!this.hadFocus || !changed.has("chosenPoint")) return;
    this.renderRoot.querySelector<HTMLElement>(".chosen")?.focus({ preventScroll: true });
  }

  private renderLine(ground: Ground, { name, shape, hasHandles, isThin, width }: ShownShape): unknown {
    const d = pathOn(ground, shape.points.length > 1 ? spansOf(shape).flat() : [placeOf(shape.points[0])]);
    const line = svg`<g class=${isThin ? "dotted" : ""}><path class="edge" d=${d} /><path class="line" d=${d} /></g>`;
    if (!hasHandles) {
      return svg`<g class="faint">${line}<path class="pick" data-shape=${name} d=${d} @click=${() => this.editing.choose?.(name)} /></g>`;
    }
    const point = shape.points[this.chosenPoint ?? -1];
    const ring = point && width && circleAround(placeOf(point), (width / 2) * scaleOf(point, "width"));
    return [line, ring ? svg`<path class="line ring" d=${pathOn(ground, ring)} />` : nothing];
  }

  private renderHandles(ground: Ground, shown: ShownShape): unknown {
    const { name, shape } = shown;
    const pixels = shape.points.map((point) => ground.toPixel(placeOf(point)));
    const points = pixels.map((pixel, index) => {
      const press = (event: PointerEvent): void =>
        this.dragPoint(event, name, shape.points, index, () => this.editing.tap?.(name, index));
      // A finger's tap also focuses the handle that it has just made, which is no choice of that.
      const focus = ({ target }: Event): void => {
        if ((target as Element).matches(":focus-visible")) this.editing.choose?.(name, index);
      };
      return html`<button type="button" class="handle point ${index === this.chosenPoint ? "chosen" : ""}"
        style=${placedAt(pixel)} aria-label="Point ${index + 1} of ${name}" aria-description="Arrow keys move it."
        @pointerdown=${press} @focus=${focus}
        @keydown=${(event: KeyboardEvent) => this.pressOnPoint(event, ground, shown, index)}></button>`;
    });
    if (this.simple) return points;
    const splits = spansOf(shape).map((span, index) => {
      const [from, to] = [pixels[index], pixels[(index + 1) % pixels.length]];
      if (!from || !to || Math.hypot(from.x - to.x, from.y - to.y) < shortestSplitPixels) return nothing;
      const middle = placeOf(span[span.length >> 1]);
      const press = (event: PointerEvent): void => {
        const grown = withPointAfter(shape, index, pixelSizeAt(ground, middle));
        this.dragPoint(event, name, grown, index + 1, () => this.editing.change(name, grown, false));
      };
      return html`<div class="handle between" title="Add a point" style=${placedAt(ground.toPixel(middle))}
        @pointerdown=${press}></div>`;
    });
    return html`${splits}${points}${shown.hasHeight ? this.renderScale(shown, pixels, "height") : nothing}
      ${shown.width ? this.renderScale(shown, pixels, "width") : nothing}`;
  }

  private renderScale({ name, shape: { points } }: ShownShape, pixels: (Pixel | undefined)[], scale: Scale): unknown {
    const index = this.chosenPoint ?? -1;
    const from = pixels[index];
    if (!from) return nothing;
    const value = scaleOf(points[index], scale);
    // The width's stalk leans toward the middle of the view, where there is room.
    const [dx, dy] = scale === "height" ? [0, -1] : [from.x > this.clientWidth - 120 ? -1 : 1, 0];
    const length = stalkPixels + stalkPerScale * Math.min(value, 4);
    const to = { x: from.x + dx * length, y: Math.max(from.y + dy * length, Math.min(from.y - 12, 30)) };
    const scaled = (by: number): Points => withScale(points, index, scale, Math.round((value + by) * 20) / 20);
    const press = (event: PointerEvent): void =>
      this.drag(event, name, (x, y) => scaled((x * dx + y * dy) / stalkPerScale));
    const key = (event: KeyboardEvent): void => {
      const [x, y] = arrows[event.key] ?? [];
      if (x === undefined || y === undefined) return;
      event.preventDefault();
      this.nudge(name, scaled((x - y) * 0.05));
    };
    const [label, percent] = [scale === "height" ? "Height" : "Width", Math.round(value * 100)];
    const d = `M${from.x + dx * 6} ${from.y + dy * 6}L${to.x} ${to.y}`;
    return html`<svg aria-hidden="true"><path class="edge" d=${d} /><path class="line stalk" d=${d} /></svg>
      <div class="handle scale ${scale}" style=${placedAt(to)} role="slider" tabindex="0" aria-label="${label} at this point"
        aria-valuemin="0" aria-valuemax="10000" aria-valuenow=${percent} aria-valuetext="${percent}%"
        @pointerdown=${press} @keydown=${key}><span>${label} ${percent}%</span></div>`;
  }

  private dragPoint(press: PointerEvent, name: string, points: Points, index: number, onTap: () => void): void {
    const ground = this.view.ground();
    const start = placeOf(points[index]);
    const from = ground?.toPixel(start);
    if (!ground || !from || press.button !== 0) return;
    const pixelSize = pixelSizeAt(ground, start);
    const moved = (dx: number, dy: number): Points | undefined => {
      const place = this.view.ground()?.toMap({ x: from.x + dx, y: from.y + dy });
      return place && withPlace(points, index, roundedPlace(place, pixelSize));
    };
    this.drag(press, name, moved, onTap);
    this.editing.choose?.(name, index);
  }

  /** `moved` gives the points for a pointer that has come so many pixels from the press. */
  private drag(
    press: PointerEvent,
    name: string,
    moved: (dx: number, dy: number) => Points | undefined,
    onTap?: () => void,
  ): void {
    const { editing } = this;
    const before = this.shapes.find((shown) => shown.name === name)?.shape.points ?? [];
    dragHandle(this.view, press, {
      moved,
      change: (points, dragging) => editing.change(name, points, dragging),
      giveUp: (hasMoved) => {
        if (editing.giveUp) editing.giveUp(name);
        else if (hasMoved) editing.change(name, before, false);
      },
      tap: onTap,
    });
  }

  private pressOnPoint(event: KeyboardEvent, ground: Ground, shown: ShownShape, index: number): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { name, shape } = shown;
    const place = placeOf(shape.points[index]);
    const pixelSize = pixelSizeAt(ground, place);
    const arrow = arrows[event.key];
    const scaleKey = this.simple ? undefined : scaleKeys[event.key];
    if (arrow) {
      const step = pixelSize * keyPixels * (event.shiftKey ? 5 : 1);
      const to: Point = [place[0] + arrow[0] * step, place[1] + arrow[1] * step];
      this.nudge(name, withPlace(shape.points, index, roundedPlace(to, pixelSize)));
    } else if (scaleKey) {
      const [scale, by] = scaleKey;
      this.nudge(name, withScale(shape.points, index, scale, scaleOf(shape.points[index], scale) + by));
    } else if (!this.simple && ["Insert", "+", "="].includes(event.key)) {
      this.editing.change(name, withPointAfter(shape, index, pixelSize), false);
      this.editing.choose?.(name, index + 1);
    } else if (this.editing.remove && ["Delete", "Backspace"].includes(event.key)) this.editing.remove(name, index);
    else return;
    event.preventDefault();
  }

  /** As a drag that ends at once, so that a run of key presses is one undo step. */
  private nudge(name: string, points: Points): void {
    this.editing.change(name, points, true);
    this.editing.change(name, points, false);
  }
}

const scaleKeys: Record<string, [Scale, number] | undefined> = {
  PageUp: ["height", 0.1],
  PageDown: ["height", -0.1],
  "]": ["width", 0.1],
  "[": ["width", -0.1],
};

define("esker-shape-handles", ShapeHandles);
