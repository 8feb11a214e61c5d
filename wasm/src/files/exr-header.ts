import { bytesOf, joinBytes, textBytes } from "./bytes.ts";

export const exrMagic = 20000630;

export const int32s = (...values: number[]): Uint8Array => bytesOf(Int32Array.from(values));

export function exrAttribute(name: string, type: string, value: Uint8Array): Uint8Array {
  return joinBytes([textBytes(`${name}\0${type}\0`), int32s(value.length), value]);
}

export function exrChannelList(list: { name: string; type: number }[]): Uint8Array {
  const entries = list.flatMap(({ name, type }) => [textBytes(`${name}\0`), int32s(type, 0, 1, 1)]);
  return exrAttribute("channels", "chlist", joinBytes([...entries, Uint8Array.of(0)]));
}
