import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from "lit";
import { type CanonicalDocument, type Field, getAt, setAt } from "../../../../wasm/src/entries/document.ts";
import { type Description, EskerError } from "../../../../wasm/src/entries/engine.ts";
import { define } from "../../controls/define.ts";
import { cureCycle, cyclicLayers } from "../editing/cycles.ts";
import { layerOptions, option } from "../panels/layer-options.ts";
import type { Change, Editor } from "../state/editor.ts";
import { EditorElement } from "../state/editor-element.ts";
import { selectRow } from "./select-row.ts";

/** Finding a cure walks the whole document. Past this many layers, each is judged only once it is chosen. */
const mostJudgedAhead = 200;

const noCure = (layer: string): string => `"${layer}" is made from this result, so it cannot be read here.`;

/** Chooses a layer. Those that would make a cycle are set apart, and where one can be had anyway, it offers how. */
export class LayerField extends EditorElement {
  static override properties: PropertyDeclarations = {
    field: { attribute: false },
    pointer: {},
    value: {},
    wanted: { state: true },
  };
  declare field: Field;
  declare pointer: string;
  declare value: string;
  /** A layer that was chosen, and waits for its cure. */
  declare private wanted: string | undefined;
  private judged?: { description: Description; pointer: string; cyclic: Set<string>; incurable: Set<string> };

  /** So that it shares the inspector's styles. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** While an edit is being checked, the menu keeps showing the new choice. */
  protected override follows(change: Change): boolean {
    return change !== "drag" && this.editor.pendingEdits === 0;
  }

  /** The edit that took it away may have taken its field too. */
  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { editor, pointer } = this;
    const { doc, description } = editor;
    if (this.judged?.description !== description || this.judged.pointer !== pointer) {
      const cyclic = cyclicLayers(description, pointer);
      const ahead = cyclic.size > mostJudgedAhead ? [] : [...cyclic];
      // The cure for `height` is the filter's own input, which the field may be reading already.
      const isCurable = (layer: string): boolean => {
        const cure = cureCycle(doc, description, pointer, layer);
        return cure !== undefined && getAt(cure.doc, pointer) !== this.value;
      };
      const incurable = new Set(ahead.filter((layer) => !isCurable(layer)));
      this.judged = { description, pointer, cyclic, incurable };
    }
    if (changed.has("value") || !this.judged.cyclic.has(this.wanted ?? "")) this.wanted = undefined;
  }

  protected override render(): unknown {
    if (!this.judged) return nothing;
    const { description, cyclic, incurable } = this.judged;
    const shown = this.wanted ?? this.value;
    const names = description.layers.map(({ name }) => name);
    const group = (label: string, members: string[], disabled: boolean): unknown =>
      members.length === 0
        ? nothing
        : html`<optgroup label=${label} ?disabled=${disabled}>${members.map((name) => option(name, name, shown))}</optgroup>`;
    const options = [
      names.includes(shown) ? nothing : option(shown, shown, shown),
      layerOptions({ ...description, layers: description.layers.filter(({ name }) => !cyclic.has(name)) }, shown),
      group(
        "Made from this result: needs a change",
        names.filter((name) => cyclic.has(name) && !incurable.has(name)),
        false,
      ),
      group(
        "Made from this result: cannot be read",
        names.filter((name) => incurable.has(name)),
        true,
      ),
    ];
    return [
      selectRow(this.field, options, (layer) => this.choose(layer)),
      this.wanted === undefined ? nothing : this.renderOffer(this.wanted),
    ];
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has("wanted")) this.find(".advice")?.scrollIntoView({ block: "nearest" });
  }

  private renderOffer(layer: string): TemplateResult {
    const { editor, pointer } = this;
    const cure = cureCycle(editor.doc, editor.description, pointer, layer);
    const cured = (doc: CanonicalDocument): CanonicalDocument => {
      const latest = cureCycle(doc, editor.description, pointer, layer);
      if (!latest) throw new EskerError(noCure(layer));
      return latest.doc;
    };
    const accept = async (): Promise<void> => {
      await editor.edit(cured);
      this.closeOffer();
    };
    return html`<div class="advice" role="status">
      <p>${cure ? html`<b>${layer} is made from this filter's result.</b> To use it here: ${cure.summary}` : noCure(layer)}</p>
      ${cure ? html`<button class="cure" @click=${accept}>Use it that way</button>` : nothing}
      <button class="quiet" @click=${() => this.closeOffer()}>Cancel</button>
    </div>`;
  }

  private closeOffer(): void {
    this.wanted = undefined;
    this.find("select")?.focus();
  }

  private choose(layer: string): void {
    this.wanted = this.judged?.cyclic.has(layer) ? layer : undefined;
    if (this.wanted === undefined && layer !== this.value)
      void this.editor.edit((doc) => setAt(doc, this.pointer, layer));
  }
}

define("esker-layer-field", LayerField);

export function layerField(editor: Editor, field: Field, pointer: string, layer = ""): TemplateResult {
  return html`<esker-layer-field .editor=${editor} .field=${field} .pointer=${pointer} .value=${layer}></esker-layer-field>`;
}
