import { css, html, type PropertyDeclarations, type TemplateResult } from "lit";
import { presets } from "../../../../wasm/src/entries/presets.ts";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { icons } from "../icons.ts";
import { type Command, send } from "../state/commands.ts";
import type { TerrainLoader } from "../state/loader.ts";
import { galleryShelves, pictureOfPreset, type Shelf } from "./gallery-shelves.ts";
import { Modal, modalStyles } from "./modal.ts";

export class GalleryDialog extends Modal {
  static override properties: PropertyDeclarations = { loader: { attribute: false } };
  declare loader: TerrainLoader;

  static override styles = [
    baseStyles,
    modalStyles,
    css`
      dialog { width: 1100px; max-height: min(860px, 100dvh - 24px); }
      .starts { display: flex; flex-wrap: wrap; gap: 8px; }
      .starts button { min-height: 36px; }
      .starts svg { color: var(--esker-accent); }
      ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(220px, 40%), 1fr)); gap: 16px 12px; margin: 0; padding: 0; list-style: none; }
      li button, li button:hover:enabled { display: block; width: 100%; padding: 0; border: 0; border-radius: 10px; background: none; text-align: start; }
      li button:hover img { outline: 2px solid var(--esker-accent); outline-offset: 1px; }
      nav { display: flex; flex: none; gap: 6px; padding: 2px 22px 10px; overflow-x: auto; scrollbar-width: none; }
      nav button { border-color: transparent; border-radius: 18px; background: var(--well); }
      section { padding-top: 4px; }
      section + section, .starts { margin-top: 24px; }
      h3 { display: inline; margin: 0 6px 0 0; font-size: 14px; font-weight: 600; }
      section p { display: inline; }
      section ul { margin-top: 8px; }
      @media (max-width: 520px) {
        nav { padding-inline: 14px; }
      }
      img { display: block; width: 100%; aspect-ratio: 3 / 2; margin-bottom: 6px; border-radius: 10px; background: var(--well); }
      small { display: block; font-size: 12px; font-weight: 400; }
    `,
  ];

  protected override render(): TemplateResult {
    const start = (command: Command, icon: unknown, label: string): TemplateResult =>
      html`<button @click=${() => this.leave(() => send(this, command))}>${icon}${label}</button>`;
    const card = ([name, caption]: Shelf["entries"][number]): unknown => {
      const doc = presets[name];
      return (
        doc &&
        html`<li><button aria-description=${caption}
          @click=${() => this.leave(() => this.loader.openDocument(doc))}>
          <img src=${pictureOfPreset(name)} alt="" loading="lazy">
          ${doc.name ?? name}<small class="muted" aria-hidden="true">${caption}</small>
        </button></li>`
      );
    };
    const shelves = galleryShelves();
    const jumpTo = (index: number): void => this.renderRoot.querySelectorAll("section")[index]?.scrollIntoView();
    return this.renderDialog("Gallery", [
      this.renderHeader("Gallery"),
      html`<nav aria-label="Shelves">
        ${shelves.map(({ title }, index) => html`<button @click=${() => jumpTo(index)}>${title}</button>`)}
      </nav>
      <div class="content">
        ${shelves.map(
          ({ title, about, entries }) =>
            html`<section><h3>${title}</h3> <p class="muted">${about}</p><ul>${entries.map(card)}</ul></section>`,
        )}
        <div class="starts">
          ${start("new", icons.file, "Start empty")} ${start("tutorial", icons.tutorial, "Take the tutorial")}
          ${start("open-file", icons.folder, "Open a file")}
        </div>
      </div>`,
    ]);
  }

  private leave(action: () => unknown): void {
    action();
    this.close();
  }
}

define("esker-gallery-dialog", GalleryDialog);
