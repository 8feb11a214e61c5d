import {
  type CanonicalDocument,
  type DocumentInput,
  getAt,
  isRecord,
  setAt,
  type View,
} from "../../../../wasm/src/entries/document.ts";
import { type Description, type Engine, EskerError, type PathWarning } from "../../../../wasm/src/entries/engine.ts";
import { sameJson } from "../../views/common/documents.ts";
import { hasLayer } from "../editing/item-layers.ts";
import { selectionOf, sharesTerrain } from "../editing/items.ts";
import { withKnobsFollowing } from "../editing/knob-paths.ts";
import { noPreview, type Preview } from "../editing/preview.ts";
import { isRefusal, refusalText } from "../editing/refusals.ts";
import type { Origin, UnappliedJson } from "../storage/origin.ts";
import { History } from "./history.ts";
import type { Notices } from "./notices.ts";
import { QuietQueue } from "./quiet-queue.ts";
import { scenery } from "./scenery.ts";

export interface Checked {
  doc: CanonicalDocument;
  description: Description;
}

interface Snapshot extends Checked {
  origin: Origin;
}

/** `drag` is an edit in mid-gesture, `view` changes only `doc.view`, and `tool` leaves the document alone. */
export type Change = "drag" | "edit" | "view" | "tool";

type Edit<Result = DocumentInput> = (doc: CanonicalDocument) => Result | Promise<Result>;

/** Waits for a click on a view. */
export interface Picker {
  what: string;
  /** Of a ring that follows the pointer, in map widths. With one, the 3D ground takes the click too. */
  radius?: number;
  place(u: number, v: number): void;
}

/** Work that is estimated to take longer than this never starts unasked. */
export const patientSeconds = 5;

export async function checkDocument(engine: Engine, input: DocumentInput, signal?: AbortSignal): Promise<Checked> {
  const doc = await engine.check(input, { signal });
  return { doc, description: await engine.describe(doc, { signal }) };
}

/** The open document and every way to change it. Documents are immutable: each change makes a new one. */
export class Editor {
  readonly quiet = new QuietQueue();
  /** Goes up whenever a sample may have changed. */
  terrainVersion = 0;
  preview: Preview = noPreview;
  picker?: Picker;
  /** Of the roads and streams. They are dropped whenever the terrain changes. */
  warnings: PathWarning[] = [];
  /** Checked edits that have not been applied yet. */
  pendingEdits = 0;
  /** Goes up at each undo. */
  undoCount = 0;
  private readonly history = new History<Snapshot>();
  private readonly listeners = new Set<(change: Change) => void>();
  private lastEdit: Promise<unknown> = Promise.resolve();

  constructor(
    readonly engine: Engine,
    readonly notices: Notices,
    private state: Snapshot,
  ) {}

  get doc(): CanonicalDocument {
    return this.state.doc;
  }

  get description(): Description {
    return this.state.description;
  }

  get origin(): Origin {
    return this.state.origin;
  }

  get selected(): string {
    return selectionOf(this.doc);
  }

  get canUndo(): boolean {
    return this.history.canUndo;
  }

  get canRedo(): boolean {
    return this.history.canRedo;
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Sets a value that its control has kept valid. The views get it at once, and the core checks it afterwards. */
  setValue(pointer: string, value: unknown, dragging = false): void {
    const { doc } = this;
    const changed = JSON.stringify(getAt(doc, pointer)) !== JSON.stringify(value);
    const edited = changed
      ? setAt(pointer.startsWith("/view/") ? withViewGroup(doc, pointer) : doc, pointer, value)
      : doc;
    // A curve's keys may have changed places.
    const mayMove = changed && !dragging && isRecord(value) && !pointer.startsWith("/view/");
    this.setValues(pointer, mayMove ? withKnobsFollowing(doc, edited) : edited, dragging);
  }

  /** As `setValue`, for a document in which any number of values differ. `gesture` names the control. */
  setValues(gesture: string, doc: CanonicalDocument, dragging = false): void {
    const now = performance.now();
    const changed = !sameJson(doc, this.doc);
    if (changed) {
      if (dragging || this.history.isInGesture(gesture)) this.history.recordInGesture(this.state, gesture, now);
      else this.history.record(this.state);
      this.notices.dismissErrors();
    }
    if (!dragging) this.history.endGesture(now);
    this.show(changed ? { ...this.state, doc } : this.state, dragging ? "drag" : "edit");
    if (changed) this.quiet.requestFirst(this, () => this.checkAfterwards());
  }

  /**
   * Makes an edit that the core must accept first. Edits apply in order. Rejects, changing nothing, if it is refused.
   * Knobs follow their parameters, unless the document is to be taken `asWritten`.
   */
  editOrThrow(change: Edit, { asWritten = false } = {}): Promise<void> {
    const { origin } = this;
    this.pendingEdits++;
    this.announce("tool");
    const done = this.lastEdit
      .then(() => this.checkAndApply(change, origin, asWritten))
      .finally(() => {
        this.pendingEdits--;
        this.announce("tool");
      });
    this.lastEdit = done.catch(() => undefined);
    return done;
  }

  /** As `editOrThrow`, but shows a refusal as a notice. */
  async edit(change: Edit<CanonicalDocument>): Promise<boolean> {
    let tried = this.doc;
    try {
      await this.editOrThrow(async (doc) => {
        tried = await change(doc);
        return tried;
      });
      return true;
    } catch (error) {
      this.notices.showError(refusalText(tried, error));
      return false;
    }
  }

  /** Resolves when the edits asked for so far have been applied or refused. */
  async settled(): Promise<void> {
    await this.lastEdit;
  }

  /** Swaps in another terrain. That is an undo step too, so nothing is lost even without storage. */
  open(checked: Checked, origin: Origin): void {
    this.history.record(this.state);
    this.notices.dismissErrors();
    this.jumpTo({ ...checked, origin });
  }

  /** Looking around is no undo step, but changing the scenery is. */
  setView(view: Partial<View>): void {
    const changed = scenery.find((key) => view[key] !== undefined);
    if (changed) this.history.recordInGesture(this.state, `/view/${changed}`, performance.now());
    const entries = Object.entries({ ...this.doc.view, ...view }).filter(([, value]) => value !== undefined);
    this.show({ ...this.state, doc: { ...this.doc, view: Object.fromEntries(entries) } }, "view");
  }

  select(pointer: string): void {
    if (pointer !== this.selected) this.setView({ selected: pointer });
  }

  setPreview(preview: Preview): void {
    this.preview = preview;
    this.announce("tool");
  }

  setPicker(picker: Picker | undefined): void {
    this.picker = picker;
    this.announce("tool");
  }

  setWarnings(warnings: PathWarning[]): void {
    this.warnings = warnings;
    this.announce("tool");
  }

  /** Undefined ends the tutorial. */
  setTutorialStep(step: number | undefined): void {
    this.origin.tutorialStep = step;
    this.announce("tool");
  }

  setUnappliedJson(json: UnappliedJson | undefined, origin = this.origin): void {
    origin.unappliedJson = json;
    this.announce("tool");
  }

  /** Takes back the drag of this value that is under way, which then leaves no undo step. */
  giveUpDrag(pointer: string): void {
    if (this.history.isInGesture(pointer)) this.restore(this.history.retract());
  }

  sealStep(): void {
    this.history.seal();
  }

  undo(): void {
    this.undoCount++;
    this.restore(this.history.undo(this.state));
  }

  redo(): void {
    this.restore(this.history.redo(this.state));
  }

  private async checkAndApply(change: Edit, origin: Origin, asWritten: boolean): Promise<void> {
    if (origin !== this.origin) throw new EskerError("Another terrain opened before that edit could be made.");
    const before = this.doc;
    const checked = await checkDocument(this.engine, await change(before));
    if (origin !== this.origin || !sharesTerrain(this.doc, before))
      return this.checkAndApply(change, origin, asWritten);
    // The author may have looked elsewhere while the core was checking.
    const view = this.doc.view ?? {};
    const newer = Object.entries(view).filter(([key, value]) => value !== before.view?.[key as keyof View]);
    const doc = newer.length
      ? { ...checked.doc, view: { ...checked.doc.view, ...Object.fromEntries(newer) } }
      : checked.doc;
    this.history.record(this.state);
    this.notices.dismissErrors();
    this.jumpTo({ ...this.state, ...checked, doc: asWritten ? doc : withKnobsFollowing(this.doc, doc) });
  }

  /** Refreshes the description after `setValue`, and takes back a value that only the core could tell was invalid. */
  private async checkAfterwards(): Promise<void> {
    const version = this.terrainVersion;
    try {
      // A second try outlives a crash. After another, the edit stands with the description that it had.
      const describe = (): Promise<Description> => this.engine.describe(this.doc);
      const description = await describe().catch(describe);
      if (version === this.terrainVersion) this.show({ ...this.state, description }, "tool");
    } catch (error) {
      if (version !== this.terrainVersion || !isRefusal(error)) return;
      const reason = refusalText(this.doc, error);
      this.restore(this.history.retract());
      this.notices.dismissErrors();
      this.notices.showError(reason, "That edit was taken back.");
    }
  }

  /** Within one terrain, travelling through history leaves the author looking where they are. */
  private restore(snapshot: Snapshot | undefined): void {
    if (!snapshot) return;
    const kept = Object.entries(this.doc.view ?? {}).filter(
      ([key, value]) =>
        snapshot.origin === this.origin &&
        (key === "layer" || key === "drape"
          ? hasLayer(snapshot.description, String(value))
          : !["selected", "knobs", ...scenery].includes(key)),
    );
    const view = { ...snapshot.doc.view, ...Object.fromEntries(kept) };
    this.jumpTo(kept.length ? { ...snapshot, doc: { ...snapshot.doc, view } } : snapshot);
    this.quiet.requestFirst(this, () => this.checkAfterwards());
  }

  /** Items may have moved, so whatever points at them is dropped. */
  private jumpTo(state: Snapshot): void {
    if (state.origin !== this.origin) this.notices.dismissAdvice();
    this.preview = noPreview;
    this.picker = undefined;
    this.show(state, "edit");
  }

  private show(state: Snapshot, change: Change): void {
    if (!sharesTerrain(state.doc, this.doc)) {
      this.terrainVersion++;
      this.warnings = [];
      this.quiet.disturb();
    }
    if (change === "edit" || change === "drag") this.notices.dismissUndoHints();
    this.state = state;
    this.announce(change);
  }

  private announce(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }
}

/** `view` and its groups, such as `sun`, are absent until something is set in them. */
function withViewGroup(doc: CanonicalDocument, pointer: string): CanonicalDocument {
  const [, , group, member] = pointer.split("/");
  return { ...doc, view: { ...(group && member ? { [group]: {} } : {}), ...doc.view } };
}
