import { html, type TemplateResult } from "lit";
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { Editor } from "../state/editor.ts";
import type { TerrainLoader } from "../state/loader.ts";
import "./add-dialog.ts";
import "./gallery-dialog.ts";
import "./library-dialog.ts";
import type { Subject } from "./picture-dialog.ts";

export type Dialog =
  | { name: "add" | "gallery" | "library" | "embed" }
  | { name: "export"; snapshot3d?: () => Promise<Blob> }
  | { name: "picture"; subjects: Subject[] }
  | { name: "import"; file: File; beside: File[] };

/** The large dialogs are fetched when first opened. */
export async function loadDialog({ name }: Dialog): Promise<void> {
  if (name === "export") await import("./export-dialog.ts");
  if (name === "import") await import("./import-dialog.ts");
  if (name === "picture") await import("./picture-dialog.ts");
  if (name === "embed") await import("./embed-dialog.ts");
}

export function renderDialog(dialog: Dialog, loader: TerrainLoader, editor: Editor): TemplateResult {
  const { engine, doc } = editor;
  const replace = ({ detail }: CustomEvent<{ doc: CanonicalDocument }>): unknown => editor.edit(() => detail.doc);
  const open = ({ detail }: CustomEvent<{ doc: CanonicalDocument }>): unknown => loader.openDocument(detail.doc);
  switch (dialog.name) {
    case "add":
      return html`<esker-add-dialog .editor=${editor}></esker-add-dialog>`;
    case "gallery":
      return html`<esker-gallery-dialog .editor=${editor} .loader=${loader}></esker-gallery-dialog>`;
    case "library":
      return html`<esker-library-dialog .editor=${editor} .loader=${loader}></esker-library-dialog>`;
    case "embed":
      return html`<esker-embed-dialog .engine=${engine} .doc=${doc}></esker-embed-dialog>`;
    case "picture":
      return html`<esker-picture-dialog .editor=${editor} .subjects=${dialog.subjects}></esker-picture-dialog>`;
    case "export":
      return html`<esker-export-dialog .engine=${engine} .doc=${doc} .snapshot3d=${dialog.snapshot3d}
        @doc-replace=${replace}></esker-export-dialog>`;
    case "import":
      return html`<esker-import-dialog .engine=${engine} .doc=${doc} .file=${dialog.file} .beside=${dialog.beside}
        @doc-replace=${replace} @doc-open=${open}></esker-import-dialog>`;
  }
}
