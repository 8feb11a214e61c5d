import { inQuotes } from "../../document/definition-values.ts";
import { decodeText } from "../../document/text.ts";
import { EskerError } from "../../errors.ts";
import type { Note } from "../types.ts";

// Numbers in text files, as programs and spreadsheets of any country write them.

const plainNumber = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const noValue = /^([-+]?(nan|inf|infinity)|null|none|na|#?n\/a|\*|-|)$/i;
const maybeThousands = /^[-+−]?[1-9]\d{0,2},\d{3}$/;
/** Numbers whose marks can only part thousands. */
const groupedByCommas = /^[-+]?\d{1,3}((,\d{3})+\.\d*|(,\d{3}){2,})$/;
const groupedByPoints = /^[-+]?\d{1,3}((\.\d{3})+,\d*|(\.\d{3}){2,})$/;
/** Stands for a comma inside quotes, which parts nothing. */
const quotedComma = "\uff0c";

/** With a point or a decimal comma. NaN if it is no number. */
export function decimalOf(text: string): number {
  if (plainNumber.test(text)) return Number(text);
  const typed = text.trim().replace("−", "-").replaceAll(quotedComma, ",");
  const grouping = groupedByCommas.test(typed) ? "," : groupedByPoints.test(typed) ? "." : "\u202f";
  const plain = typed.replaceAll(grouping, "").replace(",", ".").replace(/d/i, "e");
  return plainNumber.test(plain) ? Number(plain) : Number.NaN;
}

export interface Line {
  text: string;
  /** Counted from 1. */
  number: number;
}

/** Every line that holds something, without quotes and comments. */
export function* linesOf(bytes: Uint8Array): Generator<Line> {
  let number = 0;
  for (const [, line = ""] of decodeText(bytes).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    const unquoted = line.replace(/"([^"]*)"?/g, (_, field: string) => field.replaceAll(",", quotedComma));
    // DOS ended its files with Ctrl+Z.
    const text = unquoted.replace("\x1a", "").trim();
    if (/[^\s,;|]/.test(text) && !/^(#|\/\/|%)/.test(text)) yield { text, number };
  }
}

/** What parts the numbers of a line. Between digits, a comma only does so if nothing else does. */
export function separatorOf(line: string): RegExp {
  if (/[;|]/.test(line)) return /[;|]/;
  return /,\s|\s,/.test(line) || (line.includes(",") && !/\s/.test(line)) ? /,/ : /\s+/;
}

/** Reads the numbers of one quantity, and watches for commas that may stand for thousands. */
export class NumberReader {
  private firstComma?: { field: string; line: number };
  private commasMayBeThousands = true;
  private hasPoint = false;
  private hasWhole = false;

  /** NaN for an empty field, or a word for no data. */
  read(written: string, line: number): number {
    const field = written.replaceAll(quotedComma, ",");
    const value = decimalOf(field);
    if (Number.isNaN(value)) {
      if (noValue.test(field.trim())) return value;
      throw new EskerError(`Line ${line} has ${inQuotes(field.trim())} where a number should be.`);
    }
    if (field.includes(",") && !groupedByCommas.test(field.trim())) {
      this.firstComma ??= { field: field.trim(), line };
      this.commasMayBeThousands &&= maybeThousands.test(field.trim());
    } else if (field.includes(".")) this.hasPoint = true;
    else if (value >= 100) this.hasWhole = true;
    return value;
  }

  /** To be called after the last. */
  finish(): Note[] {
    if (!this.firstComma || !this.commasMayBeThousands) return [];
    const { field, line } = this.firstComma;
    if (this.hasPoint || this.hasWhole) {
      throw new EskerError(`Line ${line} has ${field}, which is ambiguous. Save it without commas for thousands.`);
    }
    return [{ text: `Its commas were taken as decimal marks, so ${field} is ${field.replace(",", ".")}.` }];
  }
}
