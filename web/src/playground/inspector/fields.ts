// Turns the catalog's descriptors into controls. Nothing here knows any one operator.
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { styleMap } from "lit/directives/style-map.js";
import {
  type CanonicalDocument,
  catalog,
  descriptorOf,
  type Family,
  type Field,
  getAt,
  type Mask,
  newestOperators,
  type Operator,
  type Stop,
  setAt,
} from "../../../../wasm/src/entries/document.ts";
import { simpleKinds } from "../../controls/field-control.ts";
import type { FieldEvent } from "../../controls/field-events.ts";
import { wordsOf } from "../../controls/words.ts";
import { above, below, isMasked, kindOf, listAt, nameAt, nodeAt } from "../editing/items.ts";
import { freeName } from "../editing/names.ts";
import { insertFresh, isOptional, startingValue, withOperatorType } from "../editing/starting-values.ts";
import { spliceList } from "../editing/structure.ts";
import { iconButton, icons } from "../icons.ts";
import { pinsOf } from "../knobs/pins.ts";
import { option } from "../panels/layer-options.ts";
import "../panels/share.ts";
import type { Editor } from "../state/editor.ts";
import { identityOf } from "../state/identity.ts";
import { addValue } from "../state/item-actions.ts";
import { extrasOf } from "./extras.ts";
import { applyFieldEvent } from "./field-edits.ts";
import { graphField } from "./graph-field.ts";
import { layerField } from "./layer-field.ts";
import { biomeField, coverage, imageField, maskField, nameField, shapeField } from "./reference-fields.ts";
import { selectRow } from "./select-row.ts";
import { stopsField } from "./stops-field.ts";
import { upgradeOffer } from "./upgrade-offer.ts";

/** Kinds that take several lines, and so get a heading. */
const blockKinds = ["curve", "trapezoid", "mask", "group", "list", "dictionary"];

const resettingKinds = ["number", "integer", "seed", "point", "range"];

/** Controls for the fields that the object at `holder` has, then buttons that add those that it lacks. */
export function renderFields(editor: Editor, fields: Field[], holder: string): TemplateResult {
  const lacks = (field: Field): boolean =>
    isOptional(field) && getAt(editor.doc, below(holder, field.key)) === undefined;
  const absent = fields.filter(lacks);
  return html`
    ${fields.map((field) => (lacks(field) ? nothing : renderField(editor, field, below(holder, field.key))))}
    ${absent.length ? html`<div class="additions">${absent.map((field) => addButton(editor, field, holder))}</div>` : nothing}
  `;
}

export function renderField(editor: Editor, field: Field, pointer: string): TemplateResult {
  const value = getAt(editor.doc, pointer) ?? field.default;
  const remove = isOptional(field)
    ? iconButton(icons.close, `Remove ${field.key}`, () => editor.edit((doc) => setAt(doc, pointer, undefined)))
    : undefined;
  // Beside a slider the cross takes the place of the reset, so that the slider lines up with the others.
  const replacesReset = remove !== undefined && resettingKinds.includes(field.kind);
  const control = renderControl(editor, replacesReset ? { ...field, example: undefined } : field, pointer, value);
  const extras = extrasOf(editor, field, pointer);
  const isBlock = blockKinds.includes(field.kind) && (remove || !["trapezoid", "curve"].includes(field.kind));
  return html`<div class="field" data-pointer=${pointer} data-help=${field.help}>
    ${
      isBlock
        ? html`<div class="block" role="group" aria-label=${field.key}>
            <div class="heading"><h4>${wordsOf(field.key)}</h4>${remove}</div>${extras}${control}
          </div>`
        : html`<div class="line ${replacesReset ? "in-place" : ""}"><div class="control">${control}</div>${remove}</div>${extras}`
    }
  </div>`;
}

function addButton(editor: Editor, field: Field, holder: string): TemplateResult {
  const pointer = below(holder, field.key);
  const add = (): unknown => addValue(editor, pointer, (doc) => insertFresh(doc, pointer, startingValue(field)));
  return html`<button class="addition" aria-label="Add ${wordsOf(field.key).toLowerCase()}" title=${field.help} data-adds=${pointer}
    data-help=${field.help} @click=${add}>${icons.add}${wordsOf(field.key)}</button>`;
}

function renderControl(editor: Editor, field: Field, pointer: string, value: unknown): unknown {
  const edit = (event: FieldEvent): void => applyFieldEvent(editor, pointer, event.currentTarget, event);
  // A region's name is no name of the document, but is part of its layers' names, which must follow it.
  if (field.key === "name") return nameField(editor, field, pointer, value as string);
  if (simpleKinds.includes(field.kind)) {
    return html`<esker-field-control .field=${field} .value=${live(value)} .pinOf=${pinsOf(editor, pointer)}
      @field-input=${edit} @field-commit=${edit}></esker-field-control>`;
  }
  switch (field.kind) {
    case "trapezoid":
    case "curve":
      return graphField(editor, pointer, value);
    case "stops":
      return stopsField(editor, pointer, value as Stop[]);
    case "layer":
      return layerField(editor, field, pointer, value as string);
    case "biome":
      return biomeField(editor, field, pointer, value as string);
    case "image":
      return imageField(editor, field, pointer, value as string);
    case "shape":
      return shapeField(editor, field, pointer, value as string);
    case "points":
    case "moves":
      return html`<div class="row" title=${field.help}>
        <span class="label">Points</span>${(value as unknown[]).length / (field.kind === "moves" ? 2 : 1)}
      </div>`;
    case "mask":
      return maskField(editor, field, pointer, value as Mask);
    case "operator":
      return field.family && renderOperator(editor, field, field.family, pointer);
    case "list":
      return field.item && renderList(editor, field, field.item, pointer);
    case "dictionary":
      return Object.keys(value ?? {}).map(
        (key) => field.item && renderField(editor, { ...field.item, key, required: false }, below(pointer, key)),
      );
    default: {
      const isCondition = field.fields?.some(({ kind }) => kind === "trapezoid");
      return [
        renderFields(editor, field.fields ?? catalog.node, pointer),
        isCondition ? coverage(editor, pointer) : nothing,
      ];
    }
  }
}

/** The choice of type, then that type's parameters. `skipped` are those that the inspector's header edits. */
export function renderOperator(
  editor: Editor,
  field: Field,
  family: Family,
  pointer: string,
  skipped: string[] = [],
): TemplateResult {
  const { type, revision, help, fields } = descriptorOf(family, getAt(editor.doc, pointer) as Operator);
  const common = catalog.families[family].common.filter(
    ({ key }) => key !== "revision" && !skipped.includes(key) && !fields.some((own) => own.key === key),
  );
  const options = newestOperators(family).map((other) => option(other.type, other.title, type));
  const choose = (chosen: string): unknown =>
    addValue(editor, pointer, (doc) => withOperatorType(doc, pointer, family, chosen));
  const node = above(pointer);
  const showsCoverage = family === "parent" && kindOf(node) === "node" && isMasked(nodeAt(editor.doc, node));
  return html`
    <div data-help=${help}>${selectRow(field, options, choose)}</div>
    ${upgradeOffer(editor, family, pointer)}
    ${showsCoverage ? coverage(editor, node) : nothing}
    ${keyed(`${type} ${revision}`, renderFields(editor, [...fields, ...common], pointer))}
  `;
}

function renderList(editor: Editor, field: Field, item: Field, pointer: string): TemplateResult {
  const { length } = listAt(editor.doc, pointer);
  const noun = item.kind === "biome" ? "biome" : field.key === "when" ? "condition" : field.key.replace(/s$/, "");
  const card = (index: number): TemplateResult => {
    const at = below(pointer, index);
    const title = `${noun} ${index + 1}`;
    const raise = (doc: CanonicalDocument): CanonicalDocument =>
      spliceList(doc, pointer, index - 1, 2, getAt(doc, at), getAt(doc, below(pointer, index - 1)));
    const remove = (): unknown => editor.edit((doc) => spliceList(doc, pointer, index, 1));
    const buttons = [
      index > 0 ? iconButton(icons.up, `Move ${title} up`, () => editor.edit(raise)) : nothing,
      iconButton(icons.close, `Remove ${title}`, remove, { disabled: length <= (field.min ?? 0) }),
    ];
    const control = renderControl(editor, { ...item, key: noun }, at, getAt(editor.doc, at));
    const background = getAt(editor.doc, below(at, "color")) as string | undefined;
    // Named items are long, so they fold. The last, which is where a new one arrives, starts open.
    const content = isNamed(item)
      ? html`<details ?open=${guard([], () => index === length - 1)}>
            <summary><span class="swatch" style=${styleMap({ background })}></span>${nameAt(editor.doc, at) ?? wordsOf(title)}</summary>
            ${control}
          </details>
          <div class="heading">${buttons}</div>`
      : html`<div class="heading"><h5>${wordsOf(title)}</h5>${buttons}</div>${control}`;
    return html`<div class="card" role="group" aria-label=${title} data-pointer=${at}>${content}</div>`;
  };
  const add = (doc: CanonicalDocument): CanonicalDocument => {
    const end = listAt(doc, pointer).length;
    return insertFresh(spliceList(doc, pointer, end, 0, {}), below(pointer, end), newListItem(editor, item, noun));
  };
  return html`
    ${repeat(Array(length).keys(), (index) => identityOf(editor, below(pointer, index)), card)}
    <div class="additions">
      <button class="addition" aria-label="Add ${noun}"
        ?disabled=${length >= (field.max ?? Infinity)} @click=${() => addValue(editor, pointer, add)}>
        ${icons.add}${wordsOf(noun)}
      </button>
    </div>
  `;
}

function isNamed({ fields = [] }: Field): boolean {
  return fields.some(({ key }) => key === "name");
}

function newListItem(editor: Editor, item: Field, noun: string): unknown {
  if (item.kind === "biome") return editor.description.biomes.find(({ name }) => name)?.name;
  const value = startingValue(item);
  return isNamed(item) ? { ...(value as object), name: freeName(editor.doc, wordsOf(noun)) } : value;
}
