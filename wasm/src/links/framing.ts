/**
 * The link format. A fragment is the format's number, then base64url of the deflated text, then eight hexadecimal
 * digits of CRC-32 over all the characters before them. So it ends in a letter or a digit, and no character is spare.
 * core/native/link.cpp reads the same format for games, and must accept and refuse the same links.
 */

export const format = 1;
export const checksumLength = 8;

export function checksumOf(text: string): string {
  let remainder = ~0;
  for (let index = 0; index < text.length; index++) {
    remainder ^= text.charCodeAt(index);
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  }
  return (~remainder >>> 0).toString(16).padStart(checksumLength, "0");
}

export function fragmentOf(deflated: Uint8Array): string {
  const base64 = btoa(Array.from(deflated, (byte) => String.fromCharCode(byte)).join(""));
  const body = `${format}-${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return body + checksumOf(body);
}
