import type { CanonicalDocument } from "../../../wasm/src/entries/document.ts";
import { type Engine, encodeLightLink } from "../../../wasm/src/entries/engine.ts";

/** The playground that the page names, or else the one that comes with this script. "none" means none. */
export function playgroundOf(host: Element): string | undefined {
  const named =
    host.getAttribute("playground") ??
    document.querySelector<HTMLMetaElement>('meta[name="esker-playground"]')?.content;
  if (named === "none") return undefined;
  if (!named) {
    // A site's own bundler moves this code, and leaves our playground behind. The address is the folder's, since some
    // servers redirect its index.html to an address without the slash, from which the playground finds no files.
    return /^(.*\/)esker-assets\/[^/]*$/.exec(import.meta.url)?.[1];
  }
  const anchor = Object.assign(document.createElement("a"), { href: named });
  return /^https?:$/.test(anchor.protocol) ? anchor.href.replace(/#.*/, "") : undefined;
}

const settleMilliseconds = 120;

/** Keeps the fragment of "Open in playground" in step with a document, without encoding every step of a drag. */
export class PlaygroundLink {
  /** Undefined until there is one, and for a document with images, which no link can carry. */
  fragment: string | undefined;
  private wanted: { engine: Engine; doc: CanonicalDocument } | undefined;
  private encoded: CanonicalDocument | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly changed: () => void) {}

  get stale(): boolean {
    return this.encoded !== this.wanted?.doc;
  }

  follow(engine: Engine, doc: CanonicalDocument): void {
    if (doc === this.wanted?.doc) return;
    this.wanted = { engine, doc };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.catchUp(), settleMilliseconds);
  }

  async catchUp(): Promise<void> {
    const { wanted } = this;
    if (!wanted || !this.stale) return;
    const fragment = await encodeLightLink(wanted.doc, wanted.engine).catch(() => undefined);
    if (wanted !== this.wanted) return;
    this.fragment = fragment;
    this.encoded = wanted.doc;
    this.changed();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.wanted = this.encoded = this.fragment = undefined;
  }
}
