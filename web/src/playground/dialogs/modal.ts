import { css, html, type TemplateResult } from "lit";
import { iconButton, icons } from "../icons.ts";
import { EditorElement } from "../state/editor-element.ts";

export const modalStyles = css`
  dialog { padding: 0; overflow: hidden; }
  dialog[open] { display: flex; flex-direction: column; }
  dialog > header { display: flex; gap: 8px; align-items: center; padding: 14px 14px 10px 22px; }
  dialog > header h2 { flex: 1; margin: 0; }
  .content { min-height: 0; padding: 4px 22px 22px; overflow: auto; scrollbar-width: thin; }
  @media (max-width: 520px) {
    dialog > header { padding-left: 14px; }
    .content { padding-inline: 14px; }
  }
`;

/** A native modal dialog that opens when it is mounted, and fires `dialog-close`. */
export abstract class Modal extends EditorElement {
  /** While it is, a stray press beside the dialog does not close it and throw its work away. */
  protected get isBusy(): boolean {
    return false;
  }

  protected renderDialog(label: string, content: unknown): TemplateResult {
    return html`<dialog aria-label=${label} @close=${() => this.dispatchEvent(new Event("dialog-close", { bubbles: true }))}
      @mousedown=${({ target, currentTarget }: Event) => target === currentTarget && !this.isBusy && this.close()}>${content}</dialog>`;
  }

  protected renderHeader(title: string, actions?: unknown): TemplateResult {
    return html`<header><h2>${title}</h2>${actions}${iconButton(icons.close, "Close", () => this.close())}</header>`;
  }

  protected override firstUpdated(): void {
    this.find<HTMLDialogElement>("dialog")?.showModal();
  }

  protected close(): void {
    this.find<HTMLDialogElement>("dialog")?.close();
  }
}
