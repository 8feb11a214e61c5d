import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../../wasm/src/entries/engine.ts";
import { encodeLink } from "../../../../wasm/src/entries/links.ts";
import { sameJson } from "../../views/common/documents.ts";
import { hasImages, type Origin } from "../storage/origin.ts";
import type { Identity } from "../storage/records.ts";
import type { Editor } from "./editor.ts";
import { keepForReload } from "./reload-copy.ts";

/** What a history entry holds besides its address, so that a reload, Back and Forward find the same terrain. */
export interface Entry extends Identity {
  /** The address holds something that `record` does not. */
  isAhead: boolean;
  hasImages: boolean;
  tutorialStep?: number;
}

/** Browsers refuse a flood of history writes, so the address waits for a pause in the editing. */
const pauseMilliseconds = 400;

/** A link that was pasted or followed has none. */
export function currentEntry(): Entry | undefined {
  const entry: Partial<Entry> | null = history.state;
  return typeof entry?.terrain === "string" && typeof entry.line === "string" ? (entry as Entry) : undefined;
}

/** Empty for a document that no link can hold. */
export async function hashOf(doc: CanonicalDocument, engine: Engine): Promise<string> {
  if (hasImages(doc)) return "";
  // A second try outlives a crash of the engine. After that, no link is better than one to an earlier terrain.
  const encode = async (): Promise<string> => `#${await encodeLink(doc, engine)}`;
  return encode()
    .catch(encode)
    .catch(() => "");
}

/** Keeps the page's address a link to the document, and its history entry on the same terrain. */
export class Address {
  /** While set, the entry belongs to a terrain that is still opening, or that the author has to decide about. */
  frozen = false;
  private timer?: ReturnType<typeof setTimeout>;
  private written?: Pick<Origin, "line" | "tutorialStep">;

  constructor(private readonly editor: Editor) {
    editor.subscribe((change) => {
      const { line, tutorialStep } = editor.origin;
      if (line !== this.written?.line || tutorialStep !== this.written.tutorialStep) this.write();
      // A camera that never stops moving must not hold an edit back.
      if (change === "tool" || (change === "view" && this.timer !== undefined)) return;
      this.follow();
    });
  }

  /** The store has changed. */
  followRecord(): void {
    const { record, link } = this.editor.origin;
    if (record !== link.record && this.timer === undefined) this.follow();
  }

  /** Writes the entry now, with the latest link that is ready. */
  write(): void {
    if (this.frozen) return;
    const { doc, origin } = this.editor;
    const { terrain, line, tutorialStep, link } = origin;
    const { hash, record, isAhead } = link;
    const entry: Entry = { terrain, line, record, isAhead, hasImages: hasImages(doc), tutorialStep };
    this.written = { line, tutorialStep };
    keepForReload({ state: entry, hash });
    if (hash === location.hash && sameJson(entry, history.state)) return;
    try {
      history.replaceState(entry, "", location.pathname + location.search + hash);
    } catch {
      // Safari throws when it finds the writes too frequent, and a sandboxed frame always. The next edit tries again.
    }
  }

  private follow(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      void this.updateLink();
    }, pauseMilliseconds);
  }

  private async updateLink(): Promise<void> {
    const { doc, engine, origin } = this.editor;
    const { record, kept } = origin;
    const hash = doc === origin.link.doc ? origin.link.hash : await hashOf(doc, engine);
    origin.link = { hash, doc, record, isAhead: !sameJson(doc, kept) };
    this.write();
  }
}
