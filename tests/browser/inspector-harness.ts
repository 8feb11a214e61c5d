/** The inspector alone with a real editor, and a user who works whatever controls it shows, knowing none of them. */
import { getAt } from "../../wasm/src/document/pointer.ts";
import { createEngine } from "../../wasm/src/engine/create-engine.ts";
import "../../web/src/controls/catalog-help.ts";
import { above, kindOf } from "../../web/src/playground/editing/items.ts";
import { outlineOf } from "../../web/src/playground/editing/outline-rows.ts";
import "../../web/src/playground/inspector/inspector.ts";
import { checkDocument, Editor } from "../../web/src/playground/state/editor.ts";
import { Notices } from "../../web/src/playground/state/notices.ts";
import { controlsIn, gesturesFor } from "./inspector-gestures.ts";

const engine = await createEngine({ threads: 1 });

/** Counts what leaves the inspector other than edits: commands, file choosers and downloads. */
let requests = 0;
document.addEventListener("playground-command", () => requests++);
HTMLAnchorElement.prototype.click = () => requests++;
const { click } = HTMLElement.prototype;
HTMLInputElement.prototype.click = function () {
  return this.type === "file" ? requests++ : click.call(this);
};

/** The author can mend these: a layer is still read, a move makes a cycle, or a filter cannot wrap. */
function isFairRefusal(label, text) {
  if (/^Wrap/.test(label)) return /cannot wrap\. Use ".*" in its place/.test(text);
  return /^".*" still reads ".*"/.test(text) || (/^Move/.test(label) && /cycle/.test(text));
}

const nextTask = () => scheduler.postTask(() => undefined);

class Bench {
  faults = [];
  /** The pointers of the fields whose controls have changed them. */
  changed = new Set();

  /** `wants` says whether to work a control, given what sort it is and whether another brought it into view. */
  constructor(checked, wants) {
    this.wants = wants;
    this.editor = new Editor(engine, new Notices(), { ...checked, origin: {} });
    // Histograms, shares and thumbnails wait while this is held.
    this.editor.quiet.hold(true);
    this.inspector = Object.assign(document.createElement("esker-inspector"), { editor: this.editor });
    this.inspector.style.display = "none";
    document.body.replaceChildren(this.inspector);
  }

  async settle() {
    do await nextTask();
    while (this.editor.pendingEdits > 0);
  }

  async workRow(row) {
    this.editor.select(row);
    await this.settle();
    const controls = controlsIn(this.inspector);
    if (controls.size === 0) this.faults.push(`${row} has no controls`);
    await this.workAll(row, controls, new Set());
  }

  /** The same field of the same operator, or of the same kind of row. */
  sortOf(row, { pointer, label }) {
    const typeAt = (at) => getAt(this.editor.doc, `${at}/type`);
    let holder = pointer || row;
    while (holder.length > row.length && !typeAt(holder)) holder = above(holder);
    const revision = getAt(this.editor.doc, `${holder}/revision`);
    return `${typeAt(holder) ?? kindOf(row)} ${revision} ${`${pointer.replace(holder, "")} ${label}`.replace(/\d+/g, "")}`;
  }

  /** Leaves out those with the `earlier` keys, which were there before the last control was worked. */
  async workAll(row, shown, earlier) {
    const known = new Set([...earlier, ...shown.keys()]);
    const controls = [...shown].filter(
      ([key, control]) => !earlier.has(key) && this.wants(control, this.sortOf(row, control), earlier.size > 0),
    );
    // With no pause among them, all of these cost one redraw.
    for (const [key, control] of controls) if (control.setsAtOnce) this.note(row, key, this.workAtOnce(control));
    await this.settle();
    for (const [key, control] of controls) if (!control.setsAtOnce) await this.workInTurn(row, key, control, known);
  }

  note(row, key, fault) {
    if (fault) this.faults.push(`${row}: ${key} ${fault}`);
  }

  workAtOnce(control) {
    const before = this.editor.doc;
    for (const gesture of gesturesFor(control.element)) {
      gesture();
      if (this.editor.doc === before) continue;
      const fault = this.faultInChange(control, before);
      this.undoTo(before);
      return fault;
    }
    return "does nothing";
  }

  /** Works a control, then those that it brought into view, and undoes it. */
  async workInTurn(row, key, first, known) {
    const { editor } = this;
    const control = first.element.isConnected ? first : controlsIn(this.inspector).get(key);
    const before = editor.doc;
    this.note(row, key, control ? await this.work(control) : "is gone after an undo");
    if (editor.doc === before) return;
    if (editor.selected === row && control.pointer) await this.workAll(row, controlsIn(this.inspector), known);
    this.undoTo(before);
    await this.settle();
  }

  undoTo(before) {
    this.editor.undo();
    if (JSON.stringify(this.editor.doc) !== JSON.stringify(before))
      throw new Error("One undo did not take an edit back.");
  }

  faultInChange({ pointer, label }, before) {
    // A card's buttons change the list around it.
    const scope = /^(Move|Remove) .* \d+/.test(label) ? above(pointer) : pointer;
    this.changed.add(pointer);
    const [was, is] = [before, this.editor.doc].map((doc) => JSON.stringify(getAt(doc, scope)));
    return was === is ? "leaves its field as it was" : undefined;
  }

  /** Says what is wrong with a control, if anything. */
  async work(control) {
    const { editor } = this;
    const before = { doc: editor.doc, requests, preview: editor.preview };
    editor.notices.dismissErrors();
    for (const gesture of gesturesFor(control.element)) {
      gesture();
      await this.settle();
      const cure = this.inspector.shadowRoot.querySelector("button.cure");
      cure?.click();
      if (cure) await this.settle();
      const refusal = editor.notices.list.find(({ isError }) => isError)?.text;
      if (refusal) return isFairRefusal(control.label, refusal) ? undefined : `is refused: ${refusal}`;
      // A change that needs the user's leave is offered in a warning.
      const offer = editor.notices.list.find(({ isWarning, action }) => isWarning && action);
      if (offer) {
        editor.notices.dismiss(offer);
        offer.action.run();
        await this.settle();
      }
      editor.picker?.place(0.123, 0.456);
      if (editor.doc !== before.doc) return this.faultInChange(control, before.doc);
      if (editor.preview !== before.preview) return editor.setPreview(before.preview);
      if (requests > before.requests) return undefined;
    }
    return "does nothing";
  }
}

async function workRows(doc, wants, rows?) {
  const bench = new Bench(await checkDocument(engine, doc), wants);
  const all = outlineOf(bench.editor.doc, new Set()).flatMap((section) => section.rows.map(({ pointer }) => pointer));
  for (const row of rows ?? all) await bench.workRow(row);
  return { faults: bench.faults, changed: [...bench.changed] };
}

const sortsSoFar = new Set();
const isNewSort = (sort) => !sortsSoFar.has(sort) && Boolean(sortsSoFar.add(sort));

globalThis.harness = {
  /** Every row. A control that waits for the core is dear, so unless `isThorough` one of each sort stands for all. */
  workPreset: (doc, isThorough) =>
    workRows(
      doc,
      ({ setsAtOnce }, sort, isRevealed) =>
        (!isRevealed && (setsAtOnce || isThorough)) || isNewSort(`${sort} ${isRevealed}`),
    ),

  /** The controls of these rows for the fields under `holder`, and any offer to upgrade. */
  workFields: (doc, rows, holder) =>
    workRows(doc, ({ pointer, label }) => pointer.startsWith(`${holder}/`) || label === "Upgrade", rows),
};
