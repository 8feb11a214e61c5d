import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { sameJson } from "../../views/common/documents.ts";
import { downloadDocument } from "../files.ts";
import type { Change, Editor } from "../state/editor.ts";
import type { Notice } from "../state/notices.ts";
import { isRefused, Journal, type Note } from "./journal.ts";
import { hasImages, type Origin, sameWork } from "./origin.ts";
import { isOvertaken, recordOfLine, type SavedRecord, titleOfTerrain } from "./records.ts";
import { type Status, statusOf } from "./status.ts";
import { explainStorageError, type Store, type Write } from "./store.ts";
import { TerrainLock } from "./terrain-lock.ts";

/** A document on its way to the store. */
interface Pending {
  origin: Origin;
  doc: CanonicalDocument;
  kind: SavedRecord["kind"];
  time: number;
  hasFailed?: boolean;
}

const pauseMilliseconds = 700;
const retryMilliseconds = 5000;

/** Autosaves the editor's work, saves versions, and keeps track of what the store holds of it. Fires `change`. */
export class TerrainSaver extends EventTarget {
  /** Why writes are failing, while they are. */
  problem?: string;
  /** Oldest first. */
  private pending: Pending[] = [];
  private writing?: Pending;
  /** All that this page has opened, since undo can return to any. */
  private readonly origins = new Set<Origin>();
  private open?: Origin;
  private readonly journal = new Journal();
  private readonly lock = new TerrainLock();
  private problemNotice?: Notice;
  private timer?: ReturnType<typeof setTimeout>;
  private lastTime = 0;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    private readonly store: Store,
  ) {
    super();
    editor.subscribe((change) => this.follow(change));
    store.addEventListener("change", () => void this.compareWithStore());
    this.follow("edit");
  }

  get status(): Status {
    const own = this.lastPendingOf(this.editor.origin);
    return statusOf(this.editor, own ? (this.problem ? "failing" : "busy") : "idle");
  }

  /** The work of a line that the store has not taken. */
  unwrittenOf(line: string): Pick<Pending, "origin" | "doc"> | undefined {
    return this.pending.findLast(({ origin }) => origin.line === line);
  }

  /** The line that this page already has at a record. A second would take its autosave from under it. */
  originAt(id: string): Origin | undefined {
    return [...this.origins].find((origin) => origin.record?.id === id && !this.lastPendingOf(origin));
  }

  /** Does at once what can be done for a page that may be closing. Tells whether that leaves nothing to lose. */
  prepareToLeave(): boolean {
    const isNoted = this.updateJournal();
    void this.flush();
    return isNoted && !this.problem && this.editor.pendingEdits === 0 && !this.editor.origin.unappliedJson;
  }

  /** Catches up with what other tabs, or the browser, did while the author was away. */
  async refresh(): Promise<void> {
    await Promise.all([this.claim(this.editor.origin), this.compareWithStore()]);
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.inTurn(async () => {
      for (const pending of [...this.pending]) if (this.pending.includes(pending)) await this.write(pending);
      if (this.pending.some(({ hasFailed }) => hasFailed)) this.flushWithin(retryMilliseconds);
      else if (this.pending.length === 0) this.endProblem();
      this.changed();
    });
  }

  async saveVersion(): Promise<void> {
    await this.editor.settled();
    const { origin, doc, notices } = this.editor;
    const before = origin.record?.id;
    const pending = this.enqueue(origin, doc, "version");
    this.updateJournal();
    await this.flush();
    if (pending.hasFailed || origin.kept !== doc) return;
    notices.show({ text: origin.record?.id === before ? "This version is saved already." : "Saved in this browser." });
  }

  /** Retitles a saved terrain, in the editor too if it is open. */
  rename(terrain: string, title: string): Promise<void> {
    return this.inTurn(async () => {
      const name = await this.store.rename(terrain, title);
      for (const origin of this.origins) {
        if (origin.terrain !== terrain || !origin.record || !origin.kept) continue;
        origin.record = { ...origin.record, name };
        origin.kept = { ...origin.kept, name };
      }
      if (this.editor.origin.terrain === terrain) this.editor.setValue("/name", name);
    });
  }

  private follow(change: Change): void {
    const { origin, doc } = this.editor;
    if (origin !== this.open) {
      this.open = origin;
      this.origins.add(origin);
      void this.claim(origin);
    }
    if (change === "tool") return;
    if (this.needsWrite(origin, doc)) this.enqueue(origin, doc, "draft");
    if (this.pending.length === 0) return;
    if (change !== "drag") this.updateJournal();
    // Images make a write slow, so a run of edits waits for a pause there, as a drag does everywhere.
    if (change === "edit" && !this.sharesImagesWithRecord(origin, doc)) void this.flush();
    else this.flushWithin(pauseMilliseconds, change !== "view");
  }

  private needsWrite(origin: Origin, doc: CanonicalDocument): boolean {
    const pending = this.lastPendingOf(origin);
    const last = pending?.doc ?? origin.kept;
    if (!last || !sameWork(doc, last)) return true;
    // Looking around updates an autosave, but is no reason to start one.
    const hasAutosave = pending || (origin.record?.kind === "draft" && !origin.loss && !origin.isTaken);
    return Boolean(hasAutosave) && !sameJson(doc.view ?? {}, last.view ?? {});
  }

  private lastPendingOf(origin: Origin): Pending | undefined {
    return this.pending.findLast((pending) => pending.origin === origin);
  }

  private enqueue(origin: Origin, doc: CanonicalDocument, kind: Pending["kind"]): Pending {
    // Records are ordered by time, which must go forward even if the clock does not.
    this.lastTime = Math.max(Date.now(), this.lastTime + 1, (origin.record?.time ?? 0) + 1);
    const pending: Pending = { origin, doc, kind, time: this.lastTime };
    this.pending = [...this.pending.filter((other) => other.origin !== origin || other.kind === "version"), pending];
    return pending;
  }

  /** A camera that never stops must not hold a write back, so only edits restart the wait. */
  private flushWithin(milliseconds: number, restarts = false): void {
    if (this.timer !== undefined && !restarts) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), milliseconds);
  }

  private sharesImagesWithRecord(origin: Origin, doc: CanonicalDocument): boolean {
    if (!hasImages(doc) || !origin.record || origin.loss) return false;
    const ahead = [this.writing, ...this.pending].filter((pending) => pending?.origin === origin);
    return [origin.kept, ...ahead.map((pending) => pending?.doc)].every((other) => sameJson(other?.images, doc.images));
  }

  private updateJournal(): boolean {
    const noteOf = (pending: Pending): Note => {
      const { origin, doc } = pending;
      const borrowsImages = this.sharesImagesWithRecord(origin, doc);
      return { write: writeOf(pending), doc: borrowsImages ? { ...doc, images: undefined } : doc, borrowsImages };
    };
    return this.journal.keep(this.pending.map(noteOf));
  }

  private async claim(origin: Origin): Promise<void> {
    if (origin === this.editor.origin) origin.isTaken = !(await this.lock.claim(origin.terrain));
  }

  private async write(pending: Pending): Promise<void> {
    const { origin, doc } = pending;
    this.writing = pending;
    try {
      const [isInvalid] = await Promise.all([isRefused(this.editor.engine, doc), this.claim(origin)]);
      if (!isInvalid) {
        const record = await this.store.write(writeOf(pending), JSON.stringify(doc));
        const hasMoved = record.terrain !== origin.terrain;
        Object.assign(origin, { terrain: record.terrain, record, kept: doc, loss: undefined, isTaken: false });
        if (hasMoved) this.announceMove(origin, record.name);
      }
      this.pending = this.pending.filter((other) => other !== pending);
    } catch (error) {
      this.reportProblem(error, pending.kind === "version");
      // What is tried again is an autosave, which the next edit replaces.
      Object.assign(pending, { kind: "draft", hasFailed: true });
      if (pending !== this.lastPendingOf(origin)) this.pending = this.pending.filter((other) => other !== pending);
    }
    this.writing = undefined;
    this.updateJournal();
  }

  private announceMove(origin: Origin, name: string): void {
    void this.claim(origin);
    this.editor.notices.show({
      text: `Another tab has been at this terrain, so your work here is saved as "${name}".`,
    });
  }

  private compareWithStore(): Promise<void> {
    return this.inTurn(async () => {
      const saved = [...this.origins].filter(({ record }) => record);
      const all = saved.length ? await this.store.summaries().catch(() => []) : [];
      for (const origin of saved) {
        const found = recordOfLine(all, origin);
        if (found) origin.loss = found.name === origin.record?.name ? undefined : "changed";
        else origin.loss = isOvertaken(all, origin) ? "changed" : "deleted";
      }
      this.changed();
    });
  }

  private reportProblem(error: unknown, wasAsked: boolean): void {
    const isNews = this.problem === undefined;
    this.problem = explainStorageError(error);
    if (!isNews && !wasAsked) return;
    if (this.problemNotice) this.editor.notices.dismiss(this.problemNotice);
    this.problemNotice = {
      text: `${this.problem} Your terrain is still here, but it is not being saved.`,
      isError: true,
      lasting: true,
      action: { label: "Download", run: () => downloadDocument(this.editor.doc) },
    };
    this.editor.notices.show(this.problemNotice);
  }

  private endProblem(): void {
    if (!this.problemNotice) return;
    this.editor.notices.dismiss(this.problemNotice);
    this.editor.notices.show({ text: "Saving works again." });
    this.problem = this.problemNotice = undefined;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.lastTurn.then(work);
    this.lastTurn = done.catch(() => undefined);
    return done;
  }

  private changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}

function writeOf({ origin, doc, kind, time }: Pending): Write {
  const { terrain, line, record, isTaken = false } = origin;
  return { terrain, line, record, isTaken, kind, time, title: titleOfTerrain(doc) };
}
