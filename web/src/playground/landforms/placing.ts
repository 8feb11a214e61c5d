/** The entry to the code that lies on the views, which is loaded for a landform or for a chosen `place`. */
import { html, nothing } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { PlaceEditing, ShownPlace } from "../../views/shapes/place-handles.ts";
import "../../views/shapes/place-handles.ts";
import type { Placement } from "../../views/shapes/placement.ts";
import { withoutSlowFilters } from "../editing/filter-order.ts";
import { below, titleOf } from "../editing/items.ts";
import { landformCopies } from "../editing/landform-parts.ts";
import { placementOf, withPlacement } from "../editing/places.ts";
import type { Editor } from "../state/editor.ts";
import { removeChosen } from "../state/item-actions.ts";
import "./spot-picker.ts";

/** Makes edits of what the handles of the chosen `place` do. */
export class Placing implements PlaceEditing {
  /** What a drag began with. Each move is made from that, so that roundings do not add up. */
  private dragged?: { doc: CanonicalDocument; item: string };

  /** `changed` asks for the views to be drawn again. */
  constructor(
    private readonly editor: Editor,
    private readonly changed: () => void,
  ) {}

  shownDocument(doc: CanonicalDocument): CanonicalDocument {
    return this.dragged ? withoutSlowFilters(doc) : doc;
  }

  change(placement: Placement, dragging: boolean): void {
    const { editor } = this;
    const { doc, item } = this.dragged ?? { doc: editor.doc, item: editor.selected };
    this.dragged = dragging ? { doc, item } : undefined;
    const { maps } = withPlacement(doc, item, placement);
    // A key may have deleted it, or moved its row, while the pointer was down.
    if (item === editor.selected && placementOf(editor.doc, item))
      editor.setValues(below(item, "source"), { ...editor.doc, maps }, dragging);
    else this.changed();
  }

  giveUp(): void {
    if (this.dragged) this.editor.giveUpDrag(below(this.dragged.item, "source"));
    this.dragged = undefined;
    this.changed();
  }

  choose(item: string): void {
    this.editor.select(item);
  }

  remove(): void {
    void removeChosen(this.editor);
  }

  /** The other landforms have a mark to pick them by, while a `place` is chosen or the tools are open. */
  handles(hasTools: boolean): unknown {
    const { doc, selected } = this.editor;
    if (!hasTools && !placementOf(doc, selected)) return nothing;
    const places = [...new Set([...landformCopies(doc), selected])].flatMap((item): ShownPlace[] => {
      const placement = placementOf(doc, item);
      return placement ? [{ item, name: titleOf(doc, item), placement, isChosen: item === selected }] : [];
    });
    return html`<esker-place-handles .places=${places} .editing=${this}></esker-place-handles>`;
  }
}
