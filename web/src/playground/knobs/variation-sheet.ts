import { css, html, type PropertyDeclarations, type TemplateResult } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { randomSeed } from "../../controls/numbers.ts";
import { baseStyles } from "../../controls/theme.ts";
import { sameTerrain } from "../../views/common/documents.ts";
import { segmentStyles } from "../dialogs/embed-styles.ts";
import { nudgeableKnobs, nudgedPositions, withPositions } from "../editing/variations.ts";
import { icons } from "../icons.ts";
import { drawOverview, showsTiles } from "../panels/overview.ts";
import { type Change, patientSeconds } from "../state/editor.ts";
import { EditorElement } from "../state/editor-element.ts";

type Kind = "seeds" | "knobs";

interface Variation {
  label: string;
  apply(doc: CanonicalDocument): CanonicalDocument;
}

const count = 12;
const pixels = 160;

/**
 * Twelve terrains like the open one. All are sketched first, and then finished one by one after the views,
 * only while the sheet is on show. Each button's `data-state` is waiting, draft or ready.
 */
export class VariationSheet extends EditorElement {
  static override properties: PropertyDeclarations = { kind: { state: true } };
  static override styles = [
    baseStyles,
    segmentStyles,
    css`
      :host { display: block; min-height: 0; padding: 12px 14px; overflow: hidden auto; scrollbar-width: thin; }
      header { display: flex; gap: 8px; }
      .segments { flex: 1; }
      .sheet { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 6px; margin: 12px 0; }
      .sheet button { min-height: 0; padding: 0; overflow: hidden; border: 0; background: var(--well); }
      .sheet button:is(:hover, [aria-current="true"]) { outline: 2px solid var(--esker-accent); outline-offset: 1px; }
      canvas { display: block; width: 100%; }
      [data-state="waiting"] canvas { opacity: 0.15; }
      [data-state="draft"] canvas { opacity: 0.7; }
      p { margin: 0; font-size: 12px; }
      @media (max-width: 699px) {
        :host { padding-block: 8px; }
        .sheet { grid-template-columns: repeat(4, minmax(0, 1fr)); margin: 8px 0; }
        canvas { aspect-ratio: 5 / 4; object-fit: cover; }
      }
    `,
  ];
  declare private kind: Kind | undefined;
  /** They stay through any edit, so that a seed that caught the eye can be found again. */
  private seeds = otherSeeds();
  private variations: Variation[] = [];
  /** The terrain that the pictures are variations of. */
  private base?: CanonicalDocument;
  /** Whether the pictures are of other variations than these. */
  private isStale = true;
  /** They stand for its jobs in the editor's queue. */
  private jobs: object[] = [];

  protected override follows(change: Change): boolean {
    return change === "edit" || change === "view";
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stop();
  }

  protected override willUpdate(): void {
    const { doc } = this.editor;
    if (this.kind === "knobs" && nudgeableKnobs(doc).length === 0) this.show("seeds");
    const { base, kind = "seeds" } = this;
    // Other seeds stay to be compared. Nudges start again from the one that was taken.
    const isSame = base && sameTerrain(base, kind === "seeds" ? { ...doc, seed: base.seed } : doc);
    if (isSame && showsTiles(base) === showsTiles(doc)) return;
    this.variations = kind === "seeds" ? this.seeds : nudges(doc);
    this.base = doc;
    this.isStale = true;
  }

  protected override render(): TemplateResult {
    const { editor, kind = "seeds" } = this;
    const { doc } = editor;
    const kindButton = (name: Kind, label: string, disabled = false): TemplateResult =>
      html`<button aria-pressed=${kind === name} ?disabled=${disabled} @click=${() => kind !== name && this.show(name)}>${label}</button>`;
    const hint = kind === "seeds" ? "Other seeds. Take one, or see more." : "Knobs, nudged. Take one to go on from it.";
    return html`<header>
        <div class="segments" role="group" aria-label="What varies">
          ${kindButton("seeds", "Seeds")}
          ${kindButton("knobs", "Nudges", kind === "seeds" && nudgeableKnobs(doc).length === 0)}
        </div>
        <button data-repeats aria-label="More variations" @click=${this.deal}>${icons.dice}More</button>
      </header>
      <div class="sheet">
        ${this.variations.map(
          ({ label, apply }) => html`<button aria-label=${label} title=${label}
            aria-current=${kind === "seeds" && apply(doc).seed === doc.seed}
            @click=${() => editor.setValues("variation", apply(editor.doc))}>
            <canvas width=${pixels} height=${pixels}></canvas>
          </button>`,
        )}
      </div>
      <p class="muted">${hint}</p>`;
  }

  protected override updated(): void {
    const { isStale } = this;
    if (!this.isConnected || (!isStale && this.jobs.length > 0)) return;
    this.isStale = false;
    this.stop();
    const { engine, quiet, description, doc: base } = this.editor;
    const buttons = this.renderRoot.querySelectorAll<HTMLElement>(".sheet button");
    const isCostly = description.estimatedSeconds > patientSeconds;
    const passes = isCostly ? [true] : [true, false];
    for (const draft of passes) {
      for (const [index, { apply }] of this.variations.entries()) {
        const [button, job] = [buttons[index], {}];
        const canvas = button?.querySelector("canvas");
        if (!button || !canvas) continue;
        if (isStale) button.dataset.state = "waiting";
        this.jobs.push(job);
        quiet[draft && !isCostly ? "requestAwaited" : "request"](job, async (signal) => {
          // A sketch that was interrupted comes round again after the finished picture.
          if (button.dataset.state === "ready") return;
          await drawOverview({ engine, doc: apply(base), signal }, canvas, draft);
          button.dataset.state = draft === passes.at(-1) ? "ready" : "draft";
        });
      }
    }
  }

  private deal(): void {
    const { kind = "seeds" } = this;
    if (kind === "seeds") this.seeds = otherSeeds();
    this.show(kind);
  }

  private show(kind: Kind): void {
    this.kind = kind;
    this.base = undefined;
    this.requestUpdate();
  }

  private stop(): void {
    for (const job of this.jobs.splice(0)) this.editor.quiet.cancel(job);
  }
}

function otherSeeds(): Variation[] {
  return Array.from({ length: count }, randomSeed).map((seed) => ({
    label: `Seed ${seed}`,
    apply: (doc) => ({ ...doc, seed }),
  }));
}

function nudges(base: CanonicalDocument): Variation[] {
  const knobs = nudgeableKnobs(base);
  return Array.from({ length: count }, () => nudgedPositions(base, knobs)).map((positions) => ({
    label: knobs.map(({ label }, index) => `${label} ${Math.round(100 * (positions[index] ?? 0))}%`).join(", "),
    apply: (doc) => withPositions(doc, knobs, positions),
  }));
}

define("esker-variation-sheet", VariationSheet);
