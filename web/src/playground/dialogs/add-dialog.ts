import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { clamp } from "../../views/common/numbers.ts";
import { searchAdditions } from "../editing/addition-search.ts";
import { type Addition, allAdditions, targetNode } from "../editing/additions.ts";
import { titleOf } from "../editing/items.ts";
import { sampleOf } from "../editing/samples.ts";
import { iconButton, icons } from "../icons.ts";
import { type LandformName, landformHelp, landformNames } from "../landforms/menu.ts";
import { send } from "../state/commands.ts";
import { addItem } from "../state/item-actions.ts";
import { Modal, modalStyles } from "./modal.ts";
import "./terrain-picture.ts";

type Entry = Addition | { group: "Landforms"; type: LandformName; title: string; help: string };

const landformEntries = landformNames.map(
  (name): Entry => ({ group: "Landforms", type: name, title: name, help: landformHelp[name] }),
);
const fetchLandforms = () => import("../landforms/offer.ts");

const nouns = { Landforms: "Landform", Nodes: "Node", Filters: "Filter", Document: "" };
const symbols: Record<string, TemplateResult> = {
  map: icons.map,
  biome: icons.drop,
  entry: icons.tiles,
  scatter: icons.tree,
};

/** The searchable menu of everything that can be added. */
export class AddDialog extends Modal {
  static override properties: PropertyDeclarations = {
    query: { state: true },
    active: { state: true },
    landforms: { state: true },
  };
  declare private query: string;
  declare private active: number;
  declare private landforms: Awaited<ReturnType<typeof fetchLandforms>> | undefined;
  private readonly additions = [...landformEntries, ...allAdditions()];

  static override styles = [
    baseStyles,
    modalStyles,
    css`
      dialog { width: 580px; max-height: min(680px, 84dvh); margin-top: 8dvh; }
      .search { display: flex; gap: 10px; align-items: center; padding: 8px 10px 8px 18px; color: var(--esker-muted); }
      .search input[role] { flex: 1; height: 36px; padding: 0; border: 0; outline: 0; background: none; color: var(--esker-text); font-size: 16px; }
      ul { margin: 0; padding: 6px; overflow: auto; border-top: 1px solid var(--esker-border); scrollbar-width: thin; outline-offset: -2px; }
      li { display: flex; gap: 12px; align-items: center; padding: 5px 12px 5px 6px; border-radius: 10px; cursor: pointer; }
      .picture { display: grid; flex: none; place-items: center; width: 44px; height: 44px; border-radius: 8px; background: var(--well); color: var(--esker-muted); }
      li[aria-selected="true"] { background: var(--tint); }
      li[aria-selected="true"] :is(svg, b) { color: var(--esker-accent); }
      li > div { flex: 1; min-width: 0; }
      li b { font-weight: 600; }
      li p { margin: 0; overflow: hidden; font-size: 12px; text-overflow: ellipsis; white-space: nowrap; }
      li[aria-selected="true"] p { white-space: normal; }
      ul:not([hidden]) { display: grid; grid-template-columns: repeat(7, minmax(0, 1fr)); }
      li:not(.tile) { grid-column: 1 / -1; }
      li.tile { flex-direction: column; gap: 3px; margin-bottom: 6px; padding: 5px; font-size: 12px; text-align: center; white-space: nowrap; }
      .tile .picture { width: 100%; height: auto; aspect-ratio: 1; }
      .tile :is(p, small) { display: none; }
      @media (max-width: 560px) { ul:not([hidden]) { grid-template-columns: repeat(4, minmax(0, 1fr)); } }
      small { font-size: 11px; }
      footer { padding: 9px 18px; border-top: 1px solid var(--esker-border); font-size: 12px; overflow-wrap: anywhere; }
    `,
  ];

  constructor() {
    super();
    this.query = "";
    this.active = 0;
    // A failure is reported if one is chosen.
    fetchLandforms().then(
      (landforms) => Object.assign(this, { landforms }),
      () => undefined,
    );
  }

  /** Until there is a search, the landforms lie side by side. */
  private isTile(entry: Entry | undefined): boolean {
    return entry?.group === "Landforms" && !this.query.trim();
  }

  private get found(): Entry[] {
    return searchAdditions(this.additions, this.query);
  }

  protected override render(): TemplateResult {
    const { found } = this;
    const { doc } = this.editor;
    return this.renderDialog(
      "Add",
      html`
        <div class="search">
          ${icons.search}
          <input role="combobox" aria-label="Search for something to add" placeholder="Search nodes and filters" autofocus
            autocomplete="off" aria-controls="found" aria-expanded=${found.length > 0}
            aria-activedescendant=${found.length ? `found-${this.active}` : nothing}
            @input=${this.search} @keydown=${this.press}>
          ${iconButton(icons.close, "Close", () => this.close())}
        </div>
        <ul id="found" role="listbox" aria-label="Things to add" tabindex="0" ?hidden=${!found.length} @keydown=${this.press}>
          ${found.map(
            (addition, index) => html`<li id="found-${index}" role="option" aria-selected=${index === this.active}
              class=${this.isTile(addition) ? "tile" : ""} title=${this.isTile(addition) ? addition.help : nothing}
              aria-description=${addition.help} @click=${() => this.add(addition)}>
              ${this.renderPicture(addition)}
              <div><b>${addition.title}</b><p class="muted" aria-hidden="true">${addition.help}</p></div>
              <small class="muted">${nouns[addition.group]}</small>
            </li>`,
          )}
        </ul>
        <footer class="muted" role="status">
          ${found.length ? `Landforms go where you click. Nodes and filters go into ${titleOf(doc, targetNode(doc))}.` : `Nothing matches "${this.query}".`}
        </footer>
      `,
    );
  }

  private renderPicture(addition: Entry): TemplateResult {
    const isLandform = addition.group === "Landforms";
    const sample = isLandform ? this.landforms?.sampleOfLandform(addition.type) : sampleOf(addition);
    const pixels = isLandform ? 129 : 97;
    if (!sample) return html`<span class="picture">${symbols[addition.type] ?? icons.gallery}</span>`;
    const key = `${addition.group} ${addition.type}`;
    return html`${keyed(
      key,
      html`<esker-terrain-picture class="picture" .editor=${this.editor} .pointer=${key} .source=${sample} width=${pixels} height=${pixels}>
      </esker-terrain-picture>`,
    )}`;
  }

  protected override updated(): void {
    this.find('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
  }

  private search(event: Event): void {
    this.query = (event.target as HTMLInputElement).value;
    this.active = 0;
  }

  private press(event: KeyboardEvent): void {
    const { found } = this;
    const addition = found[this.active];
    const sideways = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key] ?? (this.isTile(addition) && sideways);
    if (step) this.active = clamp(this.active + step, 0, Math.max(0, found.length - 1));
    else if (event.key === "Enter" && addition) void this.add(addition);
    else return;
    event.preventDefault();
  }

  private async add(entry: Entry): Promise<void> {
    const { editor } = this;
    if (entry.group === "Landforms") {
      await fetchLandforms().then(
        ({ pickSpotFor }) => pickSpotFor(editor, entry.type),
        (error) => editor.notices.showError(error, "The landforms could not be fetched."),
      );
    } else if (entry.needsImage && Object.keys(editor.doc.images ?? {}).length === 0) send(this, "open-file");
    else addItem(editor, entry.apply);
    this.close();
  }
}

define("esker-add-dialog", AddDialog);
