import { css, html, type TemplateResult } from "lit";
import { clamp } from "../../views/common/numbers.ts";
import { copyChosen, pasteFromMenu } from "../clipboard/actions.ts";
import { isBranch } from "../editing/items.ts";
import { canDuplicate, canRemove } from "../editing/structure.ts";
import type { Editor } from "../state/editor.ts";
import { duplicateChosen } from "../state/item-actions.ts";

export const rowMenuStyles = css`
  .row-menu {
    inset: auto;
    width: 190px;
    margin: 0;
    padding: 5px;
    border: 1px solid var(--esker-border);
    border-radius: 12px;
    background: var(--esker-surface);
    color: inherit;
    box-shadow: 0 12px 40px rgb(0 0 0 / 0.25);
  }
  .row-menu button { width: 100%; min-height: max(32px, var(--control-height)); justify-content: start; font-weight: 400; }
  .row-menu kbd { margin-left: auto; padding: 0; border: 0; color: var(--esker-muted); font: inherit; font-size: 11px; }
  @media (hover: none) { .row-menu kbd { display: none; } }
`;

/** What can be done with the chosen row. */
export function rowMenu(editor: Editor): TemplateResult {
  const { selected } = editor;
  const write = (text: string): Promise<void> => navigator.clipboard.writeText(text);
  const entry = (label: string, key: string, isOffered: boolean, run: () => unknown): TemplateResult =>
    html`<button class="quiet" ?disabled=${!isOffered} @click=${run}>${label}<kbd aria-hidden="true">Ctrl+${key}</kbd></button>`;
  return html`<div class="row-menu" popover role="group" aria-label="Row menu"
    @click=${({ currentTarget }: Event) => (currentTarget as HTMLElement).hidePopover()}>
    ${entry("Cut", "X", isBranch(selected) && canRemove(selected), () => copyChosen(editor, write, true))}
    ${entry("Copy", "C", isBranch(selected), () => copyChosen(editor, write, false))}
    ${entry("Paste", "V", true, () => pasteFromMenu(editor))}
    ${entry("Duplicate", "D", canDuplicate(selected), () => duplicateChosen(editor))}
  </div>`;
}

/** Under the row's right end, or above it where there is no room. */
export function showRowMenu(menu: HTMLElement, row: Element): void {
  menu.showPopover();
  const { right, top, bottom } = row.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  menu.style.left = `${clamp(right - width, 4, innerWidth - width - 4)}px`;
  menu.style.top = `${bottom + height < innerHeight ? bottom : Math.max(4, top - height)}px`;
  menu.querySelector<HTMLElement>("button:enabled")?.focus();
}
