import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { CanonicalDocument, View } from "../../../../wasm/src/entries/document.ts";
import { type Engine, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { encodeLink } from "../../../../wasm/src/entries/links.ts";
import { define } from "../../controls/define.ts";
import { glyph } from "../../controls/glyph.ts";
import { baseStyles } from "../../controls/theme.ts";
import { publicAddress } from "../../site/address.ts";
import { sameJson } from "../../views/common/documents.ts";
import { defineWidget } from "../../widget/element.ts";
import type { EskerTerrainEvents } from "../../widget/element-types.ts";
import { titleOf } from "../../widget/panes.ts";
import { download, downloadDocument, fileNameOf } from "../files.ts";
import { cameras, type SliderChoice, sliderChoices, startingViews } from "./embed-choices.ts";
import "./embed-sliders.ts";
import { type Embedding, iframeSnippet, listOf, scriptSnippet } from "./embed-snippet.ts";
import { embedStyles } from "./embed-styles.ts";

const state = { state: true };

/** Picks a widget's views, camera and sliders, previews it, and gives its snippet and poster. */
export class EmbedDialog extends LitElement {
  static override styles = [baseStyles, embedStyles];
  static override properties = {
    engine: { attribute: false },
    doc: { attribute: false },
    previewed: state,
    shown: state,
    link: state,
    layers: state,
    views: state,
    controls: state,
    alt: state,
    framed: state,
    poster: state,
    status: state,
  };
  declare engine: Engine;
  declare doc: CanonicalDocument;
  /** What the preview was given, and what it shows after the author's moves in it. The snippet holds the latter. */
  declare private previewed: CanonicalDocument;
  declare private shown: CanonicalDocument;
  declare private link: string | undefined;
  declare private layers: string[];
  declare private views: string[];
  declare private controls: string[];
  declare private alt: string;
  declare private framed: boolean;
  /** The file name of the poster, once it has been downloaded. */
  declare private poster: string | undefined;
  declare private status: string | undefined;
  private choices: SliderChoice[] = [];

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated) {
      this.previewed = this.shown = this.doc;
      this.choices = sliderChoices(this.doc);
      this.layers = [];
      this.views = [];
      this.controls = [];
      this.alt = this.doc.name ? `Terrain: ${this.doc.name}` : "A terrain";
      this.attempt(() => this.listLayers());
    }
    if (changed.has("shown")) this.attempt(() => this.encode());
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
        <div class="result">${this.renderPreview()}<div class="output">${this.renderOutput()}</div></div>
      </div>
    </dialog>`;
  }

  private renderChoices(): TemplateResult {
    const { controls } = this;
    return html`<div class="pair">${this.renderViewMenu(0, "View")}${this.renderViewMenu(1, "Beside it")}</div>
      <div class="field" ?hidden=${!this.views.includes("3d")}>
        <div class="title" id="camera">Camera <span>or drag the preview</span></div>
        <div class="segments" role="group" aria-labelledby="camera">
          ${Object.entries(cameras).map(
            ([name, camera]) => html`<button aria-pressed=${sameJson(camera, this.shown.view?.camera)}
              @click=${() => this.aim(camera)}>${name}</button>`,
          )}
        </div>
      </div>
      <div class="field sliders">
        <div class="title">Sliders <span>${controls.length || "none"} chosen</span></div>
        <esker-embed-sliders .choices=${this.choices} .chosen=${controls} @sliders-change=${this.chooseSliders}></esker-embed-sliders>
      </div>
      <label class="field">
        <span class="title">Alt text <span>for readers who cannot see it</span></span>
        <input type="text" .value=${this.alt} @input=${this.describe}>
      </label>`;
  }

  private renderViewMenu(index: number, title: string): TemplateResult {
    const offered = [...(index > 0 ? [""] : []), "3d", "map", ...(this.doc.tiles ? ["tiles"] : []), ...this.layers];
    const choose = (event: Event): void => {
      this.views = [this.views[0], this.views[1]].flatMap((view, at) => (at === index ? textIn(event) : view) || []);
    };
    return html`<label class="field"><span class="title">${title}</span>
      <select aria-label=${title} @change=${choose}>
        ${offered.map((view) => html`<option value=${view} ?selected=${view === (this.views[index] ?? "")}>${titleOf(view) || "Nothing"}</option>`)}
      </select>
    </label>`;
  }

  private renderPreview(): unknown {
    if (this.views.length === 0) return nothing;
    return html`<esker-terrain playground="none" view=${listOf(this.views)} controls=${listOf(this.controls)} alt=${this.alt}
      .doc=${guard([this.previewed], () => this.previewed)} @esker-change=${this.followPreview}></esker-terrain>`;
  }

  private renderOutput(): TemplateResult {
    const format = (name: string, framed: boolean): TemplateResult =>
      html`<button aria-pressed=${Boolean(this.framed) === framed} @click=${() => Object.assign(this, { framed })}>${name}</button>`;
    const attempting = (action: () => Promise<void>) => (): void => this.attempt(action);
    return html`<div class="actions">
        <div class="segments" role="group" aria-label="Kind of snippet">${format("Script tag", false)}${format("Iframe", true)}</div>
        <button ?hidden=${!this.hasImages} @click=${() => downloadDocument(this.shown)}>Download document</button>
        <button @click=${attempting(() => this.downloadPoster())}>Download poster</button>
        <button class="primary" @click=${attempting(() => this.copy())}>Copy snippet</button>
      </div>
      <textarea readonly aria-label="Snippet" spellcheck="false" .value=${this.snippet}></textarea>
      <p class="note" role="status">${this.status ?? nothing}</p>
      <p class="note warning" ?hidden=${!this.hasImages}>
        Imported images cannot travel in a link. Download the document, publish it, and put its address in
        <code>src</code>.
      </p>
      <p class="note warning" ?hidden=${!publicAddress().local}>
        This snippet points at localhost, so it works only on this computer. Publish the site, and embed from there.
      </p>`;
  }

  private get hasImages(): boolean {
    return Object.keys(this.doc.images ?? {}).length > 0;
  }

  private get snippet(): string {
    const { views, controls, alt, poster, link } = this;
    const source: Embedding["source"] | undefined = this.hasImages
      ? { src: fileNameOf(this.doc.name, "json") }
      : link
        ? { link }
        : undefined;
    if (!source) return "";
    return (this.framed ? iframeSnippet : scriptSnippet)({
      site: publicAddress().url,
      source,
      views,
      controls,
      alt,
      poster,
    });
  }

  private attempt(action: () => Promise<void>): void {
    action().catch((error) => {
      this.status = messageOf(error);
    });
  }

  private async listLayers(): Promise<void> {
    this.layers = (await this.engine.describe(this.doc)).layers.map((layer) => layer.name);
    this.views = startingViews(this.doc, this.layers);
  }

  private async encode(): Promise<void> {
    if (this.hasImages) return;
    const { shown } = this;
    const link = await encodeLink(shown, this.engine);
    if (shown === this.shown) this.link = link;
  }

  private aim(camera: View["camera"]): void {
    const { camera: _, ...view } = this.shown.view ?? {};
    this.previewed = this.shown = { ...this.shown, view: camera ? { ...view, camera } : view };
  }

  private followPreview(event: EskerTerrainEvents["esker-change"]): void {
    event.stopPropagation();
    this.shown = event.detail.doc;
  }

  private chooseSliders(event: CustomEvent<{ paths: string[] }>): void {
    this.controls = event.detail.paths;
  }

  private describe(event: Event): void {
    this.alt = textIn(event);
  }

  private async copy(): Promise<void> {
    await this.encode();
    await this.updateComplete;
    try {
      await navigator.clipboard.writeText(this.snippet);
      this.status = "Copied. Paste it into your page's HTML or Markdown.";
    } catch {
      this.renderRoot.querySelector("textarea")?.select();
      this.status = "The browser did not allow copying. The snippet is selected, so press Ctrl+C.";
    }
  }

  private async downloadPoster(): Promise<void> {
    const picture = await this.renderRoot.querySelector("esker-terrain")?.snapshot();
    if (!picture) return;
    this.poster = fileNameOf(this.doc.name, "png");
    download(this.poster, picture, picture.type);
    this.status = `Put ${this.poster} beside your page. The script snippet now shows it while loading, in print and without JavaScript.`;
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
