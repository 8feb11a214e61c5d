import { html, nothing, type PropertyDeclarations } from "lit";
import { define } from "../../controls/define.ts";
import { type Pixel, pixelOf } from "../../views/common/ground.ts";
import { circleAround, pathOn } from "../../views/shapes/guide-line.ts";
import { clickPixels, isOnPicture, overlayStyles, ViewOverlay } from "../../views/shapes/view-overlay.ts";

/** A ring on the ground under the pointer. A click, a tap or Enter fires `view-pick`, and a drag still moves the view. */
export class SpotPicker extends ViewOverlay {
  static override styles = overlayStyles;
  static override properties: PropertyDeclarations = { radius: { attribute: false }, pointer: { state: true } };
  /** In map widths. */
  declare radius: number;
  declare private pointer: Pixel | undefined;
  private pressedAt?: Pixel;

  override connectedCallback(): void {
    super.connectedCallback();
    const { view, whileConnected } = this;
    view.addEventListener("pointerdown", (event) => (this.pressedAt = pixelOf(this, event)), whileConnected);
    view.addEventListener("pointermove", (event) => (this.pointer = pixelOf(this, event)), whileConnected);
    view.addEventListener("pointerleave", () => (this.pointer = undefined), whileConnected);
    view.addEventListener("click", (event) => this.clicked(event), whileConnected);
    view.addEventListener("keydown", (event) => this.key(event), whileConnected);
    for (const type of ["focusin", "focusout"]) view.addEventListener(type, () => this.requestUpdate(), whileConnected);
  }

  private get middle(): Pixel {
    return { x: this.clientWidth / 2, y: this.clientHeight / 2 };
  }

  protected override render(): unknown {
    const ground = this.view.ground();
    const pixel = this.pointer ?? (this.view.matches(":focus-within") ? this.middle : undefined);
    const place = pixel && ground?.toMap(pixel);
    if (!ground || !place) return nothing;
    const d = pathOn(ground, circleAround(place, this.radius)) + pathOn(ground, [place]);
    return html`<svg aria-hidden="true"><path class="edge" d=${d} /><path class="line" d=${d} /></svg>`;
  }

  private clicked(event: MouseEvent): void {
    const [from, to] = [this.pressedAt, pixelOf(this, event)];
    if (isOnPicture(event) && from && Math.hypot(to.x - from.x, to.y - from.y) < clickPixels) this.pick(to);
  }

  /** The keys move the view, so they bring the ring to its middle. */
  private key(event: KeyboardEvent): void {
    if (!isOnPicture(event)) return;
    if (event.key === "Enter" && !event.repeat) this.pick(this.pointer ?? this.middle);
    else this.pointer = undefined;
  }

  private pick(pixel: Pixel): void {
    const place = this.view.ground()?.toMap(pixel);
    if (place)
      this.dispatchEvent(new CustomEvent("view-pick", { detail: { u: place[0], v: place[1] }, bubbles: true }));
  }
}

define("esker-spot-picker", SpotPicker);
