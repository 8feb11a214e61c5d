/** What any part of the playground can ask its root to do. */
export type Command =
  | "add"
  | "rename"
  | "inspect"
  | "fold"
  | "new"
  | "gallery"
  | "library"
  | "save"
  | "open-file"
  | "download"
  | "export"
  | "embed"
  | "picture"
  | "copy-link"
  | "tutorial"
  | "drawing-lesson"
  | "theme";

export function send(source: EventTarget, command: Command): void {
  source.dispatchEvent(new CustomEvent("playground-command", { detail: command, bubbles: true, composed: true }));
}
