import { wrap } from "comlink";
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { type Engine, messageOf } from "../../../../wasm/src/entries/engine.ts";
import {
  type Answer,
  extremesOf,
  type ImageUse,
  type Setting,
  terrainOfImage,
  withImage,
} from "../../../../wasm/src/entries/import.ts";
import { define } from "../../controls/define.ts";
import { holdSlidersWhileScrolling } from "../../controls/slider-touch.ts";
import { baseStyles } from "../../controls/theme.ts";
import { chooseFile, sidecarFiles } from "../files.ts";
import { choiceRow, dialogHeader, fieldsAreValid } from "./export-fields.ts";
import { fileDialogStyles } from "./export-styles.ts";
import {
  describeAnswer,
  describeFacts,
  type ImportChoices,
  optionsOf,
  placingFields,
  readingFields,
} from "./import-form.ts";
import type { ReadImage, Reading, Refusal } from "./import-worker.ts";

const state = { state: true };

const uses: [ImageUse, title: string, about: string][] = [
  ["terrain", "A new terrain", "Starts from this heightmap alone."],
  ["add", "Added to this terrain", "Blends it onto the present heights."],
  ["mask", "A mask", "A layer for filters, biomes and objects to read."],
];

/** Shows what a dropped heightmap holds, asks what it leaves open, and puts it in the document. */
export class ImportDialog extends LitElement {
  static override styles = [
    baseStyles,
    fileDialogStyles,
    css`
      .columns { display: grid; grid-template-columns: 280px minmax(0, 1fr); gap: 22px; }
      canvas { width: 100%; aspect-ratio: 1; object-fit: contain; }
      summary { margin-bottom: 8px; font-size: 12px; font-weight: 600; cursor: pointer; }
      .fields input[type="range"] { height: var(--control-height); margin: 0; accent-color: var(--esker-accent); touch-action: pan-y; }
      .beside { margin-top: 8px; }
      @media (width < 640px) {
        .columns { display: flex; flex-direction: column; gap: 14px; }
        canvas { height: 180px; }
      }
    `,
  ];
  static override properties = {
    engine: { attribute: false },
    doc: { attribute: false },
    file: { attribute: false },
    beside: { attribute: false },
    use: state,
    choices: state,
    reading: state,
    refusal: state,
    busy: state,
  };
  declare engine: Engine;
  declare doc: CanonicalDocument;
  declare file: File;
  /** Files that came with it, such as a world file. */
  declare beside: File[];
  declare private use: ImageUse;
  declare private choices: ImportChoices;
  declare private reading: Reading | undefined;
  declare private refusal: Refusal | undefined;
  declare private busy: boolean;
  private worker?: Worker;
  /** Settles when `reading` or `refusal` answers the present choices. */
  private settled: Promise<void> = Promise.resolve();

  constructor() {
    super();
    holdSlidersWhileScrolling(this);
    this.beside = [];
    this.use = "terrain";
    this.choices = {};
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.worker?.terminate();
  }

  /** A mask painted on a clear background is 0 there. */
  private get effectiveChoices(): ImportChoices {
    return { ...this.choices, fill: this.choices.fill ?? (this.use === "mask" ? "zero" : "smooth") };
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("file")) this.choices = {};
    if (["file", "beside", "use", "choices"].some((name) => changed.has(name))) this.settled = this.read();
  }

  protected override firstUpdated(): void {
    this.renderRoot.querySelector("dialog")?.showModal();
    this.renderRoot.querySelector<HTMLElement>("input:checked")?.focus();
  }

  protected override updated(changed: PropertyValues): void {
    const canvas = this.renderRoot.querySelector("canvas");
    if (!canvas || !changed.has("reading")) return;
    const preview = this.reading?.preview;
    Object.assign(canvas, { width: preview?.width ?? 1, height: preview?.height ?? 1 });
    if (preview) canvas.getContext("2d")?.putImageData(preview, 0, 0);
  }

  protected override render(): TemplateResult {
    const { reading, refusal, file, effectiveChoices: choices } = this;
    const change = (changes: ImportChoices): void => this.change(changes);
    const useRow = ([use, title, about]: (typeof uses)[number]): TemplateResult =>
      choiceRow("use", html`${title}<small>${about}</small>`, use === this.use, () => Object.assign(this, { use }));
    return html`<dialog aria-labelledby="heading" @close=${this.announceClose}>
      ${dialogHeader(`Import ${file.name}`, "The image is saved with the document. It cannot travel in a link.", () => this.close())}
      <div class="columns">
        <div class="stack">
          <canvas role="img" aria-label="Preview, with north at the top"></canvas>
          <div class="muted" role="status">${reading ? describeFacts(reading).map((line) => html`<p>${line}</p>`) : nothing}</div>
        </div>
        <div class="stack">
          ${refusal ? this.renderNote("alert", refusal.message, refusal.answers) : nothing}
          ${reading?.prepared.notes.map(({ text, answers }) => this.renderNote("note", text, answers ?? []))}
          ${reading ? this.renderUnread(reading) : nothing}
          <fieldset><legend>Use it as</legend>${uses.map(useRow)}</fieldset>
          ${reading ? html`<div class="fields">${placingFields(this.use, choices, reading, change)}</div>` : nothing}
          <details>
            <summary>How the file is read</summary>
            <div class="fields">${readingFields(file.name, choices, reading?.facts, change)}</div>
            <button class="beside" @click=${this.addSidecars}>Add a world file, .prj or .hdr…</button>
          </details>
        </div>
      </div>
      <footer>
        <div class="status">${this.busy ? html`<progress aria-label="Reading the file"></progress>` : nothing}</div>
        <button @click=${this.close}>Cancel</button>
        <button class="primary" ?disabled=${!reading} @click=${this.accept}>Import</button>
      </footer>
    </dialog>`;
  }

  /** Without `answers`, nothing that can be chosen would help. */
  private renderNote(role: "alert" | "note", text: string, answers?: Answer[]): TemplateResult {
    const buttons = answers?.map((answer) => {
      const label = describeAnswer(answer);
      return label ? html`<button @click=${() => this.change(answer)}>${label}</button>` : nothing;
    });
    return html`<div class="note ${answers ? "warning" : "error"}"><p role=${role}>${text}</p>${buttons}</div>`;
  }

  private renderUnread({ sidecars }: Reading): unknown {
    const unread = this.beside
      .map(({ name }) => name)
      .filter((name) => name !== this.file.name && !sidecars.includes(name));
    if (unread.length === 0) return nothing;
    const rule = "One heightmap is imported at a time, with the files that are named after it and describe it.";
    return this.renderNote("note", `Not read: ${unread.join(", ")}. ${rule}`, []);
  }

  private addSidecars(): void {
    chooseFile(sidecarFiles, (...files) => Object.assign(this, { beside: [...files, ...this.beside] }), true);
  }

  private async settingOf(use: ImageUse): Promise<Setting> {
    if (use === "terrain") return {};
    const { height } = this.doc.world;
    if (use === "mask") return { height };
    const { min, max } = extremesOf((await this.engine.render(this.doc, { resolution: 65 })).data);
    return { height, relief: max - min };
  }

  private change(changes: ImportChoices): void {
    this.choices = { ...this.choices, ...changes };
  }

  /** Ending the previous worker also drops its answer, so only the newest reading arrives. */
  private async read(): Promise<void> {
    this.worker?.terminate();
    const worker = new Worker(new URL("./import-worker.ts", import.meta.url), { type: "module" });
    this.worker = worker;
    this.busy = true;
    const crash = new Promise<Refusal>((resolve) => {
      worker.onerror = () =>
        resolve({ message: "The image reader stopped. The file may be too large for this browser." });
    });
    const { file, beside, use } = this;
    const request = { file, beside, use, ...optionsOf(this.effectiveChoices) };
    const answer = this.settingOf(use).then(
      (setting): Promise<Reading | Refusal> => wrap<ReadImage>(worker)({ ...request, setting }),
      (error): Refusal => ({ message: messageOf(error) }),
    );
    const result = await Promise.race([answer, crash]);
    worker.terminate();
    if (worker !== this.worker) return;
    this.busy = false;
    this.reading = "facts" in result ? result : undefined;
    this.refusal = "facts" in result ? undefined : result;
  }

  private async accept(): Promise<void> {
    if (!fieldsAreValid(this.renderRoot)) return;
    await this.settled;
    const { engine, file, reading, use } = this;
    if (!reading) return;
    this.busy = true;
    try {
      const layers = use === "terrain" ? [] : (await engine.describe(this.doc)).layers.map(({ name }) => name);
      const doc = await engine.check(
        use === "terrain"
          ? terrainOfImage(reading.prepared, file.name)
          : withImage(this.doc, layers, reading.prepared, file.name, use),
      );
      if (!this.renderRoot.querySelector("dialog")?.open) return;
      const type = use === "terrain" ? "doc-open" : "doc-replace";
      this.dispatchEvent(new CustomEvent(type, { detail: { doc }, bubbles: true, composed: true }));
      this.close();
    } catch (error) {
      this.refusal = { message: messageOf(error) };
    } finally {
      this.busy = false;
    }
  }

  private close(): void {
    this.renderRoot.querySelector("dialog")?.close();
  }

  private announceClose(): void {
    this.worker?.terminate();
    this.dispatchEvent(new CustomEvent("dialog-close", { bubbles: true, composed: true }));
  }
}

define("esker-import-dialog", ImportDialog);
