import { html, nothing, type TemplateResult } from "lit";
import { glyph, resetGlyph } from "../controls/glyph.ts";

export interface Toolbar {
  hint: string;
  address: string | undefined;
  /** Absent while there is nothing to stop. */
  cancel: (() => void) | undefined;
  reset(): void;
  open(event: MouseEvent): void;
}

const outwardGlyph = glyph("M5 11l6.5-6.5M5.5 4.5h6v6");

export function renderToolbar({ hint, address, cancel, reset, open }: Toolbar): TemplateResult {
  // Leaving a typed field can add or remove its error, which would move Reset from under the press. So the focus waits.
  const keepFocus = (event: Event): void => event.preventDefault();
  const focusAndReset = ({ currentTarget }: Event): void => {
    (currentTarget as HTMLElement).focus({ preventScroll: true });
    reset();
  };
  return html`<div class="toolbar" part="toolbar">
    <span class="hint" part="hint">${hint}</span>
    ${cancel ? html`<button type="button" class="quiet" part="cancel" @click=${cancel}>Cancel</button>` : nothing}
    <button type="button" class="quiet" part="reset" @mousedown=${keepFocus} @click=${focusAndReset}>${resetGlyph}Reset</button>
    ${
      address
        ? html`<a part="open" href=${address} target="_blank" rel="noopener" @click=${open}>Open in playground${outwardGlyph}</a>`
        : nothing
    }
  </div>`;
}

export function hintFor(views: string[], hasHandles: boolean): string {
  if (views.includes("walk")) return "Drag to look around · W, A, S, D or the stick to walk";
  const dragging = hasHandles ? "a point to reshape it" : `to ${views.includes("3d") ? "turn" : "pan"}`;
  return `Drag ${dragging} · ${/Mac/.test(navigator.userAgent) ? "⌘" : "Ctrl"} + scroll to zoom`;
}

export function renderError(message: string): TemplateResult {
  return html`<div class="notice" part="error" role="alert">
    <strong class="error">This terrain cannot be shown</strong>
    <p>${message}</p>
  </div>`;
}

export function renderQuestion(seconds: number, agree: () => void): TemplateResult {
  const time = seconds < 90 ? `${Math.round(seconds)} seconds` : `${Math.round(seconds / 60)} minutes`;
  return html`<div class="notice" part="question">
    <strong>This terrain takes a while</strong>
    <p class="muted">Generating it may keep your processor busy for about ${time}.</p>
    <button type="button" class="primary" @click=${agree}>Generate it</button>
  </div>`;
}
