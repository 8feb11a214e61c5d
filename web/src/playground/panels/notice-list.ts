import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { iconButton, icons } from "../icons.ts";
import type { Notice, Notices } from "../state/notices.ts";

export const noticeStyles = css`
  .notices {
    position: fixed;
    bottom: 24px;
    left: 50%;
    z-index: 3;
    display: grid;
    gap: 8px;
    justify-items: center;
    width: min(520px, 100vw - 24px);
    translate: -50%;
    pointer-events: none;
  }
  .notice {
    display: flex;
    gap: 10px;
    align-items: center;
    padding: 6px 6px 6px 14px;
    border: 1px solid var(--esker-border);
    border-radius: 12px;
    background: var(--esker-surface);
    box-shadow: 0 8px 30px rgb(0 0 0 / 0.28);
    overflow-wrap: anywhere;
    pointer-events: auto;
  }
  .notice > div { max-height: 40vh; padding: 3px 0; overflow: auto; }
  .notice > svg { color: var(--esker-accent); }
  .notice.failed { border-color: var(--esker-danger); }
  .notice.failed > svg { color: var(--esker-danger); }
  .notice input { width: 100%; margin-top: 6px; }
`;

export function noticeList(notices: Notices): TemplateResult {
  const renderNotice = (notice: Notice): TemplateResult => {
    const { text, isError, isWarning, copyable, action } = notice;
    const act = (): void => {
      notices.dismiss(notice);
      action?.run();
    };
    return html`<div class="notice ${isError || isWarning ? "failed" : ""}">
      ${isError || isWarning ? icons.warning : icons.check}
      <div role=${isError ? "alert" : nothing}>
        ${text}
        ${
          copyable
            ? html`<input readonly aria-label="Link" .value=${copyable}
                @focus=${(event: Event) => (event.target as HTMLInputElement).select()}>`
            : nothing
        }
      </div>
      ${action ? html`<button @click=${act}>${action.label}</button>` : nothing}
      ${iconButton(icons.close, "Dismiss", () => notices.dismiss(notice))}
    </div>`;
  };
  return html`<div class="notices" role="status">${repeat(notices.list, (notice) => notice, renderNotice)}</div>`;
}
