/** Packs a document's text into a fragment, and unpacks it again. */
import { deflateSync, Inflate } from "fflate";
import { EskerError } from "../errors.ts";
import { checksumLength, checksumOf, format, fragmentOf } from "./framing.ts";

const mostInflatedBytes = 2 * 2 ** 20;
/** Deflate expands a thousandfold at most, so small helpings keep a bomb from going off in one. */
const helpingBytes = 512;

function damaged(): EskerError {
  return new EskerError(
    "This link is cut short or has been altered, so its terrain cannot be read. Ask for the whole link again.",
  );
}

function tooLarge(): EskerError {
  return new EskerError("This link unpacks to more than the limit of 2 MB.");
}

export function packFragment(text: string): string {
  return fragmentOf(deflateSync(new TextEncoder().encode(text), { level: 9 }));
}

function inflateWithinLimit(deflated: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  const inflater = new Inflate((part) => {
    length += part.length;
    if (length > mostInflatedBytes) throw tooLarge();
    parts.push(part);
  });
  for (let start = 0; start < deflated.length; start += helpingBytes) {
    inflater.push(deflated.subarray(start, start + helpingBytes), start + helpingBytes >= deflated.length);
  }
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** Drops the address before a fragment, and the punctuation, escaped or not, that a chat put around it. */
function bareFragment(link: string): string {
  const afterHash = link.slice(link.lastIndexOf("#") + 1);
  let end = afterHash.length;
  while (end > 0) {
    if (/^%[0-9a-f]{2}$/i.test(afterHash.slice(Math.max(end - 3, 0), end))) end -= 3;
    else if (/[^A-Za-z0-9]/.test(afterHash.charAt(end - 1))) end--;
    else break;
  }
  return afterHash.slice(0, end).trimStart();
}

/** Takes a fragment or a whole address, and gives the bytes of the document's text. */
export function unpackFragment(link: string): Uint8Array {
  if (typeof link !== "string") throw new EskerError("A link must be text.");
  if (link.length > 2 * mostInflatedBytes) throw tooLarge();
  const fragment = bareFragment(link);
  if (fragment === "" || (!link.includes("#") && link.includes("://"))) {
    throw new EskerError('This link holds no terrain: the part after "#" is missing.');
  }
  const body = fragment.slice(0, -checksumLength);
  const [, version, base64] = /^(\d{1,4})-([\w-]+)$/.exec(body) ?? [];
  if (base64 === undefined || checksumOf(body) !== fragment.slice(-checksumLength)) throw damaged();
  if (Number(version) !== format) {
    throw new EskerError(`This link has format ${version}, which is newer than this Esker can read (${format}).`);
  }
  try {
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    return inflateWithinLimit(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
  } catch (error) {
    throw error instanceof EskerError ? error : damaged();
  }
}
