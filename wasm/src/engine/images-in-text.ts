/** Finds the large images in a document's text without parsing it, which would copy each of them several times. */

/** Shorter data is not worth taking out. */
const leastImageCharacters = 2 ** 16;
/** The core refuses a text that is longer without its images. */
const mostOtherCharacters = 2 ** 21;

export interface FoundImage {
  name: string;
  data: string;
  /** Of the data's literal, with its quotes. */
  start: number;
  end: number;
}

/** The input as text, or empty if it is too short to hold such an image, or is not UTF-8. It may well equal `likely`. */
export function searchableText(input: string | Uint8Array, likely: string): string {
  if (input.length < leastImageCharacters) return "";
  if (typeof input === "string") return input;
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  try {
    return spells(input, likely, decoder) ? likely : decoder.decode(input);
  } catch {
    return "";
  }
}

/** A piece at a time, since a whole copy for each call would pile up before it is collected. */
function spells(bytes: Uint8Array, text: string, decoder: TextDecoder): boolean {
  let matched = 0;
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = start + 2 ** 16;
    while ((bytes[end] ?? 0) >> 6 === 2) end++;
    const piece = decoder.decode(bytes.subarray(start, end));
    if (piece !== text.slice(matched, matched + piece.length)) return false;
    matched += piece.length;
  }
  return matched === text.length;
}

/** Comments and trailing commas are allowed. Finding fault is left to the core. */
export function imagesInText(text: string): FoundImage[] {
  const found: FoundImage[] = [];
  if (!text.includes('"images"')) return found;
  const tokens = /["{}[\]:,]|\/\/[^\r\n]*|\/\*.*?(?:\*\/|$)/gs;
  /** For each open bracket, the key whose value is being read. */
  const path: (string | undefined)[] = [];
  let lastString: string | undefined;
  let limit = mostOtherCharacters;
  for (let match = tokens.exec(text); match && match.index < limit; match = tokens.exec(text)) {
    const { 0: token, index: start } = match;
    if (token === "{" || token === "[") path.push(undefined);
    else if (token === "}" || token === "]") path.pop();
    else if (token === ":" || token === ",") path.splice(-1, 1, token === ":" ? lastString : undefined);
    else if (token === '"') {
      const end = endOfString(text, start);
      const data = end > 0 ? stringOf(text.slice(start, end)) : undefined;
      if (data === undefined) break;
      const [section, name, field] = path;
      if (path.length === 3 && section === "images" && name !== undefined && field === "data") {
        if (data.length >= leastImageCharacters) found.push({ name, data, start, end });
        limit += end - start;
      }
      lastString = data;
      tokens.lastIndex = end;
    }
  }
  return found;
}

/** 0 if it is never closed. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote > 0; quote = text.indexOf('"', quote + 1)) {
    let escapes = 0;
    while (text[quote - escapes - 1] === "\\") escapes++;
    if (escapes % 2 === 0) return quote + 1;
  }
  return 0;
}

function stringOf(literal: string): string | undefined {
  try {
    return literal.includes("\\") ? JSON.parse(literal) : literal.slice(1, -1);
  } catch {
    return undefined;
  }
}
