import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { EskerError, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { sharesTerrain } from "../editing/items.ts";
import { editableText, withImageData } from "../editing/json-text.ts";
import { EditorElement } from "../state/editor-element.ts";

const typingMilliseconds = 350;

/** The document as text, edited both ways. Text that the core refuses leaves the terrain as it was. */
export class JsonPanel extends EditorElement {
  static override properties: PropertyDeclarations = { problem: { state: true } };
  declare private problem: string | undefined;
  /** The document that the text was made of, or made into. */
  private shown?: CanonicalDocument;
  /** Goes up at each keystroke. */
  private revision = 0;
  private appliedRevision = 0;
  private timer?: ReturnType<typeof setTimeout>;

  static override styles = [
    baseStyles,
    css`
      :host { display: flex; flex-direction: column; min-height: 0; }
      textarea[aria-label] {
        flex: 1;
        padding: 10px 14px;
        border: 0;
        border-radius: 0;
        background: none;
        outline-offset: -2px;
        resize: none;
        white-space: pre;
        tab-size: 2;
        scrollbar-width: thin;
      }
      footer { padding: 9px 14px; border-top: 1px solid var(--esker-border); font-size: 12px; overflow-wrap: anywhere; }
      p { max-height: 9em; margin: 0; overflow: auto; }
      button { margin-top: 6px; }
    `,
  ];

  protected override render(): TemplateResult {
    return html`
      <textarea aria-label="Document as JSON" spellcheck="false" autocapitalize="off" autocorrect="off"
        aria-invalid=${this.problem !== undefined} @input=${this.type}></textarea>
      <footer>
        ${this.problem ? html`<p class="error" role="alert">${this.problem}</p>` : nothing}
        <p class="muted">
          ${this.problem ? "The views show the last good terrain." : "Edits apply as you type. Defaults are left out."}
        </p>
        ${this.problem ? html`<button @click=${() => this.showDocument()}>Discard these edits</button>` : nothing}
      </footer>
    `;
  }

  protected override updated(): void {
    const { doc } = this.editor;
    if (doc === this.shown || this.revision !== this.appliedRevision) return;
    const isInUse = this.problem !== undefined || this.matches(":focus-within");
    if (!(isInUse && this.shown && sharesTerrain(doc, this.shown))) void this.showDocument();
  }

  private async showDocument(): Promise<void> {
    const { doc, engine } = this.editor;
    const { revision } = this;
    this.shown = doc;
    const minimal = await engine.minimize(doc).catch(() => doc);
    const textarea = this.find<HTMLTextAreaElement>("textarea");
    if (!textarea || this.shown !== doc || this.revision !== revision) return;
    textarea.value = editableText(minimal);
    this.problem = undefined;
  }

  private type(event: Event): void {
    const { value } = event.target as HTMLTextAreaElement;
    const revision = ++this.revision;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.apply(value, revision), typingMilliseconds);
  }

  private async apply(text: string, revision: number): Promise<void> {
    try {
      await this.editor.editOrThrow((doc) => withImageData(text, doc));
      this.problem = undefined;
    } catch (error) {
      const path = error instanceof EskerError && !error.message.includes(error.path) ? `${error.path}: ` : "";
      this.problem = path + messageOf(error);
    }
    this.shown = this.editor.doc;
    this.appliedRevision = revision;
  }
}

define("esker-json-panel", JsonPanel);
