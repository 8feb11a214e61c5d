import { sameJson } from "../../views/common/documents.ts";
import type { Editor } from "../state/editor.ts";
import { sameWork } from "./origin.ts";
import { titleOfTerrain } from "./records.ts";

/** Where the open terrain stands with the store. */
export interface Status {
  text: string;
  /** The author could lose something. */
  isWarning?: boolean;
  /** The terrain's name among the saved ones, where that is not its title. */
  savedAs?: string;
}

/** Says "Saved" or "Autosaved" only of a document that a record holds whole. */
export function statusOf(editor: Editor, writing: "idle" | "busy" | "failing"): Status {
  const { doc, origin, pendingEdits } = editor;
  const { record, kept, loss, unappliedJson } = origin;
  const warning = (text: string): Status => ({ text, isWarning: true });
  if (writing === "failing") return warning("Not saved");
  if (unappliedJson?.problem) return warning("JSON not applied");
  if (writing === "busy" || pendingEdits > 0 || unappliedJson) return { text: "Saving…" };
  if (!record || !kept) return { text: "" };
  if (loss === "changed") return warning("Changed in another tab");
  if (loss || !sameWork(doc, kept)) return warning("Not saved");
  if (!sameJson(doc.view ?? {}, kept.view ?? {})) return { text: "View not saved" };
  const savedAs = record.name === titleOfTerrain(doc) ? undefined : record.name;
  return { text: record.kind === "version" ? "Saved" : "Autosaved", savedAs };
}
