import { html, LitElement, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { CanonicalDocument, View } from "../../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../../wasm/src/entries/engine.ts";
import { define } from "../../controls/define.ts";
import { glyph } from "../../controls/glyph.ts";
import { baseStyles } from "../../controls/theme.ts";
import { sameJson } from "../../views/common/documents.ts";
import { titleOf } from "../../widget/captions.ts";
import { defineWidget } from "../../widget/element.ts";
import type { EskerTerrainEvents } from "../../widget/element-types.ts";
import { labelOf } from "../../widget/labels.ts";
import { knobRows } from "../../widget/lists.ts";
import { cameras, knobChoices, type SliderChoice, sliderChoices, startingViews } from "./embed-choices.ts";
import "./embed-output.ts";
import "./embed-sliders.ts";
import { controlsOf, type FigureChoices, listOf } from "./embed-snippet.ts";
import { embedStyles, segmentStyles } from "./embed-styles.ts";

const state = { state: true };
const themes = { "": "As the page", light: "Light", dark: "Dark" };

/** Picks a widget's views, camera, sliders and theme, and previews it. */
export class EmbedDialog extends LitElement {
  static override styles = [baseStyles, segmentStyles, embedStyles];
  static override properties = {
    engine: { attribute: false },
    doc: { attribute: false },
    previewed: state,
    shown: state,
    layers: state,
    figure: state,
  };
  declare engine: Engine;
  declare doc: CanonicalDocument;
  /** What the preview was given. */
  declare private previewed: CanonicalDocument;
  /** What the snippet holds: the document as the preview's camera sees it. The preview's sliders are only for trying. */
  declare private shown: CanonicalDocument;
  declare private layers: string[];
  declare private figure: FigureChoices;
  private choices: SliderChoice[] = [];
  private knobs: SliderChoice[] = [];

  protected override willUpdate(): void {
    if (this.hasUpdated) return;
    this.previewed = this.shown = this.doc;
    this.knobs = knobChoices(this.doc);
    this.choices = [...this.knobs, ...sliderChoices(this.doc)];
    this.layers = [];
    const alt = this.doc.name ? `Terrain: ${this.doc.name}` : "A terrain";
    // Unless they are listed, a figure keeps room for six knobs. Far fewer would leave a gap, and more make the page jump.
    const each = this.knobs.slice(1);
    const first = each.length > 2 && each.length <= knobRows ? this.knobs.slice(0, 1) : each;
    this.figure = { views: [], controls: first.map(({ path }) => ({ path })), alt, theme: "" };
    void this.listLayers();
  }

  protected override firstUpdated(): void {
    this.renderRoot.querySelector("dialog")?.showModal();
  }

  protected override render(): TemplateResult {
    return html`<dialog aria-labelledby="heading" @close=${this.announceClose}>
      <div class="top">
        <div>
          <h2 id="heading">Embed in a page</h2>
          <p class="muted">Readers get a live figure with just the sliders that you choose.</p>
        </div>
        <button class="icon" aria-label="Close" @click=${this.close}>${glyph("M4 4l8 8M12 4l-8 8")}</button>
      </div>
      <div class="columns">
        <div class="choices">${this.renderChoices()}</div>
        <div class="result">${this.renderResult()}</div>
      </div>
    </dialog>`;
  }

  private renderChoices(): TemplateResult {
    const { views, controls, alt } = this.figure;
    const labelled = controls.filter(({ path }) => path !== "knobs");
    const count = labelled.length + (labelled.length < controls.length ? this.knobs.length - 1 : 0);
    const usualLabel = (path: string): string =>
      this.knobs.find((knob) => knob.path === path)?.words ?? labelOf(this.doc, path);
    return html`<div class="pair">${this.renderViewMenu(0, "View")}${this.renderViewMenu(1, "Beside it")}</div>
      <div class="field" ?hidden=${!views.includes("3d")}>
        <div class="title" id="camera">Camera <span>or drag the preview</span></div>
        <div class="segments" role="group" aria-labelledby="camera">
          ${Object.entries(cameras).map(
            ([name, camera]) => html`<button aria-pressed=${sameJson(camera, this.shown.view?.camera)}
              @click=${() => this.aim(camera)}>${name}</button>`,
          )}
        </div>
      </div>
      ${this.renderShapeMenu()}
      <div class="field sliders">
        <div class="title">Sliders <span>${count || "none"} chosen</span></div>
        <esker-embed-sliders .choices=${this.choices} .chosen=${controls.map(({ path }) => path)}
          @sliders-change=${this.chooseSliders}></esker-embed-sliders>
      </div>
      <div class="field" ?hidden=${labelled.length === 0}>
        <div class="title">Labels <span>as readers see them</span></div>
        ${labelled.map(
          ({
            path,
            label = "",
          }) => html`<input type="text" aria-label="Label of ${path}" placeholder=${usualLabel(path)}
            .value=${live(label)} @input=${(event: Event) => this.rename(path, textIn(event))}>`,
        )}
      </div>
      <div class="pair wide-first">
        <label class="field" title="What the figure shows, for readers who cannot see it"><span class="title">Alt text</span>
          <input type="text" .value=${alt} @input=${(event: Event) => this.choose({ alt: textIn(event) })}>
        </label>
        <label class="field"><span class="title">Theme</span>
          <select aria-label="Theme" @change=${(event: Event) => this.choose({ theme: textIn(event) })}>
            ${Object.entries(themes).map(([value, name]) => html`<option value=${value}>${name}</option>`)}
          </select>
        </label>
      </div>`;
  }

  private renderViewMenu(index: number, title: string): TemplateResult {
    const { views } = this.figure;
    const offered = [
      ...(index > 0 ? [""] : []),
      "3d",
      "walk",
      "map",
      ...(this.doc.tiles ? ["tiles"] : []),
      ...this.layers,
    ];
    const choose = (event: Event): void =>
      this.choose({ views: [views[0], views[1]].flatMap((view, at) => (at === index ? textIn(event) : view) || []) });
    return html`<label class="field"><span class="title">${title}</span>
      <select aria-label=${title} @change=${choose}>
        ${offered.map((view) => html`<option value=${view} ?selected=${view === (views[index] ?? "")}>${titleOf(view) || "Nothing"}</option>`)}
      </select>
    </label>`;
  }

  private renderShapeMenu(): unknown {
    const names = Object.keys(this.doc.shapes ?? {});
    if (names.length === 0) return nothing;
    const offered = [[], ...names.map((name) => [name]), ...(names.length > 1 ? [names] : [])];
    const choose = (event: Event): void => this.choose({ handles: offered[Number(textIn(event))] });
    return html`<label class="field"><span class="title">Shape that readers drag</span>
      <select aria-label="Shape that readers drag" @change=${choose}>
        ${offered.map((chosen, index) => html`<option value=${index}>${chosen.length > 1 ? "All of them" : (chosen[0] ?? "None")}</option>`)}
      </select>
    </label>`;
  }

  private renderResult(): unknown {
    const { views, controls, handles, alt, theme } = this.figure;
    if (views.length === 0) return nothing;
    return html`<esker-terrain playground="none" view=${listOf(views)} controls=${controlsOf(controls)} alt=${alt}
        handles=${handles?.length ? listOf(handles) : nothing} theme=${theme || nothing} .doc=${guard([this.previewed], () => this.previewed)} @esker-change=${this.followPreview}></esker-terrain>
      <esker-embed-output .engine=${this.engine} .doc=${this.shown} .figure=${this.figure}></esker-embed-output>`;
  }

  private async listLayers(): Promise<void> {
    // Whatever is wrong, the preview then says.
    const description = await this.engine.describe(this.doc).catch(() => undefined);
    this.layers = description?.layers.map((layer) => layer.name) ?? [];
    this.choose({ views: startingViews(this.doc, this.layers) });
  }

  private choose(changes: Partial<FigureChoices>): void {
    this.figure = { ...this.figure, ...changes };
  }

  private aim(camera: View["camera"]): void {
    const { camera: _, ...view } = this.shown.view ?? {};
    this.previewed = this.shown = { ...this.doc, view: camera ? { ...view, camera } : view };
  }

  private followPreview(event: EskerTerrainEvents["esker-change"]): void {
    event.stopPropagation();
    const { view } = event.detail.doc;
    if (!sameJson(view, this.shown.view)) this.shown = { ...this.doc, view };
  }

  private chooseSliders({ detail }: CustomEvent<{ paths: string[] }>): void {
    const { controls } = this.figure;
    // All of the knobs and one of them would show that one twice, so the later choice wins.
    const isKnob = (path?: string): boolean => this.knobs.some((knob) => knob.path === path);
    const last = detail.paths.at(-1);
    const paths = detail.paths.filter(
      (path) => !isKnob(path) || !isKnob(last) || (path === "knobs") === (last === "knobs"),
    );
    this.choose({
      controls: paths.map((path) => controls.find((control) => control.path === path) ?? { path }),
    });
  }

  private rename(path: string, label: string): void {
    this.choose({
      controls: this.figure.controls.map((control) => (control.path === path ? { path, label } : control)),
    });
  }

  private close(): void {
    this.renderRoot.querySelector("dialog")?.close();
  }

  private announceClose(): void {
    this.dispatchEvent(new CustomEvent("dialog-close", { bubbles: true, composed: true }));
  }
}

function textIn(event: Event): string {
  return (event.target as HTMLInputElement | HTMLSelectElement).value;
}

defineWidget();
define("esker-embed-dialog", EmbedDialog);
