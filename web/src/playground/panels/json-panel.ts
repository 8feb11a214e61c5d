import { css, html, nothing, type TemplateResult } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { EskerError, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { sharesTerrain } from "../editing/items.ts";
import { editableText, withImageData } from "../editing/json-text.ts";
import { EditorElement } from "../state/editor-element.ts";
import type { Origin, UnappliedJson } from "../storage/origin.ts";

const typingMilliseconds = 350;

/**
 * The document as text, edited both ways. Text that the core refuses leaves the terrain as it was, and stays with it
 * until it is mended or discarded.
 */
export class JsonPanel extends EditorElement {
  /** The document that the text was made of, or made into. */
  private shown?: CanonicalDocument;
  private seen?: { origin: Origin; undoCount: number };
  /** Set while typing waits to be applied. */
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

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.finishTyping();
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const { problem, over } = editor.origin.unappliedJson ?? {};
    let hint = problem ? "The views show the last good terrain." : "Edits apply as you type. Defaults are left out.";
    if (problem && over && !sharesTerrain(over, editor.doc)) {
      hint = "The terrain has changed since you typed this. Mending the text will replace it.";
    }
    return html`
      <textarea aria-label="Document as JSON" spellcheck="false" autocapitalize="off" autocorrect="off"
        aria-invalid=${problem !== undefined} @input=${this.type} @blur=${this.finishTyping}></textarea>
      <footer>
        ${problem ? html`<p class="error" role="alert">${problem}</p>` : nothing}
        <p class="muted">${hint}</p>
        ${problem ? html`<button @click=${this.discard}>Discard these edits</button>` : nothing}
      </footer>
    `;
  }

  protected override updated(): void {
    const { doc, origin, undoCount } = this.editor;
    const isSameTerrain = origin === this.seen?.origin;
    const wasUndone = isSameTerrain && undoCount !== this.seen?.undoCount;
    this.seen = { origin, undoCount };
    if (origin.unappliedJson) {
      this.shown = undefined;
      if (wasUndone) this.discard();
      else this.showText(origin.unappliedJson.text);
      return;
    }
    const isInUse = isSameTerrain && this.matches(":focus-within");
    if (doc !== this.shown && !(isInUse && this.shown && sharesTerrain(doc, this.shown))) void this.showDocument();
  }

  private showText(text: string): void {
    const textarea = this.find<HTMLTextAreaElement>("textarea");
    if (textarea && textarea.value !== text) textarea.value = text;
  }

  private async showDocument(): Promise<void> {
    const { doc, engine } = this.editor;
    this.shown = doc;
    const minimal = await engine.minimize(doc).catch(() => doc);
    if (this.shown === doc) this.showText(editableText(minimal));
  }

  private discard(): void {
    const { editor } = this;
    const { origin } = editor;
    const discarded = origin.unappliedJson;
    editor.setUnappliedJson(undefined);
    const action = { label: "Bring it back", run: () => editor.setUnappliedJson(discarded, origin) };
    if (discarded?.problem) editor.notices.show({ text: "The text with the error was discarded.", action });
  }

  private type(event: Event): void {
    const { doc, origin } = this.editor;
    const text = (event.target as HTMLTextAreaElement).value;
    this.editor.setUnappliedJson({ over: doc, ...origin.unappliedJson, text });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.finishTyping(), typingMilliseconds);
  }

  private finishTyping(): void {
    const { origin } = this.editor;
    if (this.timer !== undefined && origin.unappliedJson) void this.apply(origin.unappliedJson, origin);
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private async apply(typed: UnappliedJson, origin: Origin): Promise<void> {
    const { editor } = this;
    try {
      await editor.editOrThrow((doc) => withImageData(typed.text, doc), { asWritten: true });
      const newer = origin.unappliedJson === typed ? undefined : origin.unappliedJson;
      if (origin.unappliedJson === typed) this.shown = editor.doc;
      editor.setUnappliedJson(newer && { text: newer.text, over: editor.doc }, origin);
    } catch (error) {
      const path = error instanceof EskerError && !error.message.includes(error.path) ? `${error.path}: ` : "";
      if (origin.unappliedJson === typed)
        editor.setUnappliedJson({ ...typed, problem: path + messageOf(error) }, origin);
    }
  }
}

define("esker-json-panel", JsonPanel);
