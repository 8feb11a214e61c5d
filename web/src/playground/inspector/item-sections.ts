// Which fields the inspector shows for each kind of item, and under which headings.
import { html, nothing, type TemplateResult } from "lit";
import { catalog, type Field, getAt, setAt } from "../../../../wasm/src/entries/document.ts";
import { usualWaveMetres } from "../../../../wasm/src/entries/view-defaults.ts";
import { childrenPassingBack, countParentOnce } from "../editing/double-count.ts";
import { below, documentField, kindOf, lastKey, nodeAt, ownerOf, titleOf } from "../editing/items.ts";
import { iconButton, icons } from "../icons.ts";
import type { Editor } from "../state/editor.ts";
import { renderFields, renderOperator } from "./fields.ts";
import { coverage } from "./reference-fields.ts";
import { shapeSections, warningsOf } from "./shape-section.ts";
import { wrapField } from "./wrap-field.ts";

/** The header and the outline edit these. */
const editedElsewhere = ["name", "mute", "children", "filters", "entries"];

/** The panel's header already says what these are about. */
const untitled = ["Source", "Filter", "Biome", "Tile", "Tiles", "Objects", "Seed"];

function section(title: string, content: unknown): TemplateResult {
  const heading = untitled.includes(title) ? nothing : html`<h3>${title}</h3>`;
  return html`<section aria-label=${title}>${heading}${content}</section>`;
}

function shown(fields: Field[] = [], ...alsoHidden: string[]): Field[] {
  return fields.filter(({ key }) => !editedElsewhere.includes(key) && !alsoHidden.includes(key));
}

export function sectionsOf(editor: Editor, pointer: string, maskLeads: boolean): unknown {
  const listed = (title: string, fields: Field[]): TemplateResult =>
    section(title, renderFields(editor, fields, pointer));
  switch (kindOf(pointer)) {
    case "world":
      return [
        section("Seed", renderFields(editor, [documentField("seed")], "")),
        section("Size and sea", [
          renderFields(editor, shown(documentField("world").fields, "wrap"), pointer),
          wrapField(editor),
        ]),
        imageSection(editor),
      ];
    case "scene":
      return [
        section("Sun", sceneFields(editor, documentField("view", "sun").fields, "/view/sun")),
        section(
          "Air and land",
          sceneFields(
            editor,
            ["air", "mist", "backdrop"].map((key) => documentField("view", key)),
            "/view",
          ),
        ),
        section("Water", sceneFields(editor, documentField("view", "water").fields, "/view/water")),
      ];
    case "filter": {
      const type: Field = { key: "type", kind: "operator", help: "What the filter does." };
      return [
        warningsOf(editor, [pointer]),
        section("Filter", renderOperator(editor, type, "filter", pointer, editedElsewhere)),
      ];
    }
    case "shape":
      return shapeSections(editor, pointer);
    case "biome": {
      const hasRamp = getAt(editor.doc, below(pointer, "ramp")) !== undefined;
      const isBase = lastKey(pointer) === "0";
      const note = html`<p class="muted">The first biome is the base. It shows wherever no later one does.</p>`;
      const fields = shown(documentField("biomes").item?.fields, isBase ? "when" : "", hasRamp ? "color" : "");
      return section("Biome", [
        isBase ? note : nothing,
        coverage(editor, pointer),
        renderFields(editor, fields, pointer),
      ]);
    }
    case "tiles":
      return listed("Tiles", shown(documentField("tiles").fields));
    case "entry":
      return tileSection(editor, pointer);
    case "scatter":
      return listed("Objects", shown(documentField("scatter").item?.fields));
    default:
      return nodeSections(editor, pointer, maskLeads);
  }
}

/** Only the weighted provider reads a tile's weight and biomes. */
function tileSection(editor: Editor, pointer: string): TemplateResult {
  const isWeighted = (editor.doc.tiles?.provider?.type ?? "weighted") === "weighted";
  const fields = shown(documentField("tiles", "entries").item?.fields, ...(isWeighted ? [] : ["weight", "biomes"]));
  const note = html`<p class="muted">Each tile gets an equal band, in the order of the list. The curve in Tiles shifts their shares.</p>`;
  return section("Tile", [
    isWeighted ? nothing : note,
    coverage(editor, pointer),
    renderFields(editor, fields, pointer),
  ]);
}

function nodeSections(editor: Editor, pointer: string, maskLeads: boolean): unknown {
  const isRoot = kindOf(pointer) === "map";
  const only = (title: string, keys: string[]): TemplateResult =>
    section(
      title,
      renderFields(
        editor,
        catalog.node.filter(({ key }) => keys.includes(key)),
        pointer,
      ),
    );
  const { children, leaf } = nodeAt(editor.doc, pointer);
  const joining = isRoot ? nothing : only("Joining the parent", ["parent", "combine"]);
  return [
    doubleCountAdvice(editor, pointer),
    isRoot ? nothing : doubleCountAdvice(editor, ownerOf(pointer), Number(lastKey(pointer))),
    maskLeads ? joining : nothing,
    only("Source", ["source"]),
    section("Value", renderFields(editor, shown(catalog.node, "source", "parent", "combine", "leaf"), pointer)),
    maskLeads ? nothing : joining,
    children?.length || leaf ? only("Children", ["leaf"]) : nothing,
  ];
}

/** Shown on the parent, and on each `child` that takes part. */
function doubleCountAdvice(editor: Editor, parent: string, child?: number): unknown {
  const passing = childrenPassingBack(nodeAt(editor.doc, parent));
  if (passing.length < 2 || (child !== undefined && !passing.includes(child))) return nothing;
  const names = passing.map((index) => titleOf(editor.doc, `${parent}/children/${index}`));
  const times = passing.length === 2 ? "twice" : `${passing.length} times`;
  return html`<div class="advice">
    <p><b>${titleOf(editor.doc, parent)} is counted ${times}.</b>
      ${new Intl.ListFormat("en").format(names)} each pass its value back, and their results are summed.</p>
    <button title="Sets parent to zero on all but the first"
      @click=${() => editor.edit((doc) => countParentOnce(doc, parent))}>Count it once</button>
  </div>`;
}

/** The view's fields are absent until set. They show as the values that then apply. */
function sceneFields(editor: Editor, given: Field[] | undefined, holder: string): TemplateResult {
  const fields = (given ?? []).map((field) => ({
    ...field,
    default: field.key === "amplitude" ? usualWaveMetres(editor.doc.world.size) : field.example,
  }));
  return renderFields(editor, fields, holder);
}

function imageSection(editor: Editor): unknown {
  const images = Object.entries(editor.doc.images ?? {});
  const remove = (key: string): unknown =>
    editor.edit((doc) => setAt(doc, images.length > 1 ? below("/images", key) : "/images", undefined));
  const rows = images.map(
    ([key, { width, height }]) => html`<div class="row">
      <span class="grow">${key}</span><span class="muted">${width} × ${height}</span>
      ${iconButton(icons.trash, `Remove ${key}`, () => remove(key))}
    </div>`,
  );
  return images.length ? section("Images", rows) : nothing;
}
