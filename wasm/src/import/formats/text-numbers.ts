import { inQuotes } from "../../document/definition-values.ts";
import { decodeText } from "../../document/text.ts";
import { EskerError } from "../../errors.ts";
import type { Note } from "../types.ts";

// Numbers in text files, as programs and spreadsheets of any country write them.

const plainNumber = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const noValue = /^([-+]?(nan|inf|infinity)|null|none|na|#?n\/a|\*|-|)$/i;
const maybeThousands = /^[-+−]?[1-9]\d{0,2},\d{3}$/;

/** With a point or a decimal comma. NaN if it is no number. */
export function decimalOf(text: string): number {
  if (plainNumber.test(text)) return Number(text);
  const plain = text.trim().replace("−", "-").replace(",", ".").replace(/d/i, "e");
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
    // DOS ended its files with Ctrl+Z.
    const text = line.replaceAll('"', " ").replace("\x1a", "").trim();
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
  read(field: string, line: number): number {
    const value = decimalOf(field);
    if (Number.isNaN(value)) {
      if (noValue.test(field.trim())) return value;
      throw new EskerError(`Line ${line} has ${inQuotes(field.trim())} where a number should be.`);
    }
    if (field.includes(",")) {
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
