import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { sharesTerrain } from "../editing/items.ts";
import type { Editor } from "../state/editor.ts";
import { explainStorageError, newId, type SavedRecord, type Store } from "./store.ts";

/** Where an open terrain stands with the store. It travels with the document through undo. */
export interface Origin {
  terrain: string;
  /** The document as it was opened or last written. */
  kept: CanonicalDocument;
  /** The record that holds `kept`, if one does. */
  record?: Pick<SavedRecord, "id" | "kind">;
  /** Whether this tab wrote that record. Only its own drafts are replaced, since another tab may be using the rest. */
  owned: boolean;
}

export function originOf(doc: CanonicalDocument, record?: SavedRecord, owned = false): Origin {
  return {
    terrain: record?.terrain ?? newId(),
    kept: doc,
    owned,
    record: record && { id: record.id, kind: record.kind },
  };
}

const autosaveMilliseconds = 700;

/** Autosaves the editor's work as drafts, and saves versions. Fires `change` after each write. */
export class TerrainSaver extends EventTarget {
  /** Why the last write failed, if it did. */
  problem?: string;
  private readonly unwritten = new Map<Origin, CanonicalDocument>();
  private timer?: ReturnType<typeof setTimeout>;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    private readonly store: Store,
    private readonly download: () => void,
  ) {
    super();
    editor.subscribe((change) => {
      if (change === "tool") return;
      const { origin, doc } = editor;
      if (sharesTerrain(doc, origin.kept)) {
        this.unwritten.delete(origin);
        return;
      }
      this.unwritten.set(origin, doc);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.flush(), autosaveMilliseconds);
    });
  }

  get status(): string {
    const { origin } = this.editor;
    if (this.unwritten.has(origin)) return this.problem ? "Not saved" : "Edited";
    return { version: "Saved", draft: "Autosaved", none: "" }[origin.record?.kind ?? "none"];
  }

  get hasUnwrittenWork(): boolean {
    return this.unwritten.size > 0;
  }

  flush(): Promise<unknown> {
    return this.inTurn(async () => {
      for (const [origin, doc] of [...this.unwritten]) await this.write(origin, doc, "draft");
    });
  }

  async saveVersion(): Promise<void> {
    const { origin, doc, notices } = this.editor;
    if (await this.inTurn(() => this.write(origin, doc, "version"))) notices.show({ text: "Saved in this browser." });
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.lastWrite.then(work);
    this.lastWrite = done;
    return done;
  }

  private async write(origin: Origin, doc: CanonicalDocument, kind: SavedRecord["kind"]): Promise<boolean> {
    const record: SavedRecord = {
      format: 1,
      id: newId(),
      terrain: origin.terrain,
      kind,
      name: doc.name || "Untitled terrain",
      time: Date.now(),
      document: JSON.stringify(doc),
    };
    try {
      await this.store.supersede(
        origin.owned && origin.record?.kind === "draft" ? origin.record.id : undefined,
        record,
      );
      Object.assign(origin, { kept: doc, owned: true, record: { id: record.id, kind } });
      const latest = origin === this.editor.origin ? this.editor.doc : (this.unwritten.get(origin) ?? doc);
      if (sharesTerrain(latest, doc)) this.unwritten.delete(origin);
      else this.unwritten.set(origin, latest);
      this.problem = undefined;
    } catch (error) {
      if (!this.problem || kind === "version") this.report(error);
      this.problem = explainStorageError(error);
    }
    this.dispatchEvent(new Event("change"));
    return !this.problem;
  }

  private report(error: unknown): void {
    this.editor.notices.show({
      text: `${explainStorageError(error)} Your terrain is still here, but it is not being saved.`,
      isError: true,
      lasting: true,
      action: { label: "Download", run: this.download },
    });
  }
}
