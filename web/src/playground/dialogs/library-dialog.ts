import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { download, fileNameOf } from "../files.ts";
import { iconButton, icons } from "../icons.ts";
import type { TerrainLoader } from "../state/loader.ts";
import { copyOf, explainStorageError, type Listing, type SavedRecord } from "../storage/store.ts";
import { Modal, modalStyles } from "./modal.ts";
import "./terrain-picture.ts";

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The terrains saved in this browser, each with its versions and autosaves. */
export class LibraryDialog extends Modal {
  static override properties: PropertyDeclarations = {
    loader: { attribute: false },
    listing: { state: true },
    problem: { state: true },
    doomed: { state: true },
  };
  declare loader: TerrainLoader;
  declare private listing: Listing | undefined;
  declare private problem: string | undefined;
  /** The record that waits for its deletion to be confirmed. */
  declare private doomed: string | undefined;

  static override styles = [
    baseStyles,
    modalStyles,
    css`
      dialog { width: 620px; max-height: min(720px, 100dvh - 24px); }
      section { display: flex; gap: 14px; padding: 14px 0; border-top: 1px solid var(--esker-border); }
      section > div { flex: 1; min-width: 0; }
      esker-terrain-picture { flex: none; width: 72px; height: 72px; border-radius: 10px; }
      h3 { margin: 0 0 4px; font-size: 14px; font-weight: 600; overflow-wrap: anywhere; }
      ul { margin: 0; padding: 0; list-style: none; }
      li { display: flex; flex-wrap: wrap; gap: 2px 4px; align-items: center; justify-content: end; padding: 2px 0; }
      li > span { flex: 1 1 190px; }
      time { margin-left: 6px; font-size: 12px; }
      .content > p { margin: 0 0 12px; }
    `,
  ];

  override connectedCallback(): void {
    super.connectedCallback();
    void this.perform(() => this.loader.saver?.flush());
  }

  protected override render(): TemplateResult {
    const { records = [], unreadable = 0 } = this.listing ?? {};
    const terrains = [...new Set(records.map(({ terrain }) => terrain))];
    const save = (): unknown => this.perform(() => this.loader.saver?.saveVersion());
    const damage = `${unreadable} ${unreadable === 1 ? "record is" : "records are"} damaged or from a newer Esker, and left untouched.`;
    return this.renderDialog("Saved terrains", [
      this.renderHeader(
        "Saved terrains",
        html`<button class="primary" @click=${save}>${icons.save} Save a version</button>`,
      ),
      html`<div class="content">
        ${this.problem ? html`<p class="error" role="alert">${this.problem}</p>` : nothing}
        ${unreadable ? html`<p class="error" role="alert">${damage}</p>` : nothing}
        <p class="muted">
          ${this.listing && !records.length ? "Nothing is saved yet. Edits are autosaved as you go." : nothing}
          Terrains stay in this browser only. Download one to keep it elsewhere.
        </p>
        ${repeat(terrains, String, (id) => this.renderTerrain(records.filter(({ terrain }) => terrain === id)))}
      </div>`,
    ]);
  }

  private renderTerrain(records: SavedRecord[]): unknown {
    const [newest] = records;
    if (!newest) return nothing;
    const versions = records.filter(({ kind }) => kind === "version").reverse();
    const labelOf = (record: SavedRecord): string =>
      record.kind === "draft" ? "Autosave" : `Version ${versions.indexOf(record) + 1}`;
    return html`<section role="group" aria-label=${newest.name}>
      <esker-terrain-picture .editor=${this.editor} .pointer=${newest.id} .source=${newest.document} width="144" height="144">
      </esker-terrain-picture>
      <div><h3>${newest.name}</h3><ul>${records.map((record) => this.renderRecord(record, labelOf(record)))}</ul></div>
    </section>`;
  }

  private renderRecord(record: SavedRecord, label: string): TemplateResult {
    const { store } = this.loader;
    const open = (): void => {
      void this.loader.openRecord(record);
      this.close();
    };
    const isDoomed = this.doomed === record.id;
    const remove = (): void => {
      this.doomed = record.id;
      if (isDoomed) void this.perform(() => store.remove(record.id));
    };
    return html`<li>
      <span>${label} <time class="muted">${clock.format(record.time)}</time></span>
      <button aria-label="Open ${label}" @click=${open}>Open</button>
      ${iconButton(icons.duplicate, `Duplicate ${label}`, () => this.perform(() => store.add(copyOf(record))))}
      ${iconButton(icons.download, `Download ${label}`, () => download(fileNameOf(record.name, "json"), record.document))}
      <button class=${isDoomed ? "error" : "icon"} aria-label=${isDoomed ? "Delete for good" : `Delete ${label}`}
        title="Delete" @click=${remove} @blur=${() => Object.assign(this, { doomed: undefined })}>
        ${isDoomed ? "Delete for good" : icons.trash}
      </button>
    </li>`;
  }

  /** Changes the store, and shows it as it then is. */
  private async perform(work: () => Promise<unknown> | undefined): Promise<void> {
    try {
      await work();
      this.listing = await this.loader.store.list();
      this.problem = this.loader.saver?.problem;
    } catch (error) {
      this.problem = error instanceof SyntaxError ? "That record is damaged." : explainStorageError(error);
    }
  }
}

define("esker-library-dialog", LibraryDialog);
