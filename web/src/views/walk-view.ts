import { type CSSResultGroup, css, html, type PropertyDeclarations } from "lit";
import type { View } from "../../../wasm/src/entries/document.ts";
import type { JobOptions } from "../../../wasm/src/entries/engine.ts";
import type { Pass } from "./common/refiner.ts";
import { defineView, type Gestures } from "./common/view-element.ts";
import { eyeHeightOf, type Mode } from "./terrain/orbit.ts";
import { TerrainView } from "./terrain-view.ts";
import { findOutlook } from "./walk/outlook.ts";
import { type Intent, Steering, stickStyles } from "./walk/steering.ts";
import { type Surroundings, surroundingsOf } from "./walk/surroundings.ts";
import { orbitOfWalker, shortenedWalker, stepped, type Walker, walkerOf } from "./walk/walker.ts";

/** In eye heights a second. A true walking pace would take an hour to cross a map. */
const pace = 4;
const degreesPerSecond = 80;
/** A drag down the whole view turns the gaze this far, so that the land about follows the pointer. */
const degreesPerView = 65;
const outlooksRemembered = 8;

/** The endless world from eye level. */
export class WalkView extends TerrainView {
  static override styles: CSSResultGroup = [
    TerrainView.styles,
    stickStyles,
    css`
      .tools { display: none; }
      .hint { left: 104px; bottom: 42px; max-width: calc(100% - 112px); }
      @media (hover: none), print { .hint { display: none; } }
      :host([embedded]:not(:hover, :focus-within)) .fly { visibility: hidden; }
    `,
  ];
  static override properties: PropertyDeclarations = { near: { attribute: false }, hasWalked: { state: true } };
  /** Where to start if the document has no walker. Default: what its pan or its camera is aimed at. */
  declare near?: Surroundings;
  declare private hasWalked?: boolean;

  /** Absent while a place is being looked for. */
  private walker?: Walker;
  private search?: Surroundings;
  private outlooks: Walker[] = [];
  private readonly steering = new Steering(this.canvas, (intent, seconds) => this.advance(intent, seconds));

  protected override readonly gestures: Gestures = {
    drag: (dx, dy, secondary) => {
      const [across, down] = [dx / Math.max(1, this.box.height), dy / Math.max(1, this.box.height)];
      if (secondary) this.advance({ right: -across, ahead: down, turn: 0, tilt: 0 }, 10);
      else this.advance({ right: 0, ahead: 0, turn: -across, tilt: down }, degreesPerView / degreesPerSecond);
    },
    zoom: (factor) => this.advance({ right: 0, ahead: Math.log(factor), turn: 0, tilt: 0 }, 6),
    key: (event) => this.steering.press(event),
  };

  override async picture(width: number, height: number, options?: JobOptions): Promise<Blob> {
    if (!this.walker) await this.finished();
    return super.picture(width, height, options);
  }

  /** Takes a key that was pressed elsewhere, and the focus with it, if it is one that steers. */
  offerKey(event: KeyboardEvent): void {
    if (!this.steering.press(event)) return;
    event.preventDefault();
    this.focus({ preventScroll: true });
  }

  protected override wantedMode(): Mode {
    return "walk";
  }

  protected override absorbCamera(): boolean {
    const moved = this.viewChanged("walker");
    if (moved) this.take(this.doc?.view?.walker);
    return moved;
  }

  protected override resetCamera(): void {
    this.take(this.doc?.view?.walker);
    if (this.walker) this.walkTo(this.walker);
    else this.refresh("move");
  }

  protected override goHome(): void {
    this.outlooks = [];
    this.lookFor(surroundingsOf());
  }

  protected override label(): string {
    return "Terrain from the ground. W, A, S and D walk, arrow keys walk and turn, Page Up and Down tilt, Shift runs.";
  }

  protected override rest(): void {
    this.steering.stop();
    super.rest();
  }

  protected override overlay(): unknown {
    if (this.withoutWebGl) return super.overlay();
    return html`${super.overlay()}${this.steering.renderStick()}
      <div class="chip hint" ?hidden=${this.embedded || this.hasWalked}>W, A, S and D walk. Drag to look around.</div>
      <button type="button" class="fly" title="Go to another place with a view" @click=${this.goOn}>Next view</button>`;
  }

  protected override async preview(pass: Pass, untilEdit: AbortSignal): Promise<void> {
    if (!this.walker) await this.arrive(pass);
    await super.preview(pass, untilEdit);
  }

  private async arrive(pass: Pass): Promise<void> {
    const { input, search } = this;
    const near = search ?? this.near ?? surroundingsOf(this.doc?.view);
    // A place chosen without the slow filters might turn out to be in a lake.
    const found = shortenedWalker(await findOutlook(input, near, this.outlooks, { signal: pass.signal }));
    pass.signal.throwIfAborted();
    // Something else was asked for meanwhile.
    if (this.walker) return;
    if (search !== this.search) return this.arrive(pass);
    this.outlooks = [found, ...this.outlooks].slice(0, outlooksRemembered);
    this.place(found);
    // In a page, only what the reader does is a change.
    if (search || !this.embedded) this.announce({ walker: found });
  }

  /** Goes where the document says. Without a place in it, one is looked for. */
  private take(given: View["walker"]): void {
    this.search = this.walker = undefined;
    this.outlooks = [];
    if (given) this.place(walkerOf(given));
  }

  private goOn(): void {
    if (!this.walker) return;
    const { u, v } = this.walker;
    const isOnMap = Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) < 0.6;
    this.outlooks.unshift(this.walker);
    this.lookFor(isOnMap ? surroundingsOf() : { u, v, reach: 0.4 });
    this.focus({ preventScroll: true });
  }

  private lookFor(near: Surroundings): void {
    this.search = near;
    this.walker = undefined;
    this.refresh("move");
  }

  private advance({ right, ahead, turn, tilt }: Intent, seconds: number): void {
    const { walker, doc } = this;
    if (!walker || !doc || !(right || ahead || turn || tilt)) return;
    if (right || ahead) this.hasWalked = true;
    const [stride, degrees] = [pace * eyeHeightOf(doc.world.size) * seconds, degreesPerSecond * seconds];
    const turned = {
      ...walker,
      azimuth: walker.azimuth + turn * degrees,
      elevation: walker.elevation + tilt * degrees,
    };
    this.walkTo(walkerOf(stepped(turned, right * stride, ahead * stride)));
  }

  private walkTo(walker: Walker): void {
    this.place(walker);
    this.announce({ walker: shortenedWalker(walker) });
    this.moved();
  }

  private place(walker: Walker): void {
    this.walker = walker;
    this.orbit = orbitOfWalker(walker);
    this.requestUpdate();
  }
}

defineView("esker-walk-view", WalkView);

declare global {
  interface HTMLElementTagNameMap {
    "esker-walk-view": WalkView;
  }
}
