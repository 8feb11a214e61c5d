import { type CSSResultGroup, css, html, nothing, type PropertyDeclarations } from "lit";
import type { JobOptions } from "../../../wasm/src/entries/engine.ts";
import { viewDefaults } from "../../../wasm/src/entries/view-defaults.ts";
import { sameJson } from "./common/documents.ts";
import type { Ground } from "./common/ground.ts";
import { legendStyles, paletteKey } from "./common/legend.ts";
import type { Painter, Pass } from "./common/refiner.ts";
import { type Change, defineView, type Gestures, ViewElement } from "./common/view-element.ts";
import { viewStyles } from "./common/view-styles.ts";
import { Motion } from "./terrain/motion.ts";
import { type Mode, type Orbit, orbitOf, shortened, sunOf, travelled } from "./terrain/orbit.ts";
import { type Scene, scenePanel, scenePanelStyles } from "./terrain/scene-panel.ts";
import { sunDial, sunDialStyles } from "./terrain/sun-dial.ts";
import type { TerrainPainter } from "./terrain/terrain-painter.ts";
import type { Content, Relief, Shot } from "./terrain/world.ts";
import { drawThumbnail } from "./thumbnail.ts";
import { boardCells, cellsPerMap, noTilesMessage } from "./tiles/cell-pool.ts";

const degreesPerPixel = 0.3;
/** In distances to the target, a second. */
const flightSpeed = 0.22;
/** How long water goes on moving after the last change. It slows down through the last second. */
const settlingSeconds = 3;
/** A camera any higher would show none of the horizon. */
const horizonElevation = 13;
const steering: Record<string, [ahead: number, turn: number] | undefined> = {
  w: [1, 0],
  s: [-1, 0],
  a: [0, -1],
  d: [0, 1],
};

/** The terrain in 3D: the map as a block, the endless world, or the tile world. */
export class TerrainView extends ViewElement {
  static override styles: CSSResultGroup = [
    viewStyles,
    legendStyles,
    sunDialStyles,
    scenePanelStyles,
    css`.fly { position: absolute; left: 8px; top: 8px; width: auto; padding: 0 12px; font: inherit; }`,
  ];
  static override properties: PropertyDeclarations = {
    explore: { type: Boolean },
    tiles: { type: Boolean },
    gathers: { type: Boolean },
    withoutWebGl: { state: true },
  };
  declare explore: boolean;
  declare tiles: boolean;
  /** Gathers light at rest even on a slow machine. */
  declare gathers?: boolean;
  declare protected withoutWebGl: boolean;

  private mode?: Mode;
  protected orbit = orbitOf("block");
  private sun = sunOf();
  private mist = 0;
  private air = true;
  private backdrop = false;
  private water: Shot["water"] = {};
  private content?: Content;
  private terrain?: TerrainPainter;
  /** Set through a gesture. Or else the camera would back away from a rising ridge, and take the pointer's aim along. */
  private framing?: Relief;
  /** What `ground` was made of when `ground-move` was last fired. Moving water paints without changing it. */
  private groundParts: unknown[] = [];
  /** Set when the view went to rest with its water moving, so that it needs its world back on waking. */
  private waterWaits = false;
  /** For how many more seconds the water moves. */
  private unsettled = settlingSeconds;
  private gathering?: Promise<void>;

  private readonly motion = new Motion({
    active: () => this.active,
    canRipple: () => !!this.terrain?.hasWater && this.terrain.fluent && this.water.speed !== 0 && this.unsettled > 0,
    ripple: (seconds) => {
      this.redraw(seconds * Math.min(1, this.unsettled) * (this.water.speed ?? viewDefaults.water.speed.usual));
      this.unsettled -= seconds;
    },
    settle: () => this.refresh("move"),
    fly: (seconds) => this.goTo(travelled(this.orbit, 0, seconds * flightSpeed * this.orbit.distance)),
  });

  protected readonly painter: Painter = {
    isQuick: () => false,
    preview: (pass, untilEdit) => this.preview(pass, untilEdit),
    refine: async (pass, untilEdit) => {
      if (this.withoutWebGl) await this.drawFlat(pass);
      return this.withoutWebGl || !this.terrain ? { draft: false } : this.terrain.refine(pass, untilEdit);
    },
    simulate: async (options) => this.terrain?.simulate(options),
  };

  protected readonly gestures: Gestures = {
    drag: (dx: number, dy: number, secondary: boolean): void => {
      const { orbit } = this;
      if (secondary === (this.mode === "explore")) {
        const [azimuth, elevation] = [orbit.azimuth + dx * degreesPerPixel, orbit.elevation + dy * degreesPerPixel];
        this.goTo({ ...orbit, azimuth, elevation });
        return;
      }
      const span = this.mode === "tiles" && this.doc ? boardCells / cellsPerMap(this.doc) : 1;
      const mapsPerPixel = (orbit.distance * span * 0.7) / Math.max(1, this.box.height);
      this.goTo(travelled(orbit, -dx * mapsPerPixel, dy * mapsPerPixel * 1.6));
    },
    zoom: (factor: number): void => this.goTo({ ...this.orbit, distance: this.orbit.distance / factor }),
    key: ({ key }: KeyboardEvent): boolean => {
      const { orbit } = this;
      const steer = steering[key.toLowerCase()];
      if (this.mode !== "explore" || (!steer && key !== " ")) return false;
      if (!steer) this.toggleFlight();
      else
        this.goTo(travelled({ ...orbit, azimuth: orbit.azimuth + steer[1] * 4 }, 0, steer[0] * orbit.distance * 0.06));
      return true;
    },
  };

  constructor() {
    super();
    this.explore = false;
    this.tiles = false;
    this.withoutWebGl = false;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.motion.watch(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.motion.unwatch();
  }

  override snapshot(): Promise<Blob> {
    this.setFlying(false);
    return super.snapshot();
  }

  /** The present viewpoint as a PNG of up to 4,096 pixels a side, with ground to match and gathered light. */
  async picture(width: number, height: number, options: JobOptions = {}): Promise<Blob> {
    await this.updateComplete;
    if (this.lacksTiles) throw new Error(noTilesMessage);
    if (!this.content) throw new Error("The view has no terrain to draw.");
    return (await this.loadPainter()).picture({ width, height }, options);
  }

  resetView(): void {
    this.sun = sunOf(this.doc?.view?.sun);
    this.resetCamera();
  }

  override ground(): Ground | undefined {
    return this.terrain?.ground(this.box);
  }

  override holdGround(isHeld: boolean): void {
    const before = this.framing;
    this.framing = isHeld ? this.terrain?.relief : undefined;
    if (before && before !== this.terrain?.relief) this.moved();
  }

  protected override async finished(): Promise<void> {
    await super.finished();
    // Moving water would put off the gathering.
    if (this.motion.ripples) {
      this.unsettled = 0;
      this.refresh("move");
      await super.finished();
    }
    await this.gathering;
  }

  protected goHome(): void {
    this.goTo({});
  }

  protected absorb(): Change {
    const view = this.doc?.view ?? {};
    const mode = this.wantedMode();
    const [aimed, lit] = [this.absorbCamera(mode), this.viewChanged("sun")];
    const stirred = !sameJson(view.water ?? {}, this.water);
    if (lit) this.sun = sunOf(view.sun);
    const misted = this.viewChanged("mist") || this.air !== (view.air ?? true);
    if (misted) this.mist = view.mist ?? 0;
    this.air = view.air ?? true;
    if (this.viewChanged("backdrop")) this.backdrop = view.backdrop ?? false;
    if (aimed || stirred) this.unsettled = settlingSeconds;
    if (mode !== "explore") this.setFlying(false);
    this.mode = mode;
    this.water = view.water ?? {};
    if (!this.engine || !this.doc) return undefined;

    const { input, content } = this;
    const drape = (mode !== "tiles" && view.drape) || undefined;
    const flooded = !drape && this.water.visible !== false;
    const backdrop = mode === "block" && this.backdrop;
    const before = [content?.mode, content?.drape, content?.flooded, content?.backdrop];
    if (content?.input === input && sameJson(before, [mode, drape, flooded, backdrop])) {
      const wakes = this.waterWaits && this.active;
      if (wakes) this.waterWaits = false;
      return aimed || lit || misted || stirred || wakes ? "move" : undefined;
    }
    this.content = { input, mode, drape, flooded, backdrop };
    this.unsettled = settlingSeconds;
    return "edit";
  }

  protected wantedMode(): Mode {
    return this.tiles ? "tiles" : this.explore ? "explore" : "block";
  }

  /** Says whether the document has moved the camera. */
  protected absorbCamera(mode: Mode): boolean {
    const aimed = this.viewChanged("camera");
    if (aimed || !this.mode) this.orbit = orbitOf(mode, this.doc?.view?.camera);
    else if (mode !== this.mode) {
      this.orbit = orbitOf(mode, { azimuth: this.orbit.azimuth });
      this.announce({ camera: shortened(this.orbit) });
    }
    return aimed;
  }

  protected resetCamera(): void {
    this.goTo(this.doc?.view?.camera);
  }

  protected label(): string {
    const keys =
      this.mode === "explore" ? "move, with Shift they turn, Space flies" : "turn it, with Shift they move it";
    return `Terrain in 3D. Arrow keys ${keys}, plus and minus zoom.`;
  }

  protected rest(): void {
    this.waterWaits ||= this.motion.ripples;
    this.setFlying(false);
    this.terrain?.rest();
  }

  protected overlay(): unknown {
    if (this.lacksTiles) return html`<p class="chip message">${noTilesMessage}</p>`;
    if (this.withoutWebGl) {
      return html`<p class="chip message">3D needs WebGL 2, which this browser does not offer. This is the map from above.</p>`;
    }
    const palette = this.terrain?.palette;
    const metresPerUnit = this.content?.drape === "height" ? this.doc?.world.height : undefined;
    const key = palette ? paletteKey(palette, metresPerUnit) : nothing;
    const scene = { sun: this.sun, mist: this.mist, backdrop: this.mode === "block" ? this.backdrop : undefined };
    return html`${sunDial(this.sun, this.orbit.azimuth, (sun) => this.changeScene({ sun: sunOf(sun) }))}
      ${this.embedded ? nothing : scenePanel(scene, (change) => this.changeScene(change))}
      ${key === nothing ? nothing : html`<div class="chip legend" part="legend">${key}</div>`}
      ${
        this.mode === "explore"
          ? html`<button type="button" class="fly" @click=${this.toggleFlight}>${this.motion.flying ? "Stop" : "Fly"}</button>`
          : nothing
      }`;
  }

  private get lacksTiles(): boolean {
    return this.mode === "tiles" && !!this.doc && !this.doc.tiles?.entries.length;
  }

  protected async preview(pass: Pass, untilEdit: AbortSignal): Promise<void> {
    if (this.lacksTiles) {
      this.terrain?.rest();
      this.surface().clearRect(0, 0, this.canvas.width, this.canvas.height);
    }
    if (this.lacksTiles || this.withoutWebGl) return;
    const terrain = await this.loadPainter();
    const { NoWebGlError } = await import("./terrain/terrain-painter.ts");
    pass.signal.throwIfAborted();
    try {
      await terrain.preview(pass, untilEdit);
      this.requestUpdate();
    } catch (error) {
      if (!(error instanceof NoWebGlError)) throw error;
      this.withoutWebGl = true;
      terrain.rest();
    }
  }

  private async loadPainter(): Promise<TerrainPainter> {
    const { TerrainPainter } = await import("./terrain/terrain-painter.ts");
    this.terrain ??= new TerrainPainter({
      content: () => this.content as Content,
      shot: () => ({
        orbit: this.orbit,
        sun: this.sun,
        mist: this.mist,
        air: this.air,
        water: this.water,
        size: this.pixelSize,
        framing: this.framing,
      }),
      surface: () => this.surface(),
      painted: (width, height, final) => {
        this.fire("view-paint", { width, height, final });
        this.reportGround();
        if (final) this.cameToRest();
      },
    });
    return this.terrain;
  }

  private reportGround(): void {
    const parts = [this.framing ?? this.terrain?.relief, this.orbit, this.box];
    if (parts.some((part, index) => part !== this.groundParts[index])) this.dispatchEvent(new Event("ground-move"));
    this.groundParts = parts;
  }

  private async drawFlat({ signal }: Pass): Promise<void> {
    const picture = Object.assign(document.createElement("canvas"), this.box);
    await drawThumbnail(this.input.engine, this.input.doc, "map", picture, signal, false);
    this.surface(picture).drawImage(picture, 0, 0);
  }

  private goTo(orbit: Partial<Orbit> | undefined): void {
    this.orbit = orbitOf(this.mode ?? "block", orbit);
    this.announce({ camera: shortened(this.orbit) });
    this.moved();
  }

  private changeScene(change: Partial<Scene>): void {
    Object.assign(this, change);
    this.announce(change);
    if (change.backdrop) this.goTo({ ...this.orbit, elevation: Math.min(this.orbit.elevation, horizonElevation) });
    else this.moved();
  }

  /** Once the water has stopped, a finished picture is sharpened. */
  private cameToRest(): void {
    this.motion.wake();
    if (this.motion.ripples || this.motion.flying) return;
    this.gathering = this.terrain?.gather(this.gathers === true).then(
      (isGathered) => void (isGathered && this.fire("view-gathered", {})),
      // Cancelled, or out of reach on this machine. Either way there is a whole picture on show.
      () => undefined,
    );
  }

  /** Draws at once, whatever is still loading. */
  protected moved(): void {
    this.unsettled = settlingSeconds;
    this.redraw(0);
    this.refresh("move");
    this.requestUpdate();
  }

  private redraw(seconds: number): void {
    // A frame that fails here fails again for the refiner, which reports it.
    this.terrain?.redraw(seconds).catch(() => undefined);
  }

  private toggleFlight(): void {
    this.setFlying(!this.motion.flying);
  }

  private setFlying(flying: boolean): void {
    if (flying === this.motion.flying) return;
    this.motion.flying = flying;
    this.motion.wake();
    this.requestUpdate();
  }
}

defineView("esker-terrain-view", TerrainView);

declare global {
  interface HTMLElementTagNameMap {
    "esker-terrain-view": TerrainView;
  }
}
