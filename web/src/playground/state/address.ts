import { encodeLink } from "../../../../wasm/src/entries/links.ts";
import { publicAddress } from "../../site/address.ts";
import { downloadDocument } from "../files.ts";
import type { Editor } from "./editor.ts";

/** Browsers refuse a flood of history writes, so the address waits for a pause in the editing. */
const pauseMilliseconds = 400;

function hasImages({ doc }: Editor): boolean {
  return Object.keys(doc.images ?? {}).length > 0;
}

/** Keeps the page's address a link to the document. */
export class Address {
  /** While set, the address holds a link that the author still has to decide about. */
  frozen = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly editor: Editor) {
    editor.subscribe((change) => {
      // A camera that never stops moving must not hold an edit back.
      if (change === "tool" || (change === "view" && this.timer !== undefined)) return;
      this.follow();
    });
  }

  follow(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      void this.write();
    }, pauseMilliseconds);
  }

  private async write(): Promise<void> {
    const { doc, engine } = this.editor;
    const before = location.hash;
    // A second try outlives a crash of the engine. After that, no link is better than one to an earlier terrain.
    const encode = (): Promise<string> => encodeLink(doc, engine);
    const fragment = hasImages(this.editor)
      ? ""
      : await encode()
          .catch(encode)
          .catch(() => "");
    const hash = fragment && `#${fragment}`;
    if (this.frozen || location.hash !== before || hash === before) return;
    try {
      history.replaceState(null, "", location.pathname + location.search + hash);
    } catch {
      // Safari throws when it finds the writes too frequent, and a sandboxed frame always. The next edit tries again.
    }
  }
}

export async function copyLink(editor: Editor): Promise<void> {
  const { doc, engine, notices } = editor;
  if (hasImages(editor)) {
    const action = { label: "Download the file", run: () => downloadDocument(doc) };
    notices.show({ text: "Imported images cannot travel in a link. Send the file instead.", isError: true, action });
    return;
  }
  const { url, local } = publicAddress();
  const link = `${url}#${await encodeLink(doc, engine)}`;
  const caveat = local ? " It points at localhost, so it opens only on this computer." : "";
  try {
    await navigator.clipboard.writeText(link);
    notices.show({ text: `Link copied.${caveat}` });
  } catch {
    notices.show({
      text: `The browser would not copy the link, so here it is.${caveat}`,
      copyable: link,
      lasting: true,
    });
  }
}
