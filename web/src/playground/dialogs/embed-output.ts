import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { type Engine, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { encodeLink } from "../../../../wasm/src/entries/links.ts";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { publicAddress } from "../../site/address.ts";
import { sameJson } from "../../views/common/documents.ts";
import type { Settings } from "../../widget/attributes.ts";
import { download, downloadDocument, fileNameOf } from "../files.ts";
import { drawPoster, easelStyles, readFigure } from "./embed-poster.ts";
import { type FigureChoices, iframeSnippet, publishedAt, scriptSnippet } from "./embed-snippet.ts";
import { segmentStyles } from "./embed-styles.ts";

type Kind = "Script tag" | "Iframe" | "Poster only";

const kinds: Kind[] = ["Script tag", "Iframe", "Poster only"];
const state = { state: true };

/** What the Embed dialog hands over: the snippet, the poster and the document, with what there is to say about them. */
export class EmbedOutput extends LitElement {
  static override properties = {
    engine: { attribute: false },
    doc: { attribute: false },
    figure: { attribute: false },
    kind: state,
    link: state,
    folder: state,
    pasted: state,
    posterOf: state,
    isDrawing: state,
    status: state,
  };
  declare engine: Engine;
  declare doc: CanonicalDocument;
  declare figure: FigureChoices;
  declare private kind: Kind;
  declare private link: string | undefined;
  /** Where the author publishes the files, which a frame has to be told in full. */
  declare private folder: string;
  declare private pasted: string;
  /** What the downloaded poster shows. */
  declare private posterOf: { doc: CanonicalDocument; views: string[] } | undefined;
  declare private isDrawing: boolean;
  declare private status: { text: string; isError?: boolean } | undefined;

  static override styles = [
    baseStyles,
    segmentStyles,
    easelStyles,
    css`
      :host { display: contents; }
      .text, .foot { display: flex; flex: none; flex-direction: column; gap: 8px; }
      .text { margin-top: 12px; }
      .foot { position: sticky; bottom: 0; z-index: 1; padding-top: 8px; background: var(--esker-surface); }
      .actions { display: flex; flex-wrap: wrap; justify-content: end; gap: 8px; }
      .segments { align-self: start; }
      textarea { width: 100%; height: clamp(58px, 12vh, 112px); padding: 8px 10px; resize: none; white-space: pre; }
      label { display: flex; flex-wrap: wrap; gap: 4px 10px; align-items: center; font-size: 12px; font-weight: 600; }
      label input { flex: 1 1 220px; font-weight: 400; }
      p { margin: 0; font-size: 12px; overflow-wrap: anywhere; }
      [role="status"] { flex: 1 1 200px; align-self: center; }
      [role="status"]:empty { flex: none; }
      .warning {
        padding: 7px 10px;
        border-radius: var(--esker-radius);
        background: var(--if-light, #fbf1d5) var(--if-dark, #372f18);
      }
    `,
  ];

  constructor() {
    super();
    this.kind = "Script tag";
    this.folder = this.pasted = "";
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (["doc", "figure", "kind", "folder", "pasted"].some((name) => changed.has(name))) this.status = undefined;
    if (changed.has("doc")) this.attempt(() => this.encode());
  }

  protected override render(): TemplateResult {
    const { kind, status } = this;
    const isPasting = kind === "Poster only";
    const type =
      (name: "folder" | "pasted") =>
      (event: Event): void => {
        this[name] = (event.target as HTMLInputElement).value;
      };
    const poster = (): void => this.attempt(() => (isPasting ? this.downloadPastedPoster() : this.downloadPoster()));
    return html`<div class="text">
        <div class="segments" role="group" aria-label="What to make">
          ${kinds.map((name) => html`<button aria-pressed=${name === kind} @click=${() => Object.assign(this, { kind: name })}>${name}</button>`)}
        </div>
        <textarea readonly aria-label="Snippet" spellcheck="false" ?hidden=${isPasting} .value=${this.snippet}></textarea>
        <textarea aria-label="A figure's markup" spellcheck="false" ?hidden=${!isPasting} @input=${type("pasted")}
          placeholder="Paste any <esker-terrain> or <iframe> from your page, to make its poster."></textarea>
        <label ?hidden=${kind !== "Iframe" || !(this.hasImages || this.hasPoster)}>Files are published at
          <input type="url" placeholder="https://example.org/maps/" @input=${type("folder")}>
        </label>
      </div>
      <div class="foot">
        ${this.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
        <div class="actions">
          <p role="status" class=${status?.isError ? "error" : ""}>${this.isDrawing ? "Drawing the poster…" : (status?.text ?? nothing)}</p>
          <button ?hidden=${!this.hasImages || isPasting} @click=${() => downloadDocument(this.doc)}>Download document</button>
          <button class=${isPasting ? "primary" : ""} @click=${poster}>Download poster</button>
          <button class="primary" ?hidden=${isPasting} ?disabled=${this.lacksFolder && this.hasImages}
            @click=${() => this.attempt(() => this.copy())}>Copy snippet</button>
        </div>
      </div>
      <div class="easel" inert></div>`;
  }

  private get warnings(): string[] {
    const { hasImages, hasPoster, lacksFolder, kind } = this;
    if (kind === "Poster only") return [];
    const place = kind === "Iframe" ? "and give its whole address above" : "and put it beside your page";
    const cors = kind === "Iframe" ? " A host other than this site's must send a CORS header." : "";
    return [
      hasImages && `Imported images cannot travel in a link. Download the document, ${place}.${cors}`,
      !hasImages && hasPoster && lacksFolder && "A frame needs the poster's whole address. Give it above.",
      this.posterOf && !hasPoster && "The figure has changed, so the snippet leaves its poster out. Download it again.",
      publicAddress().local &&
        "This snippet points at localhost, so it works only on this computer. Publish the site, and embed from there.",
    ].filter((warning) => typeof warning === "string");
  }

  private get hasImages(): boolean {
    return Object.keys(this.doc.images ?? {}).length > 0;
  }

  private get hasPoster(): boolean {
    return this.posterOf?.doc === this.doc && sameJson(this.posterOf.views, this.figure.views);
  }

  private get lacksFolder(): boolean {
    return this.addressOf("json") === undefined;
  }

  private addressOf(ending: string): string | undefined {
    const name = fileNameOf(this.doc.name, ending);
    return this.kind === "Iframe" ? publishedAt(this.folder, name) : name;
  }

  private get snippet(): string {
    const [src, link] = [this.addressOf("json"), this.link];
    const source = this.hasImages ? src && { src } : link && { link };
    if (!source) return "";
    const poster = this.hasPoster ? this.addressOf("png") : undefined;
    const write = this.kind === "Iframe" ? iframeSnippet : scriptSnippet;
    return write({ ...this.figure, site: publicAddress().url, source, poster });
  }

  private attempt(action: () => Promise<void>): void {
    action().catch((error) => {
      this.status = { text: messageOf(error), isError: true };
    });
  }

  private async encode(): Promise<void> {
    if (this.hasImages) return;
    const { doc } = this;
    const link = await encodeLink(doc, this.engine);
    if (doc === this.doc) this.link = link;
  }

  private async copy(): Promise<void> {
    await this.encode();
    await this.updateComplete;
    try {
      await navigator.clipboard.writeText(this.snippet);
      this.status = { text: "Copied. Paste it into your HTML, Markdown or MDX." };
    } catch {
      this.renderRoot.querySelector("textarea")?.select();
      this.status = { text: "The browser did not allow copying. The snippet is selected, so press Ctrl+C." };
    }
  }

  private async downloadPoster(): Promise<void> {
    if (this.isDrawing) return;
    const {
      doc,
      figure: { views },
    } = this;
    const settings = { views, labels: [], legend: false, controls: [], set: [], compare: [] };
    const name = await this.draw(Promise.resolve(doc), settings);
    this.posterOf = { doc, views };
    this.status = {
      text: `Put ${name} beside your page, and copy the snippet anew. It shows while loading, and in print.`,
    };
  }

  private async downloadPastedPoster(): Promise<void> {
    if (this.isDrawing) return;
    const { settings, loading } = readFigure(this.pasted, this.engine);
    const name = await this.draw(loading ?? Promise.resolve(this.doc), settings);
    const guess = loading ? "" : " The tag holds no terrain itself, so this shows the one that is open.";
    this.status = { text: `Put ${name} beside your page, and give it as the figure's "poster".${guess}` };
  }

  /** Gives the name of the downloaded file. */
  private async draw(loading: Promise<CanonicalDocument>, settings: Settings): Promise<string> {
    this.isDrawing = true;
    try {
      const easel = this.renderRoot.querySelector(".easel") as HTMLElement;
      const picture = await drawPoster(easel, this.engine, loading, settings);
      const name = fileNameOf((await loading).name, "png");
      download(name, picture, picture.type);
      return name;
    } finally {
      this.isDrawing = false;
    }
  }
}

define("esker-embed-output", EmbedOutput);
