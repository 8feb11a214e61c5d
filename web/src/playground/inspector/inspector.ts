import { html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { type CanonicalDocument, descriptorOf, type Filter, getAt } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { baseStyles, rowStyles } from "../../controls/theme.ts";
import {
  below,
  heightRoot,
  isNode,
  isZone,
  kindOf,
  lastKey,
  nameAt,
  nodeAt,
  ownerOf,
  selectionOf,
  titleOf,
  typeTitleOf,
} from "../editing/items.ts";
import { rename, renameMap } from "../editing/names.ts";
import { canMute, canSolo, isMuted } from "../editing/preview.ts";
import { renameShape, shapePointer } from "../editing/shapes.ts";
import { canDuplicate, canRemove, type Direction, select, stepTarget } from "../editing/structure.ts";
import { iconButton, icons } from "../icons.ts";
import { itemPicture } from "../panels/item-picture.ts";
import type { Change } from "../state/editor.ts";
import { EditorElement } from "../state/editor-element.ts";
import { identityOf } from "../state/identity.ts";
import {
  duplicateChosen,
  editDescribed,
  removeChosen,
  stepChosen,
  toggleMute,
  toggleSolo,
} from "../state/item-actions.ts";
import { inspectorStyles } from "./inspector-styles.ts";
import { sectionsOf } from "./item-sections.ts";

const steps: [Direction, string, string][] = [
  ["up", "Move up", "Alt+Up"],
  ["down", "Move down", "Alt+Down"],
  ["out", "Move out of its parent", "Alt+Left"],
  ["in", "Move into the node above", "Alt+Right"],
];

/** Everything about the chosen item. */
export class Inspector extends EditorElement {
  static override properties: PropertyDeclarations = { help: { state: true } };
  static override styles = [baseStyles, rowStyles, inspectorStyles];
  /** Of the field under the pointer or with the focus. */
  declare private help: string | undefined;
  private shownPointer?: string;
  private shownItem?: unknown;
  /** A zone's mask comes first. That is settled on choosing it, so that controls hold still under the pointer. */
  private maskLeads = false;
  private hadFocus = false;
  /** On a phone the choice is made while this panel is hidden, and a hidden element cannot be scrolled. */
  private readonly scrollToTopOnceShown = new ResizeObserver((_, observer) => {
    if (this.clientHeight === 0) return;
    this.scrollTop = 0;
    observer.disconnect();
  });

  /** While an edit is being checked, its control keeps showing the new choice. */
  protected override follows(change: Change): boolean {
    return change === "tool" ? this.editor.pendingEdits === 0 : super.follows(change);
  }

  focusName(): void {
    const input = this.find<HTMLInputElement>("input.name");
    input?.focus();
    input?.select();
  }

  protected override willUpdate(): void {
    const { doc, selected } = this.editor;
    const item = identityOf(this.editor, selected);
    if (this.shownItem !== item) {
      this.scrollToTopOnceShown.observe(this);
      this.help = undefined;
      this.maskLeads = kindOf(selected) === "node" && isZone(nodeAt(doc, selected));
    }
    this.shownPointer = selected;
    this.shownItem = item;
    this.hadFocus = this.matches(":focus-within");
  }

  protected override render(): TemplateResult {
    const pointer = this.editor.selected;
    return html`
      <header>${this.renderIdentity(pointer)}</header>
      ${canDuplicate(pointer) || canRemove(pointer) ? this.renderActions(pointer) : nothing}
      ${keyed(
        this.shownItem,
        html`<div class="body" tabindex="-1" @pointerover=${this.explain} @focusin=${this.explain}
          @pointerleave=${this.stopExplaining}>
          ${kindOf(pointer) === "map" ? this.renderMapKey(pointer) : nothing} ${sectionsOf(this.editor, pointer, this.maskLeads)}
        </div>`,
      )}
      <footer class=${this.help ? "asked" : ""}>${this.help ?? this.summary(pointer)}</footer>
    `;
  }

  /** A button that removes itself must not drop the keyboard's place. */
  protected override updated(): void {
    if (this.hadFocus && !this.matches(":focus-within")) this.find(".body")?.focus({ preventScroll: true });
  }

  private renderIdentity(pointer: string): TemplateResult {
    const { doc } = this.editor;
    const kind = kindOf(pointer);
    const type = kind === "node" && isZone(nodeAt(doc, pointer)) ? "Zone" : typeTitleOf(doc, pointer);
    let place = canDuplicate(pointer) ? type : "The whole terrain";
    if (kind === "map") place = `Root of the ${lastKey(pointer)} map`;
    if (kind === "node" || kind === "filter") place = `${type} ${kind} in ${titleOf(doc, ownerOf(pointer))}`;
    const name = kind === "shape" ? lastKey(pointer) : (nameAt(doc, pointer) ?? "");
    const input = html`<input class="name" aria-label="Name" placeholder=${titleOf(doc, pointer)} autocomplete="off"
      spellcheck="false" .value=${name} @change=${this.rename}>`;
    return html`
      ${itemPicture(this.editor, pointer)}
      <div class="titles">
        ${canDuplicate(pointer) ? keyed(this.shownItem, input) : html`<h2>${type}</h2>`}
        <div class="kind muted">${place}</div>
      </div>
    `;
  }

  private renderActions(pointer: string): TemplateResult {
    const { editor } = this;
    const { doc, preview } = editor;
    const muted = isMuted(doc, preview, pointer);
    return html`<div class="actions" role="group" aria-label="Actions">
      ${iconButton(muted ? icons.hidden : icons.visible, "Mute", () => toggleMute(editor, pointer), {
        pressed: muted,
        disabled: !canMute(pointer),
        shortcut: "M",
      })}
      ${iconButton(icons.solo, "Solo", () => toggleSolo(editor, pointer), {
        pressed: preview.solo === pointer,
        disabled: !canSolo(pointer),
        shortcut: "S",
      })}
      <span></span>
      ${steps.map(([direction, label, shortcut]) =>
        iconButton(icons[direction], label, () => stepChosen(editor, direction), {
          repeats: true,
          disabled: !stepTarget(doc, pointer, direction),
          shortcut,
        }),
      )}
      <span></span>
      ${iconButton(icons.duplicate, "Duplicate", () => duplicateChosen(editor), {
        disabled: !canDuplicate(pointer),
        shortcut: "Ctrl+D",
      })}
      ${iconButton(icons.trash, "Delete", () => removeChosen(editor), { disabled: !canRemove(pointer), shortcut: "Del" })}
    </div>`;
  }

  private renderMapKey(pointer: string): unknown {
    if (pointer === heightRoot) return nothing;
    const key = lastKey(pointer);
    const edit = async (event: Event): Promise<void> => {
      const input = event.target as HTMLInputElement;
      const to = input.value.trim();
      const isRenamed = await editDescribed(this.editor, (doc, description) =>
        select(renameMap(doc, description, key, to), below("/maps", to)),
      );
      if (!isRenamed) input.value = key;
    };
    return html`<section data-help="The layer that biomes and masks read this map as.">
      <label class="row"><span class="label">Map name</span><input class="grow" .value=${key} @change=${edit}></label>
    </section>`;
  }

  private async rename(event: Event): Promise<void> {
    const input = event.target as HTMLInputElement;
    const pointer = this.shownPointer ?? heightRoot;
    const name = input.value.trim();
    if (kindOf(pointer) === "shape") {
      const from = lastKey(pointer);
      const follow = (doc: CanonicalDocument): CanonicalDocument =>
        selectionOf(doc) === pointer ? select(doc, shapePointer(name)) : doc;
      if (!(await this.editor.edit((doc) => renameShape(follow(doc), from, name)))) input.value = from;
      return;
    }
    await editDescribed(this.editor, (doc, description) => rename(doc, description, below(pointer, "name"), name));
    input.value = nameAt(this.editor.doc, pointer) ?? "";
  }

  private explain({ target }: Event): void {
    this.help = (target as HTMLElement).closest<HTMLElement>("[data-help]")?.dataset.help || undefined;
  }

  private stopExplaining({ pointerType }: PointerEvent): void {
    if (pointerType === "mouse") this.help = undefined;
  }

  private summary(pointer: string): string {
    const { doc } = this.editor;
    if (this.maskLeads) return "Its children build a shape, which shows only where this mask of its parent is above 0.";
    if (isNode(pointer)) return descriptorOf("source", nodeAt(doc, pointer).source ?? { type: "constant" }).help;
    if (kindOf(pointer) === "filter") return descriptorOf("filter", getAt(doc, pointer) as Filter).help;
    if (kindOf(pointer) === "shape") return "Drag its points on the terrain. Click one for its height and width there.";
    return "Point at a control to read what it does.";
  }
}

define("esker-inspector", Inspector);
