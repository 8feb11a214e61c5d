import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { type JobOptions, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { largestPictureSide } from "../../views/common/sheet.ts";
import { download, fileNameOf } from "../files.ts";
import { segmentStyles } from "./embed-styles.ts";
import { Modal, modalStyles } from "./modal.ts";

/** A view on show, which can draw itself at any size. */
export interface Subject {
  title: string;
  /** Its width over its height. */
  aspect: number;
  picture(width: number, height: number, options: JobOptions): Promise<Blob>;
}

const shapes: Record<string, number | undefined> = { "As shown": undefined, Wide: 16 / 9, Square: 1 };
/** Along the longer side. */
const sizes: Record<string, number> = { Small: 1024, Medium: 2048, Large: largestPictureSide };
const state = { state: true };
/** Whoever saves one picture is likely to want the next like it. */
let latest = { shape: 0, size: 1 };

/** Saves one of the views as a PNG, drawn anew at the chosen size. */
export class PictureDialog extends Modal {
  static override styles = [
    baseStyles,
    modalStyles,
    segmentStyles,
    css`
      dialog { width: 380px; }
      .content { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 10px 14px; align-items: center; }
      .segments button { min-width: 0; padding: 0 4px; overflow: hidden; }
      footer, p { grid-column: 1 / -1; margin: 0; }
      footer { display: flex; gap: 12px; align-items: center; margin-top: 8px; }
      footer > :first-child { flex: 1; min-width: 0; }
      label { display: flex; gap: 10px; align-items: center; }
      progress { flex: 1; min-width: 0; }
      p { color: var(--esker-danger); overflow-wrap: anywhere; }
    `,
  ];
  static override properties: PropertyDeclarations = {
    subjects: { attribute: false },
    chosen: state,
    progress: state,
    error: state,
  };
  declare subjects: Subject[];
  declare private chosen: { view: number; shape: number; size: number };
  /** From 0 to 1, while a picture is being made. */
  declare private progress?: number;
  declare private error?: string;
  private work?: AbortController;

  constructor() {
    super();
    this.chosen = { ...latest, view: 0 };
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.work?.abort();
  }

  protected override get isBusy(): boolean {
    return this.progress !== undefined;
  }

  protected override render(): TemplateResult {
    const { subjects, progress, isBusy } = this;
    return this.renderDialog(
      "Save a picture",
      html`${this.renderHeader("Save a picture")}
      <div class="content">
        ${
          subjects.length > 1
            ? this.renderChoice(
                "View",
                "view",
                subjects.map(({ title }) => title),
              )
            : nothing
        }
        ${this.renderChoice("Shape", "shape", Object.keys(shapes))}
        ${this.renderChoice("Size", "size", Object.keys(sizes))}
        ${this.error ? html`<p role="alert">${this.error}</p>` : nothing}
        <footer>
          ${
            isBusy
              ? html`<label class="muted">Drawing <progress value=${progress || nothing}></progress></label>`
              : html`<output class="muted">${this.pixels.map((side) => side.toLocaleString("en")).join(" × ")} PNG</output>`
          }
          <button class=${isBusy ? "" : "primary"} autofocus @click=${isBusy ? this.cancel : this.save}>${isBusy ? "Cancel" : "Save"}</button>
        </footer>
      </div>`,
    );
  }

  private renderChoice(label: string, key: keyof PictureDialog["chosen"], names: string[]): TemplateResult {
    return html`<span>${label}</span>
      <div class="segments" role="group" aria-label=${label}>
        ${names.map(
          (name, index) => html`<button aria-pressed=${index === this.chosen[key]} ?disabled=${this.isBusy}
            @click=${() => Object.assign(this, { chosen: { ...this.chosen, [key]: index } })}>${name}</button>`,
        )}
      </div>`;
  }

  private get subject(): Subject {
    return this.subjects[this.chosen.view] as Subject;
  }

  private get pixels(): [width: number, height: number] {
    const aspect = Object.values(shapes)[this.chosen.shape] ?? this.subject.aspect;
    const longer = Object.values(sizes)[this.chosen.size] as number;
    const shorter = Math.max(1, Math.round(longer * Math.min(aspect, 1 / aspect)));
    return aspect < 1 ? [shorter, longer] : [longer, shorter];
  }

  private async save(): Promise<void> {
    const { subject } = this;
    latest = this.chosen;
    this.work = new AbortController();
    const { signal } = this.work;
    const onProgress = (share: number): void => {
      if (!signal.aborted) this.progress = share;
    };
    this.error = undefined;
    onProgress(0);
    try {
      const picture = await subject.picture(...this.pixels, { signal, onProgress });
      signal.throwIfAborted();
      download(fileNameOf(`${this.editor.doc.name ?? "terrain"} ${subject.title}`, "png"), picture, "image/png");
      this.close();
    } catch (error) {
      if (signal.aborted) return;
      this.error = `The picture could not be made. ${messageOf(error)}`;
      this.progress = undefined;
    }
  }

  private cancel(): void {
    this.work?.abort();
    this.progress = undefined;
  }
}

define("esker-picture-dialog", PictureDialog);
