import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { type Description, type Engine, isAbortError, messageOf } from "../../../../wasm/src/entries/engine.ts";
import {
  coarseGrid,
  type ExportOptions,
  type ExportResult,
  exportTerrain,
  fileSlug,
} from "../../../../wasm/src/entries/export.ts";
import { define } from "../../controls/define.ts";
import { tidy } from "../../controls/numbers.ts";
import { baseStyles } from "../../controls/theme.ts";
import { download, fileNameOf } from "../files.ts";
import { type Choices, commandOf, type Kind, kinds, optionsOf, outlookOf } from "./export-choices.ts";
import { choiceRow, dialogHeader, fieldsAreValid } from "./export-fields.ts";
import { exportFields, numbersToType } from "./export-form.ts";
import { drawPreview } from "./export-preview.ts";
import { exportStyles, fileDialogStyles } from "./export-styles.ts";

const state = { state: true };
/** Bytes are handed to the browser in pieces of this size, so that it can keep a large export on disk. */
const bytesPerBlob = 2 ** 22;

type Saved = Omit<ExportResult, "data"> & { file: Blob };

/** Picks an engine or a single file, and downloads it. */
export class ExportDialog extends LitElement {
  static override styles = [baseStyles, fileDialogStyles, exportStyles];
  static override properties = {
    engine: { attribute: false },
    doc: { attribute: false },
    snapshot3d: { attribute: false },
    choices: state,
    description: state,
    progress: state,
    saved: state,
    problem: state,
  };
  declare engine: Engine;
  declare doc: CanonicalDocument;
  declare snapshot3d?: () => Promise<Blob>;
  declare private choices: Choices;
  declare private description: Description | undefined;
  /** Defined while an export runs. */
  declare private progress: number | undefined;
  declare private saved: Saved | undefined;
  declare private problem: string | undefined;
  private running?: AbortController;
  private drawing?: AbortController;

  constructor() {
    super();
    this.choices = { kind: "unity" };
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.running?.abort();
    this.drawing?.abort();
  }

  protected override firstUpdated(): void {
    this.renderRoot.querySelector("dialog")?.showModal();
    this.renderRoot.querySelector<HTMLElement>("input:checked")?.focus();
    this.attempt(async () => {
      this.description = await this.engine.describe(this.doc);
    });
  }

  protected override updated(changed: PropertyValues): void {
    const canvas = this.renderRoot.querySelector("canvas");
    const { engine, doc, description, choices } = this;
    if (!canvas || !description || !(changed.has("choices") || changed.has("description"))) return;
    this.drawing?.abort();
    this.drawing = new AbortController();
    const { signal } = this.drawing;
    const options = optionsOf(choices, description);
    const { samples } = outlookOf(doc, options);
    this.attempt(() => drawPreview({ engine, doc, description, canvas, signal }, choices, options, samples));
  }

  protected override render(): TemplateResult {
    const busy = this.progress !== undefined;
    const singles: Kind[] = ["layer", "colors", "normals"];
    if (this.doc.scatter?.length) singles.push("objects");
    if (this.snapshot3d) singles.push("picture");
    return html`<dialog aria-labelledby="heading" @close=${this.announceClose}>
      ${dialogHeader("Export", "Rendered afresh at the size that you choose, never resampled.", () => this.close())}
      <fieldset class="columns" ?disabled=${busy}>
        <div class="stack kinds">
          ${this.renderKinds("For an engine", ["unity", "unreal", "godot", "tiled"])}
          ${this.renderKinds("Model or map", ["gltf", "obj", "stl", "geotiff"])}
          ${this.renderKinds("One file", singles)}
        </div>
        <div class="stack">${this.renderChosen()}</div>
      </fieldset>
      <footer>
        <div class="status">
          ${busy ? html`<progress aria-label="Exporting" .value=${this.progress ?? 0}></progress>${Math.floor(100 * (this.progress ?? 0))}%` : nothing}
          ${this.problem ? html`<p class="error" role="alert">${this.problem}</p>` : nothing}
          <p role="status">${this.saved ? `Saved ${this.saved.name}, ${sizeOf(this.saved.file)}.` : nothing}</p>
        </div>
        <button class=${busy ? "" : "primary"} @click=${this.startOrCancel}>${busy ? "Cancel" : "Download"}</button>
      </footer>
    </dialog>`;
  }

  private renderKinds(title: string, offered: Kind[]): TemplateResult {
    const row = (kind: Kind): TemplateResult =>
      choiceRow("kind", kinds[kind].title, kind === this.choices.kind, () => this.choose({ kind }));
    return html`<fieldset><legend>${title}</legend>${offered.map(row)}</fieldset>`;
  }

  private renderChosen(): TemplateResult {
    const { choices, doc, description, saved } = this;
    const { title, about } = kinds[choices.kind];
    const options = optionsOf(choices, description);
    const { samples, warnings: foreseen, problem } = outlookOf(doc, options, description);
    const coarse = samples && description ? coarseGrid(doc, description, samples) : undefined;
    const finerGrid = coarse?.finerGrid;
    const fields = exportFields(doc, description, choices, (changes) => this.choose({ ...this.choices, ...changes }));
    const warnings = (saved?.warnings ?? foreseen).filter((warning) => warning !== coarse?.message);
    return html`<div class="summary">
        <canvas width="192" height="192" aria-hidden="true"></canvas>
        <div><h3>${title}</h3><p>${about}</p><p class="muted">${samples ? this.extentOf(samples) : nothing}</p></div>
      </div>
      <div class="fields">${keyed(choices.kind, fields)}</div>
      ${
        coarse
          ? html`<div class="note warning"><p>${coarse.message}</p>
            ${finerGrid ? html`<button @click=${() => this.useGrid(finerGrid)}>Use a grid of ${finerGrid}</button>` : nothing}</div>`
          : nothing
      }
      ${problem ? html`<p class="note error">${problem}</p>` : nothing}
      ${warnings.map((warning) => html`<p class="note warning">${warning}</p>`)}
      ${saved?.manifest ? html`<div class="note">${numbersToType(saved.manifest)}</div>` : nothing}
      ${saved?.range ? html`<p class="note">${this.meaningOf(saved.range)}</p>` : nothing}
      ${options ? html`<p class="command note"><code>${commandOf(options, fileNameOf(doc.name, "json"))}</code></p>` : nothing}`;
  }

  private extentOf(samples: number): string {
    const { size } = this.doc.world;
    if (this.choices.kind === "tiled") return `${size} m square, in cells of ${tidy(size / samples, 3)} m.`;
    return `${size} m square, with a sample every ${tidy(size / (samples - 1), 3)} m.`;
  }

  private meaningOf([min, max]: readonly [number, number]): string {
    const isHeight = (this.choices.layer ?? "height") === "height";
    const show = (value: number): string =>
      isHeight ? `${tidy(value * this.doc.world.height, 7)} m` : `${tidy(value, 7)}`;
    return `0 stands for ${show(min)}, and 65535 for ${show(max)}.`;
  }

  private choose(choices: Choices): void {
    this.choices = choices;
    this.saved = this.problem = undefined;
  }

  private useGrid(grid: number): void {
    this.attempt(async () => {
      const doc = await this.engine.check({ ...this.doc, world: { ...this.doc.world, grid } });
      this.doc = doc;
      this.saved = this.problem = undefined;
      this.dispatchEvent(new CustomEvent("doc-replace", { detail: { doc }, bubbles: true, composed: true }));
    });
  }

  /** One button does both, so the second half of a double click must not take back the first. */
  private startOrCancel({ detail: clicks }: MouseEvent): void {
    if (clicks > 1) return;
    if (this.progress === undefined) this.start();
    else this.cancel();
  }

  private start(): void {
    if (!fieldsAreValid(this.renderRoot)) return;
    this.running = new AbortController();
    const { signal } = this.running;
    this.saved = this.problem = undefined;
    this.progress = 0;
    this.attempt(async () => {
      try {
        this.description ??= await this.engine.describe(this.doc);
        const options = optionsOf(this.choices, this.description);
        const saved = await (options ? this.exportFile(options, signal) : this.takePicture());
        signal.throwIfAborted();
        download(saved.name, saved.file, saved.file.type || "application/octet-stream");
        this.saved = saved;
      } finally {
        this.progress = undefined;
      }
    });
  }

  private async exportFile(options: ExportOptions, signal: AbortSignal): Promise<Saved> {
    const blobs: Blob[] = [];
    const pending: Uint8Array[] = [];
    let pendingBytes = 0;
    const flush = (): void => {
      blobs.push(new Blob(pending.splice(0) as BlobPart[]));
      pendingBytes = 0;
    };
    const result = await exportTerrain(this.engine, this.doc, {
      ...options,
      signal,
      onProgress: (fraction) => {
        if (this.progress !== undefined) this.progress = Math.floor(200 * fraction) / 200;
      },
      onData: (bytes) => {
        pending.push(bytes);
        pendingBytes += bytes.length;
        if (pendingBytes >= bytesPerBlob) flush();
      },
    });
    flush();
    return { ...result, file: new Blob(blobs) };
  }

  private async takePicture(): Promise<Saved> {
    const file = await this.snapshot3d?.();
    if (!file) throw new Error("The 3D view is not on show.");
    return { name: `${fileSlug(this.doc.name, "terrain")}-3d.png`, file, warnings: [] };
  }

  private attempt(action: () => Promise<void>): void {
    action().catch((error) => {
      if (!isAbortError(error)) this.problem = messageOf(error);
    });
  }

  private cancel(): void {
    this.running?.abort();
  }

  private close(): void {
    this.renderRoot.querySelector("dialog")?.close();
  }

  private announceClose(): void {
    this.cancel();
    this.dispatchEvent(new CustomEvent("dialog-close", { bubbles: true, composed: true }));
  }
}

function sizeOf({ size }: Blob): string {
  return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

define("esker-export-dialog", ExportDialog);
