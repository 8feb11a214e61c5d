import { html, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { CanonicalDocument, View } from "../../../wasm/src/entries/document.ts";
import { EskerError, messageOf } from "../../../wasm/src/entries/engine.ts";
import { sameJson, sameTerrain } from "../views/common/documents.ts";
import { acquireEngine } from "../views/shared-engine.ts";
import { readSettings } from "./attributes.ts";
import { hintFor, renderError, renderQuestion, renderToolbar } from "./chrome.ts";
import { DownloadError, downloadedEngine } from "./downloads.ts";
import type { EskerTerrainEvents } from "./element-types.ts";
import { figureSheet } from "./figure-styles.ts";
import { captionPoster, type Frame } from "./frame.ts";
import { renderPane, snapshotOf, viewsIn } from "./panes.ts";
import type { ReaderControl } from "./parameters.ts";
import { PlaygroundLink, playgroundOf } from "./playground-link.ts";
import { panesOf, prepareScene, type Scene } from "./scene.ts";
import { type Source, SourceLoader } from "./source.ts";

/** What the element knows besides its attributes. */
type Given = Pick<Source, "assigned" | "inline"> & { skipsSet: boolean };

const mostUnaskedSeconds = 5;

/** A started widget: it loads the scene, holds the reader's edits, and draws into the frame. */
export class Figure {
  /** With the reader's edits. */
  doc: CanonicalDocument | undefined;

  private readonly lease = acquireEngine();
  private readonly engine = downloadedEngine(this.lease.engine);
  private readonly sources = new SourceLoader(this.engine);
  private readonly link = new PlaygroundLink(() => this.drawPanel());
  private scene: Scene | undefined;
  /** Stands for the load in progress, so that an older one knows that it was overtaken. */
  private loading: object | undefined;
  private failure: unknown;
  private viewFailure: string | undefined;
  private agreedTo: CanonicalDocument | undefined;
  private resting = false;
  private resets = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly frame: Frame,
    private readonly interrupted: (error: DownloadError) => void,
  ) {
    if (!frame.root.adoptedStyleSheets.includes(figureSheet)) frame.root.adoptedStyleSheets.push(figureSheet);
    // `load` reports a failed start, unless a bad attribute has stopped it first.
    this.engine.catch(() => undefined);
  }

  /** Reads the attributes again. Changes made in one go are taken together. */
  load(given: Given): void {
    const loading = {};
    this.loading = loading;
    this.frame.wait.hidden = false;
    this.setState("rendering");
    queueMicrotask(async () => {
      if (this.loading !== loading) return;
      const outcome = await this.prepare(given).then(
        (scene) => ({ scene, failure: undefined }),
        (failure: unknown) => ({ scene: undefined, failure }),
      );
      if (this.loading !== loading) return;
      this.frame.wait.hidden = true;
      if (outcome.failure instanceof DownloadError) return this.interrupted(outcome.failure);
      const keepsEdits = sameJson(outcome.scene?.authored, this.scene?.authored);
      this.doc = (keepsEdits && this.doc !== this.scene?.authored && this.doc) || outcome.scene?.authored;
      this.scene = outcome.scene;
      this.failure = outcome.failure;
      this.loading = undefined;
      this.draw();
    });
  }

  /** Drops the reader's edits, since the document is about to be replaced. */
  forgetDocument(): void {
    this.doc = undefined;
  }

  setResting(resting: boolean): void {
    this.resting = resting;
    this.draw();
  }

  reset(): void {
    // New controls, since a refused value lives only in the control that it was typed into.
    this.resets++;
    if (this.scene && this.doc) this.change(this.scene.authored, {});
  }

  snapshot(): Promise<Blob> {
    return snapshotOf(this.frame.live);
  }

  dispose(): void {
    this.loading = this.scene = this.doc = this.failure = undefined;
    this.sources.stop();
    this.link.stop();
    render(nothing, this.frame.live);
    render(nothing, this.frame.panel);
    this.frame.box.classList.remove("drawn");
    this.frame.wait.hidden = true;
    this.frame.poster.tabIndex = 0;
    this.lease.release();
  }

  private async prepare({ skipsSet, ...given }: Given): Promise<Scene> {
    const settings = readSettings(this.host);
    const [preset, link, src] = ["preset", "link", "src"].map((name) => this.host.getAttribute(name) ?? undefined);
    const loaded = this.sources.load({ ...given, preset, link, src });
    return prepareScene(this.engine, loaded, skipsSet ? { ...settings, set: [] } : settings);
  }

  private get heavy(): boolean {
    return (this.scene?.estimatedSeconds ?? 0) > mostUnaskedSeconds;
  }

  private get asking(): boolean {
    return this.heavy && !sameTerrain(this.agreedTo, this.scene?.authored);
  }

  private get problem(): unknown {
    return this.failure ?? this.viewFailure;
  }

  private agree(agreed: boolean): void {
    this.agreedTo = agreed ? this.scene?.authored : undefined;
    this.draw();
  }

  private edit(control: ReaderControl, wanted: unknown): void {
    if (!this.scene?.parameters || !this.doc) return;
    const [doc, value] = this.scene.parameters.applyEdit(this.doc, control, wanted);
    if (doc !== this.doc) this.change(doc, { path: control.path, value });
  }

  private change(doc: CanonicalDocument, detail: { path?: string; value?: unknown }): void {
    this.doc = doc;
    this.setState("rendering");
    this.draw();
    this.fire("esker-change", { doc, ...detail });
  }

  private readonly reshape = (name: string, points: number[][]): void => {
    const { doc } = this;
    const shape = doc?.shapes?.[name];
    if (!doc || !shape || sameJson(shape.points, points)) return;
    const shapes = { ...doc.shapes, [name]: { ...shape, points } };
    this.change({ ...doc, shapes }, { path: `shapes.${name}.points`, value: points });
  };

  private readonly followCamera = (event: CustomEvent<{ view: View }>): void => {
    event.stopPropagation();
    if (!this.doc) return;
    const view = { ...this.doc.view, ...event.detail.view };
    this.doc = { ...this.doc, view };
    this.draw();
    this.fire("esker-change", { doc: this.doc, path: "view", value: view });
  };

  private readonly followViews = (event: CustomEvent<{ error?: string }>): void => {
    event.stopPropagation();
    this.viewFailure = event.detail.error ?? this.viewFailure;
    void this.settle();
  };

  private draw(): void {
    if (this.loading && !this.doc) return;
    if (this.scene && this.doc) this.link.follow(this.scene.engine, this.doc);
    this.drawStage();
    this.drawPanel();
    void this.settle();
  }

  private drawStage(): void {
    const { scene, doc, problem, asking } = this;
    const overlay = doc && scene?.handles?.(doc, this.reshape);
    const options = scene && {
      engine: scene.engine,
      paused: this.resting,
      legend: scene.settings.legend,
      overlay,
      hasWalkLayer: scene.hasWalkLayer,
    };
    const shown = scene && doc && !asking ? panesOf(scene, doc) : [];
    const panes = options ? shown.map((pane) => renderPane(pane, options)) : [];
    const question = scene && asking ? renderQuestion(scene.estimatedSeconds, () => this.agree(true)) : nothing;
    render(
      html`<div class="panes" ?inert=${problem !== undefined} @view-state=${this.followViews}
          @view-change=${this.followCamera}>${panes}</div>
        ${problem === undefined ? question : renderError(messageOf(problem))}`,
      this.frame.live,
    );
    if (panes.length === 0) this.frame.box.classList.remove("drawn");
    else if (doc === scene?.authored)
      captionPoster(
        this.frame,
        shown.map(({ caption }) => caption),
      );
    this.frame.box.classList.toggle("edited", doc !== scene?.authored);
  }

  private drawPanel(): void {
    const { scene, doc } = this;
    if (!scene || !doc) return void render(nothing, this.frame.panel);
    const controls = scene.controls.map((control) =>
      typeof control === "function"
        ? control(doc, (turned, detail) => this.change(turned, detail))
        : scene.parameters?.renderControl(doc, control, (value) => this.edit(control, value)),
    );
    const stoppable = this.heavy && !this.asking && this.host.dataset.state === "rendering";
    const toolbar = renderToolbar({
      hint: hintFor(scene.settings.views, scene.handles !== undefined),
      address: this.playgroundAddress,
      cancel: stoppable ? () => this.agree(false) : undefined,
      reset: () => this.reset(),
      open: (event) => void this.openPlayground(event),
    });
    render(
      html`<div class="controls" part="controls" ?hidden=${controls.length === 0}>${keyed(this.resets, controls)}</div>${toolbar}`,
      this.frame.panel,
    );
  }

  private get playgroundAddress(): string | undefined {
    const playground = playgroundOf(this.host);
    return playground && this.link.fragment && `${playground}#${this.link.fragment}`;
  }

  private async openPlayground(event: MouseEvent): Promise<void> {
    if (!this.link.stale) return;
    event.preventDefault();
    await this.link.catchUp();
    if (this.playgroundAddress) window.open(this.playgroundAddress, "_blank", "noopener");
  }

  /** Works out the widget's state from its views', once they have taken in their latest properties. */
  private async settle(): Promise<void> {
    await Promise.all(viewsIn(this.frame.live).map((view) => view.updateComplete));
    this.handOverFocus();
    const states = (): (string | undefined)[] => viewsIn(this.frame.live).map((view) => view.dataset.state);
    const drawn = (): boolean => states().length > 0 && states().every((state) => state === "ready");
    if (drawn()) {
      this.frame.box.classList.add("drawn");
      await this.link.catchUp();
    }
    if (this.loading || (!this.scene && this.failure === undefined)) return;
    if (!states().includes("error")) this.viewFailure = undefined;
    this.setState(this.problem !== undefined ? "error" : drawn() ? "ready" : "rendering");
    this.drawStage();
    this.drawPanel();
  }

  /** Once there are views, they take the poster's place among the stops of the Tab key. */
  private handOverFocus(): void {
    const { root, poster, live } = this.frame;
    const view = this.problem === undefined ? viewsIn(live)[0] : undefined;
    if (root.activeElement === poster) view?.focus({ preventScroll: true });
    if (view) poster.removeAttribute("tabindex");
    else poster.tabIndex = 0;
  }

  private setState(state: "rendering" | "ready" | "error"): void {
    this.host.toggleAttribute("data-asking", this.asking);
    if (this.host.dataset.state === state) return;
    this.host.dataset.state = state;
    if (state === "ready" && this.doc) this.fire("esker-render", { doc: this.doc });
    if (state !== "error") return;
    const error = this.failure ?? new EskerError(messageOf(this.viewFailure));
    this.fire("esker-error", { error, message: messageOf(error), path: error instanceof EskerError ? error.path : "" });
  }

  private fire<Type extends keyof EskerTerrainEvents>(type: Type, detail: EskerTerrainEvents[Type]["detail"]): void {
    this.host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
