import { encodeLink } from "../../../../wasm/src/entries/links.ts";
import { publicAddress } from "../../site/address.ts";
import { downloadDocument } from "../files.ts";
import { hasImages } from "../storage/origin.ts";
import type { Editor } from "./editor.ts";

export async function copyLink(editor: Editor): Promise<void> {
  const { doc, engine, notices } = editor;
  if (hasImages(doc)) {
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
