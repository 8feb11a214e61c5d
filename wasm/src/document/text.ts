/** The text of a file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Our formats start with an ASCII character, so UTF-16 shows even without its mark.
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** How much of a file `looksLikeDocument` reads. */
export const documentStartBytes = 2 ** 16;

/** Whether a file is meant as a document, however mistyped, so that an error about its JSON would help. */
export function looksLikeDocument(bytes: Uint8Array, name: string): boolean {
  const start = decodeText(bytes.subarray(0, documentStartBytes));
  // Text may have a stray control character, but every eighth random byte is one.
  if ((start.match(/[^\P{Cc}\s]/gu)?.length ?? 0) > 1 + start.length / 50) return false;
  if (/\.(jsonc?|json5|esker)$/i.test(name)) return true;
  // A character cut in two at the end makes UTF-8 read as Windows-1252, which spells out the byte-order mark.
  const code = start.replace(/^ï»¿|\/\/.*|\/\*[\s\S]*?(\*\/|$)/g, "");
  return /^\s*(\{(?!\\)|$)/.test(code);
}
