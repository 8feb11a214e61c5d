import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { download, fileNameOf } from "../files.ts";
import { iconButton, icons } from "../icons.ts";
import type { TerrainLoader } from "../state/loader.ts";
import { newestOfEachTerrain, recordsOf, type SavedRecord, versionNumbers } from "../storage/records.ts";
import { explainStorageError, type Listing } from "../storage/store.ts";
import { Modal, modalStyles } from "./modal.ts";
import "./terrain-picture.ts";

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

interface Deletion {
  /** The id of the record, or of the terrain. */
  key: string;
  records: SavedRecord[];
}

/** The terrains saved in this browser, each with its versions and its autosave. */
export class LibraryDialog extends Modal {
  static override properties: PropertyDeclarations = {
    loader: { attribute: false },
    listing: { state: true },
    problem: { state: true },
    doomed: { state: true },
    renaming: { state: true },
    deletions: { state: true },
  };
  declare loader: TerrainLoader;
  declare private listing: Listing | undefined;
  declare private problem: string | undefined;
  /** The record or terrain that waits for its deletion to be confirmed. */
  declare private doomed: string | undefined;
  declare private renaming: string | undefined;
  /** They stay in the list, and can be undone, until the dialog closes. */
  declare private deletions: Deletion[];
  private readonly relist = (): void => void this.list();

  static override styles = [
    baseStyles,
    modalStyles,
    css`
      dialog { width: 620px; max-height: min(720px, 100dvh - 24px); }
      section { display: flex; gap: 14px; padding: 14px 0; border-top: 1px solid var(--esker-border); }
      section > div { flex: 1; min-width: 0; }
      esker-terrain-picture { flex: none; width: 72px; height: 72px; border-radius: 10px; }
      h3 { margin: 0; font-size: 14px; font-weight: 600; overflow-wrap: anywhere; }
      ul { margin: 0; padding: 0; list-style: none; }
      .line { display: flex; flex-wrap: wrap; gap: 2px 4px; align-items: center; justify-content: end; padding: 2px 0; }
      .line > :first-child { flex: 1 1 190px; overflow-wrap: anywhere; }
      .line.title > :first-child { flex-basis: 100px; }
      .actions { display: flex; gap: 4px; }
      time, .shown { margin-left: 6px; font-size: 12px; }
      .shown { color: var(--esker-accent); white-space: nowrap; }
      .content > p { margin: 0 0 12px; }
      @media (max-width: 520px) {
        esker-terrain-picture { width: 48px; height: 48px; }
      }
    `,
  ];

  constructor() {
    super();
    this.deletions = [];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.loader.store.addEventListener("change", this.relist);
    void this.perform(() => this.loader.finishWrites());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.loader.store.removeEventListener("change", this.relist);
  }

  protected override render(): TemplateResult {
    const { records: stored = [], unreadable = 0 } = this.listing ?? {};
    const deleted = this.deletions.flatMap(({ records }) => records);
    const records = [...new Map([...deleted, ...stored].map((record) => [record.id, record])).values()];
    records.sort((a, b) => b.time - a.time);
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
        ${repeat(
          newestOfEachTerrain(records),
          ({ terrain }) => terrain,
          ({ terrain }) => this.renderTerrain(terrain, recordsOf(records, terrain), recordsOf(stored, terrain)),
        )}
      </div>`,
    ]);
  }

  /** `rows` are the records that are `stored`, and those that were just deleted. */
  private renderTerrain(terrain: string, rows: SavedRecord[], stored: SavedRecord[]): unknown {
    const newest = stored[0] ?? rows[0];
    if (!newest) return nothing;
    const deletion = stored.length ? undefined : this.deletionOf(terrain);
    if (deletion) return html`<section><div class="line">${this.renderDeleted(newest.name, deletion)}</div></section>`;
    const numbers = versionNumbers(rows);
    const numbered = (record: SavedRecord): SavedRecord =>
      numbers.has(record.id) ? { ...record, number: numbers.get(record.id) } : record;
    return html`<section role="group" aria-label=${newest.name}>
      <esker-terrain-picture .editor=${this.editor} .pointer=${newest.id} .source=${newest.document} width="144" height="144">
      </esker-terrain-picture>
      <div>
        <div class="line title">
          ${this.renaming === terrain ? this.renderNameField(newest) : html`<h3>${newest.name}</h3>`}
          ${
            stored.length
              ? [
                  iconButton(icons.rename, "Rename the terrain", () => this.startRenaming(terrain)),
                  this.renderBin("the terrain", { key: terrain, records: stored.map(numbered) }),
                ]
              : nothing
          }
        </div>
        <ul>${repeat(
          rows,
          ({ id }) => id,
          (record) => this.renderRecord(numbered(record), stored.includes(record)),
        )}</ul>
      </div>
    </section>`;
  }

  private renderNameField({ terrain, name }: SavedRecord): TemplateResult {
    const finish = (title: string): void => {
      if (this.renaming !== terrain) return;
      this.renaming = undefined;
      if (title && title !== name) void this.perform(() => this.loader.saver?.rename(terrain, title));
    };
    const typed = ({ target }: Event): string => (target as HTMLInputElement).value.trim();
    const press = (event: KeyboardEvent): void => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      finish(event.key === "Enter" ? typed(event) : name);
      (event.target as HTMLElement).parentElement?.querySelector("button")?.focus();
    };
    return html`<input aria-label="New title" autocomplete="off" spellcheck="false" value=${name}
      @keydown=${press} @blur=${(event: Event) => finish(typed(event))}>`;
  }

  private renderRecord(record: SavedRecord, isStored: boolean): unknown {
    const label = record.kind === "draft" ? "Autosave" : `Version ${record.number}`;
    if (!isStored) {
      const deletion = this.deletions.find(({ records }) => records.some(({ id }) => id === record.id));
      return deletion && html`<li class="line">${this.renderDeleted(label, deletion)}</li>`;
    }
    const open = (): void => {
      void this.loader.openRecord(record);
      this.close();
    };
    const isShown = this.editor.origin.record?.id === record.id;
    return html`<li class="line">
      <span>${label} <time class="muted">${clock.format(record.time)}</time>
        ${isShown ? html`<span class="shown">On screen</span>` : nothing}</span>
      <span class="actions">
        <button aria-label="Open ${label}" @click=${open}>Open</button>
        ${iconButton(icons.duplicate, `Duplicate ${label}`, () => this.perform(() => this.loader.store.duplicate(record)))}
        ${iconButton(icons.download, `Download ${label}`, () => download(fileNameOf(record.name, "json"), record.document))}
        ${this.renderBin(label, { key: record.id, records: [record] })}
      </span>
    </li>`;
  }

  private renderBin(label: string, deletion: Deletion): TemplateResult {
    const isDoomed = this.doomed === deletion.key;
    const press = (): void => {
      this.doomed = isDoomed ? undefined : deletion.key;
      if (isDoomed) void this.perform(() => this.delete(deletion));
    };
    const spare = (): void => {
      if (this.doomed === deletion.key) this.doomed = undefined;
    };
    return html`<button class=${isDoomed ? "error" : "icon"} aria-label=${isDoomed ? "Delete for good" : `Delete ${label}`}
      title="Delete ${label}" @click=${press} @blur=${spare}>${isDoomed ? "Delete for good" : icons.trash}</button>`;
  }

  private renderDeleted(label: string, deletion: Deletion): TemplateResult {
    const undo = async (): Promise<void> => {
      await this.loader.store.restore(deletion.records);
      await this.list();
      this.deletions = this.deletions.filter((other) => other !== deletion);
    };
    return html`<span class="muted" role="status">Deleted ${label}. You can undo that until you close this list.</span>
      <button data-undoes=${deletion.key} @click=${() => this.perform(undo)}>Undo</button>`;
  }

  private deletionOf(key: string): Deletion | undefined {
    return this.deletions.findLast((deletion) => deletion.key === key);
  }

  private async delete(deletion: Deletion): Promise<void> {
    this.deletions = [...this.deletions, deletion];
    await this.loader.store.remove(deletion.records);
    await this.list();
    await this.updateComplete;
    this.find(`[data-undoes="${CSS.escape(deletion.key)}"]`)?.focus();
  }

  private async startRenaming(terrain: string): Promise<void> {
    this.renaming = terrain;
    await this.updateComplete;
    const input = this.find<HTMLInputElement>("input");
    input?.focus();
    input?.select();
  }

  /** Changes the store, and shows it as it then is. */
  private async perform(work: () => Promise<unknown> | undefined): Promise<void> {
    try {
      await work();
      this.problem = this.loader.saver?.problem;
    } catch (error) {
      this.problem = explainStorageError(error);
    }
    await this.list();
  }

  private async list(): Promise<void> {
    try {
      this.listing = await this.loader.store.list();
    } catch (error) {
      this.problem = explainStorageError(error);
    }
  }
}

define("esker-library-dialog", LibraryDialog);
