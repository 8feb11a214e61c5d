import { html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { styleMap } from "lit/directives/style-map.js";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { wordsOf } from "../../controls/words.ts";
import { keepDrag } from "../../views/common/touch.ts";
import { addBiome, addMap, addScatter, addTileEntry } from "../editing/additions.ts";
import { childrenPassingBack } from "../editing/double-count.ts";
import {
  isBranch,
  isMasked,
  isNode,
  isZone,
  kindOf,
  lastKey,
  nodeAt,
  ownerOf,
  titleOf,
  typeTitleOf,
} from "../editing/items.ts";
import { isForm } from "../editing/landform-parts.ts";
import { outlineOf, type Row, type Section } from "../editing/outline-rows.ts";
import { canMute, canSolo, isMuted } from "../editing/preview.ts";
import { usesOfShape } from "../editing/shapes.ts";
import { type Direction, moveItem } from "../editing/structure.ts";
import { iconButton, icons } from "../icons.ts";
import { send } from "../state/commands.ts";
import { EditorElement } from "../state/editor-element.ts";
import { identityOf } from "../state/identity.ts";
import { addItem, removeChosen, stepChosen, toggleMute, toggleSolo } from "../state/item-actions.ts";
import { itemPicture } from "./item-picture.ts";
import { type Drop, dragRow } from "./outline-drag.ts";
import { outlineStyles } from "./outline-styles.ts";
import { rowMenu, rowMenuStyles, showRowMenu } from "./row-menu.ts";
import "./share.ts";

type Adder = [label: string, add: (doc: CanonicalDocument) => CanonicalDocument, whenEmpty?: string];

const adders: Partial<Record<Section["title"], Adder>> = {
  Maps: ["Add a map", addMap],
  Biomes: ["Add a biome", addBiome, "The five standard levels apply."],
  Tiles: ["Add a tile", addTileEntry],
  Objects: ["Add objects", addScatter],
};
const directions: Record<string, Direction> = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "out", ArrowRight: "in" };

/** The document as trees and lists, with a live picture on each row. */
export class Outline extends EditorElement {
  static override properties: PropertyDeclarations = { drag: { state: true } };
  static override styles = [baseStyles, outlineStyles, rowMenuStyles];
  declare private drag: { from: string; drop?: Drop } | undefined;
  /** By identity, the nodes that have been folded or unfolded. Of the rest, only a landform's form is folded. */
  private readonly collapsed = new Map<unknown, boolean>();
  private sections: Section[] = [];
  private shownSelection?: string;
  private focusFollows = false;

  async focusChosen(): Promise<void> {
    await this.updateComplete;
    this.find('[aria-selected="true"]')?.focus();
  }

  protected override willUpdate(): void {
    const { editor, collapsed } = this;
    for (let at = ownerOf(editor.selected); isNode(at); at = ownerOf(at)) collapsed.set(identityOf(editor, at), false);
    this.sections = outlineOf(editor.doc, { has: (node) => collapsed.get(identityOf(editor, node)) ?? isForm(node) });
    this.focusFollows = this.shadowRoot?.activeElement?.matches(".item") ?? false;
  }

  protected override render(): TemplateResult {
    return html`
      <div class="top">
        <button aria-keyshortcuts="A" @click=${() => send(this, "add")}>
          ${icons.add} Add a node or filter <kbd aria-hidden="true">A</kbd>
        </button>
      </div>
      <div class="scroll">${this.sections.map((section) => this.renderSection(section))}</div>
      ${rowMenu(this.editor)}
    `;
  }

  protected override updated(): void {
    const chosen = this.find('[aria-selected="true"]');
    if (this.focusFollows) chosen?.focus({ preventScroll: true });
    if (this.shownSelection !== this.editor.selected) chosen?.scrollIntoView({ block: "nearest" });
    this.shownSelection = this.editor.selected;
  }

  private renderSection({ title, rows }: Section): TemplateResult {
    const [label, add, whenEmpty] = adders[title] ?? [];
    return html`
      ${title === "Shapes" && rows.length ? html`<div class="heading"><h2>${title}</h2></div>` : nothing}
      ${
        label && add
          ? html`<div class="heading"><h2>${title}</h2>${iconButton(icons.add, label, () => addItem(this.editor, add))}</div>`
          : nothing
      }
      ${
        rows.length
          ? html`<div role="tree" aria-label=${title} @keydown=${this.press}>${rows.map((row) => this.renderRow(row))}</div>`
          : whenEmpty && html`<p class="empty">${whenEmpty}</p>`
      }
    `;
  }

  private renderRow({ pointer, depth, expanded, skipped }: Row): TemplateResult {
    const { editor, drag } = this;
    const { doc, preview, selected } = editor;
    const kind = kindOf(pointer);
    const node = isNode(pointer) ? nodeAt(doc, pointer) : undefined;
    const muted = isMuted(doc, preview, pointer);
    const title = titleOf(doc, pointer);
    const detail = this.detailOf(pointer);
    const hasShare = kind === "biome" || kind === "entry" || (kind === "node" && node && isMasked(node));
    const filters = kind === "shape" ? usesOfShape(doc, title).map(([use]) => use) : [pointer];
    const warning =
      node && childrenPassingBack(node).length > 1
        ? "Counted more than once"
        : editor.warnings.find(({ path }) => filters.includes(path))?.message;
    const classes = { item: true, slim: !detail, silent: muted || skipped === true, lifted: drag?.from === pointer };
    // For the pointer only: the inspector and the keys M and S do the same.
    const toggle = (label: string, icon: unknown, on: boolean, act: typeof toggleMute): TemplateResult =>
      html`<button class="icon" tabindex="-1" title=${label} aria-pressed=${on}
        @click=${(event: Event) => {
          event.stopPropagation();
          act(editor, pointer);
        }}>${icon}</button>`;
    return html`<div class=${classMap(classes)} style=${styleMap({ "--depth": String(depth) })} role="treeitem"
      aria-description=${[detail, warning].filter(Boolean).join(". ") || nothing}
      aria-level=${depth + 1} aria-selected=${pointer === selected} aria-expanded=${expanded ?? nothing}
      tabindex=${pointer === selected ? 0 : -1} data-item=${pointer}
      data-drop=${drag?.drop?.target === pointer ? drag.drop.placement : nothing}
      @click=${() => this.choose(pointer)} @dblclick=${this.startRenaming}
      @contextmenu=${(event: Event) => event.preventDefault()} @auxclick=${(event: MouseEvent) => event.button === 2 && this.openMenu(event, pointer)}
      @pointerdown=${(event: PointerEvent) => this.lift(event, pointer)} @touchmove=${keepDrag}>
      <span class="twisty" @click=${() => expanded !== undefined && this.fold(pointer, expanded)}>
        ${expanded === undefined ? nothing : icons.chevron}
      </span>
      ${itemPicture(editor, pointer)}
      <div class="text">
        <div class="name">${title}</div>
        ${detail ? html`<div class="detail" aria-hidden="true">${kind === "filter" ? icons.filter : nothing}${detail}</div>` : nothing}
      </div>
      ${warning ? html`<span class="warning" aria-hidden="true" title=${warning}>${icons.warning}</span>` : nothing}
      ${hasShare ? html`<esker-share aria-hidden="true" title="Share of the map" .editor=${editor} .pointer=${pointer}></esker-share>` : nothing}
      <span class="toggles" aria-hidden="true">
        ${canSolo(pointer) ? toggle("Solo", icons.solo, preview.solo === pointer, toggleSolo) : nothing}
        ${canMute(pointer) ? toggle("Mute", muted ? icons.hidden : icons.visible, muted, toggleMute) : nothing}
        ${
          isBranch(pointer) && pointer === selected
            ? html`<button class="icon" tabindex="-1" title="Cut, copy or paste"
                @click=${(event: Event) => this.openMenu(event, pointer)}>${icons.more}</button>`
            : nothing
        }
      </span>
    </div>`;
  }

  private detailOf(pointer: string): string {
    const { doc } = this.editor;
    const kind = kindOf(pointer);
    if (kind === "filter") return typeTitleOf(doc, pointer);
    if (kind === "map") return `${typeTitleOf(doc, pointer)} · ${lastKey(pointer)}`;
    if (kind !== "node") return "";
    const node = nodeAt(doc, pointer);
    const what = isZone(node) ? `${wordsOf(node.parent?.type ?? "")} mask` : typeTitleOf(doc, pointer);
    return `${what} · ${wordsOf(node.combine ?? "add").toLowerCase()}`;
  }

  private choose(pointer: string): void {
    if (pointer === this.editor.selected) send(this, "inspect");
    this.editor.select(pointer);
  }

  private async openMenu(event: Event | undefined, pointer: string): Promise<void> {
    event?.stopPropagation();
    this.editor.select(pointer);
    // The focus comes back to the row when the menu closes.
    await this.focusChosen();
    const [menu, row] = [this.find(".row-menu"), this.find('[aria-selected="true"]')];
    if (menu && row) showRowMenu(menu, row);
  }

  private startRenaming({ target }: Event): void {
    if ((target as Element).closest(".text")) send(this, "rename");
  }

  private fold(pointer: string, collapse: boolean): void {
    this.editor.select(pointer);
    this.collapsed.set(identityOf(this.editor, pointer), collapse);
    this.requestUpdate();
  }

  private lift(event: PointerEvent, from: string): void {
    const scroller = this.find(".scroll");
    if (event.button !== 0 || !scroller || !this.shadowRoot) return;
    dragRow(event, from, {
      root: this.shadowRoot,
      scroller,
      hover: (drop) => {
        this.drag = { from, drop };
      },
      finish: (drop) => {
        this.drag = undefined;
        if (drop) void this.editor.edit((doc) => moveItem(doc, from, drop.target, drop.placement));
      },
    });
  }

  private press(event: KeyboardEvent): void {
    const action = event.ctrlKey || event.metaKey ? undefined : this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  private actionFor({ key, altKey, shiftKey }: KeyboardEvent): (() => unknown) | undefined {
    const { editor } = this;
    const pointer = editor.selected;
    const direction = directions[key];
    if (altKey) return direction && (() => stepChosen(editor, direction));
    const rows = this.sections.flatMap((section) => section.rows);
    const index = rows.findIndex((row) => row.pointer === pointer);
    const expanded = rows[index]?.expanded;
    const go = (row: Row | undefined): void => row && editor.select(row.pointer);
    const actions: Record<string, () => unknown> = {
      ArrowUp: () => go(rows[index - 1]),
      ArrowDown: () => go(rows[index + 1]),
      Home: () => go(rows[0]),
      End: () => go(rows.at(-1)),
      ArrowLeft: () => (expanded ? this.fold(pointer, true) : go(rows.find((row) => row.pointer === ownerOf(pointer)))),
      ArrowRight: () => (expanded === false ? this.fold(pointer, false) : expanded && go(rows[index + 1])),
      Enter: () => send(this, "rename"),
      F2: () => send(this, "rename"),
      ContextMenu: () => this.openMenu(undefined, pointer),
      ...(shiftKey && { F10: () => this.openMenu(undefined, pointer) }),
      Delete: () => removeChosen(editor),
      Backspace: () => removeChosen(editor),
      m: () => toggleMute(editor, pointer),
      s: () => toggleSolo(editor, pointer),
    };
    return actions[key.length === 1 ? key.toLowerCase() : key];
  }
}

define("esker-outline", Outline);
