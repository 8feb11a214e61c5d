import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { define } from "../../controls/define.ts";
import { randomSeed } from "../../controls/numbers.ts";
import { baseStyles } from "../../controls/theme.ts";
import { isWholeSite } from "../../site/address.ts";
import { sameJson } from "../../views/common/documents.ts";
import { iconButton, icons, logo } from "../icons.ts";
import { type Command, send } from "../state/commands.ts";
import { EditorElement } from "../state/editor-element.ts";
import type { Status } from "../storage/status.ts";

type Entry = [command: Command, label: string, icon: TemplateResult, shortcut?: string];

const gallery: Entry = ["gallery", "Gallery", icons.gallery];
const tutorial: Entry = ["tutorial", "Tutorial", icons.tutorial];
const exporting: Entry = ["export", "Export", icons.export];
const embed: Entry = ["embed", "Embed", icons.code];
const menu: Entry[][] = [
  [["new", "New empty terrain", icons.file], gallery, ["library", "Saved terrains", icons.history]],
  [
    ["save", "Save a version", icons.save, "Ctrl+S"],
    ["open-file", "Open or import a file", icons.folder, "Ctrl+O"],
    ["download", "Download as JSON", icons.download],
  ],
  [exporting, embed],
  [tutorial, ["drawing-lesson", "Drawing lesson", icons.draw], ["theme", "Switch light and dark", icons.theme]],
];

export class TopBar extends EditorElement {
  static override properties: PropertyDeclarations = {
    status: { attribute: false, hasChanged: (now: unknown, before: unknown) => !sameJson(now, before) },
  };
  declare status: Status;

  static override styles = [
    baseStyles,
    css`
      :host { display: block; min-width: 0; }
      header { display: flex; gap: 4px; align-items: center; height: 48px; padding: 0 10px 0 8px; }
      header > button, .group > button { min-height: max(32px, var(--control-height)); }
      button.icon { width: max(32px, var(--control-height)); }
      button.quiet svg { color: var(--esker-muted); }
      h1 { display: flex; gap: 8px; align-items: center; margin: 0 6px 0 2px; font-size: 15px; font-weight: 650; letter-spacing: -0.02em; }
      .logo { width: 24px; height: 24px; }
      .title { display: flex; flex: 1; gap: 6px; align-items: center; min-width: 0; white-space: nowrap; }
      .title input[name] {
        min-width: 48px;
        max-width: 280px;
        border-color: transparent;
        background: none;
        font-weight: 500;
        text-overflow: ellipsis;
        field-sizing: content;
      }
      .title input[name]:is(:hover, :focus) { border-color: var(--esker-border); background: var(--well); }
      .status { display: flex; flex: none; gap: 4px; align-items: center; max-width: calc(100% - 54px); font-size: 12px; }
      .status > span, .saved-as { overflow: hidden; text-overflow: ellipsis; }
      .saved-as { flex-shrink: 100; margin-left: -3px; font-size: 12px; }
      hr { height: 18px; margin: 0 4px; border: 0; border-left: 1px solid var(--esker-border); }
      [popover] {
        inset: 46px auto auto 8px;
        width: 250px;
        max-height: calc(100dvh - 56px);
        margin: 0;
        padding: 0 5px;
        border: 1px solid var(--esker-border);
        border-radius: 12px;
        background: var(--esker-surface);
        color: inherit;
        box-shadow: 0 12px 40px rgb(0 0 0 / 0.25);
      }
      .group { padding: 5px 0; }
      .group + .group { border-top: 1px solid var(--esker-border); }
      .group > :is(button, a) { width: 100%; justify-content: start; gap: 10px; font-weight: 400; }
      a {
        display: flex;
        align-items: center;
        min-height: max(32px, var(--control-height));
        padding: 0 12px;
        border-radius: var(--esker-radius);
        color: inherit;
        text-decoration: none;
      }
      a svg { color: var(--esker-muted); }
      a:hover { background: var(--hover); }
      header > a { padding: 0 8px; }
      kbd { margin-left: auto; color: var(--esker-muted); font: inherit; font-size: 11px; }
      button.narrow { display: none; }
      @media (hover: none) {
        kbd { display: none; }
      }
      @media (max-width: 1099px) {
        .wide { display: none; }
      }
      @media (max-width: 899px) {
        .status.muted, .saved-as { display: none; }
      }
      @media (max-width: 799px) {
        .medium, h1, hr, .primary span { display: none; }
        button.narrow { display: inline-flex; }
        header { gap: 0; padding: 0 6px 0 2px; }
        button.primary { margin-left: 4px; padding: 0 9px; }
      }
    `,
  ];

  protected override render(): TemplateResult {
    const { editor } = this;
    const { text, isWarning, savedAs } = this.status;
    const manual = (content: unknown, className = ""): unknown =>
      isWholeSite()
        ? html`<a class=${className} href="manual/" target="_blank" rel="noopener" aria-label="Manual" title="Manual">${content}</a>`
        : nothing;
    return html`<header>
      <button class="icon" aria-label="Menu" title="Menu" popovertarget="menu">${icons.menu}</button>
      <nav id="menu" popover aria-label="Menu" @click=${() => this.find("#menu")?.hidePopover()}>
        ${menu.map(
          (group, index) => html`<div class="group">
            ${group.map((entry) => this.renderEntry(entry))}
            ${index === menu.length - 1 ? manual([icons.manual, "Manual"]) : nothing}
          </div>`,
        )}
      </nav>
      <h1>${logo} Esker</h1>
      <hr>
      <div class="title">
        <input name="title" aria-label="Title of the terrain" placeholder="Untitled terrain" autocomplete="off"
          spellcheck="false" .value=${editor.doc.name ?? ""} @change=${this.retitle}>
        <span class="status ${isWarning ? "error" : "muted"}" title=${text}>${isWarning ? icons.warning : nothing}<span>${text}</span></span>
        ${savedAs ? html`<span class="saved-as muted">as ${savedAs}</span>` : nothing}
      </div>
      ${iconButton(icons.undo, "Undo", () => editor.undo(), { disabled: !editor.canUndo, repeats: true, shortcut: "Ctrl+Z" })}
      ${iconButton(icons.redo, "Redo", () => editor.redo(), { disabled: !editor.canRedo, repeats: true, shortcut: "Ctrl+Shift+Z" })}
      ${iconButton(icons.dice, "Reroll the seed", () => editor.setValue("/seed", randomSeed()), { repeats: true })}
      <hr>
      <button class="icon narrow" aria-label="Gallery" @click=${() => send(this, "gallery")}>${icons.gallery}</button>
      ${this.renderEntry(gallery, "medium")} ${this.renderEntry(tutorial, "medium")} ${manual(icons.manual, "wide")}
      <hr>
      ${this.renderEntry(embed, "wide")} ${this.renderEntry(exporting, "medium")}
      <button class="primary" aria-label="Copy link" @click=${() => send(this, "copy-link")}>
        ${icons.link}<span>Copy link</span>
      </button>
    </header>`;
  }

  private renderEntry([command, label, icon, shortcut]: Entry, className = ""): TemplateResult {
    return html`<button class="quiet ${className}" @click=${() => send(this, command)}>
      ${icon}${label}${shortcut ? html`<kbd aria-hidden="true">${shortcut}</kbd>` : nothing}
    </button>`;
  }

  private retitle(event: Event): void {
    this.editor.setValue("/name", (event.target as HTMLInputElement).value.trim() || undefined);
  }
}

define("esker-top-bar", TopBar);
