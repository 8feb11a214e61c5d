import { css, html, nothing, type PropertyDeclarations } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Point } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { glyph } from "../../controls/glyph.ts";
import { arrows } from "../common/gestures.ts";
import type { Ground, Pixel } from "../common/ground.ts";
import { clamp } from "../common/numbers.ts";
import { keepDrag } from "../common/touch.ts";
import { pathOn } from "./guide-line.ts";
import { dragHandle, keyPixels, placedAt } from "./handle-drag.ts";
import { handleStyles } from "./handle-styles.ts";
import { type Axes, type Placement, placeOn, scaledBy, scaledToward, turnedTo, turnedToward } from "./placement.ts";
import { pixelSizeAt, roundedPlace } from "./point-edits.ts";
import { overlayStyles, ViewOverlay } from "./view-overlay.ts";

/** What the handles ask of their owner. */
export interface PlaceEditing {
  change(placement: Placement, dragging: boolean): void;
  /** Takes back the drag under way. */
  giveUp(): void;
  choose(item: string): void;
  /** Deletes the chosen one. */
  remove(): void;
}

/** One that is not chosen has only the handle that moves it. */
export interface ShownPlace {
  item: string;
  name: string;
  placement: Placement;
  isChosen: boolean;
}

interface Handle {
  label: string;
  /** Where it stands, in shares of the width and the length from the centre. */
  on: Point;
  icon?: unknown;
  toward(placement: Placement, place: Point, pixelSize: number): Placement;
  /** For an arrow key that points this way, times 5 with Shift. */
  stepped(placement: Placement, [x, y]: Point, pixelSize: number): Placement;
}

function sizer(label: string, axes: Axes, icon?: unknown): Handle {
  return {
    label,
    on: [axes[0] / 2, axes[1] / 2],
    icon,
    toward: (placement, place) => scaledToward(placement, axes, place),
    stepped: (placement, [x, y]) => scaledBy(placement, axes, 1.04 ** (x - y)),
  };
}

const handles: Handle[] = [
  {
    label: "Move",
    on: [0, 0],
    icon: glyph("M8 2v12M2 8h12M6.3 3.7 8 2l1.7 1.7M6.3 12.3 8 14l1.7-1.7M3.7 6.3 2 8l1.7 1.7M12.3 6.3 14 8l-1.7 1.7"),
    toward: (placement, place, pixelSize) => ({ ...placement, at: roundedPlace(place, pixelSize) }),
    stepped: (placement, [x, y], pixelSize) => {
      const [[u, v], step] = [placement.at, keyPixels * pixelSize];
      return { ...placement, at: roundedPlace([u + x * step, v + y * step], pixelSize) };
    },
  },
  {
    label: "Turn",
    on: [0, -0.5],
    icon: glyph("M12.8 9.5A5 5 0 1 1 12 5M12.5 2v3.3H9.2"),
    toward: turnedToward,
    stepped: (placement, [x, y]) => turnedTo(placement, placement.rotation + 3 * (x - y)),
  },
  sizer("Size", [1, 1], glyph("m3.5 3.5 9 9M3.5 7.5v-4h4M12.5 8.5v4h-4")),
  sizer("Widen", [1, 0]),
  sizer("Lengthen", [0, 1]),
];

/** Enough for the border to follow the 3D ground. */
const piecesPerSide = 16;
const edgePixels = 14;

/** Takes a move in pixels to a place on the plane of the border. Undefined if that is not seen from above. */
function slideOn(ground: Ground, placement: Placement): ((dx: number, dy: number) => Point) | undefined {
  const spanOf = (across: number, along: number): Pixel | undefined => {
    const [from, to] = [-0.5, 0.5].map((share) => ground.toPixel(placeOn(placement, [share * across, share * along])));
    return from && to && { x: to.x - from.x, y: to.y - from.y };
  };
  const [a, b] = [spanOf(1, 0), spanOf(0, 1)];
  const area = a && b ? a.x * b.y - a.y * b.x : 0;
  if (!a || !b || area <= 0.1 * Math.hypot(a.x, a.y) * Math.hypot(b.x, b.y)) return undefined;
  return (dx, dy) => placeOn(placement, [(dx * b.y - dy * b.x) / area, (dy * a.x - dx * a.y) / area]);
}

/** The border of a placed layer on a view, with handles that move, turn and size it. */
export class PlaceHandles extends ViewOverlay {
  static override styles = [
    overlayStyles,
    handleStyles,
    css`
      .handle > svg { width: 14px; height: 14px; stroke: #1d2327; stroke-width: 1.6; }
      .handle:not(.move) { cursor: grab; }
      .pictured { z-index: 1; }
      .pictured::before { width: 20px; height: 20px; }
      .pictured:hover::before { scale: 1.1; }
      .move::before { background: var(--mark); }
      .other { z-index: 0; opacity: 0.75; }
      .other::before { width: 16px; height: 16px; background: #fff; }
      .other > svg { width: 11px; height: 11px; }
      .side::before { width: 8px; height: 8px; border-radius: 2px; }
    `,
  ];
  static override properties: PropertyDeclarations = {
    places: { attribute: false },
    editing: { attribute: false },
  };
  declare places: ShownPlace[];
  declare editing: PlaceEditing;

  protected override render(): unknown {
    const ground = this.view.ground();
    if (!ground) return nothing;
    const chosen = this.places.find(({ isChosen }) => isChosen);
    const d = chosen ? pathOn(ground, this.border(chosen.placement)) : "";
    const handlesOf = (place: ShownPlace): unknown =>
      handles.slice(0, place.isChosen ? undefined : 1).map((handle) => this.renderHandle(ground, place, handle));
    return html`<svg aria-hidden="true"><path class="edge" d=${d} /><path class="line" d=${d} /></svg>
      <div @touchmove=${keepDrag}>${repeat(this.places, ({ item }) => item, handlesOf)}</div>`;
  }

  private border(placement: Placement): Point[] {
    const shares = Array.from({ length: piecesPerSide + 1 }, (_, piece) => piece / piecesPerSide - 0.5);
    const sides: ((t: number) => Point)[] = [(t) => [t, -0.5], (t) => [0.5, t], (t) => [-t, 0.5], (t) => [-0.5, -t]];
    return sides.flatMap((side) => shares.map((t) => placeOn(placement, side(t))));
  }

  private renderHandle(ground: Ground, place: ShownPlace, handle: Handle): unknown {
    const { label, icon } = handle;
    const { name, placement, isChosen } = place;
    const pixel = ground.toPixel(placeOn(placement, handle.on));
    // Those of the chosen place wait at the edge while they are out of sight.
    const shown = pixel && {
      x: clamp(pixel.x, edgePixels, this.clientWidth - edgePixels),
      y: clamp(pixel.y, edgePixels, this.clientHeight - edgePixels),
    };
    const isHidden = !isChosen && (shown?.x !== pixel?.x || shown?.y !== pixel?.y);
    return html`<button type="button" class="handle ${label.toLowerCase()} ${icon ? "pictured" : "side"} ${isChosen ? "" : "other"}"
      style=${placedAt(isHidden ? undefined : shown)} title="${label} ${name}" aria-label="${label} ${name}" aria-description="Use the arrow keys."
      @pointerdown=${(event: PointerEvent) => pixel && this.drag(event, ground, place, handle, pixel)}
      @click=${() => this.editing.choose(place.item)}
      @keydown=${(event: KeyboardEvent) => this.press(event, ground, place, handle)}>${icon}</button>`;
  }

  private drag(
    press: PointerEvent,
    ground: Ground,
    { item, placement }: ShownPlace,
    handle: Handle,
    from: Pixel,
  ): void {
    const { editing, view } = this;
    editing.choose(item);
    const pixelSize = pixelSizeAt(ground, placement.at);
    // In 3D the middle may be a summit, and a pointer that slipped off it would aim far behind.
    const slide = handle.label === "Move" ? slideOn(ground, placement) : undefined;
    dragHandle(view, press, {
      moved: (dx, dy) => {
        const place = slide?.(dx, dy) ?? view.ground()?.toMap({ x: from.x + dx, y: from.y + dy });
        return place && handle.toward(placement, place, pixelSize);
      },
      change: (changed, dragging) => editing.change(changed, dragging),
      giveUp: () => editing.giveUp(),
    });
  }

  private press(event: KeyboardEvent, ground: Ground, { item, placement }: ShownPlace, handle: Handle): void {
    const arrow = arrows[event.key];
    const deletes = ["Delete", "Backspace"].includes(event.key) && !event.repeat;
    if (!(arrow || deletes) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { editing } = this;
    editing.choose(item);
    if (!arrow) {
      editing.remove();
      // The handle goes, or comes to stand for the next landform.
      this.view.shadowRoot?.querySelector("canvas")?.focus();
      return;
    }
    const steps = event.shiftKey ? 5 : 1;
    const stepped = handle.stepped(placement, [arrow[0] * steps, arrow[1] * steps], pixelSizeAt(ground, placement.at));
    // As a drag that ends at once, so that a run of key presses is one undo step.
    editing.change(stepped, true);
    editing.change(stepped, false);
  }
}

define("esker-place-handles", PlaceHandles);
