import crc32 from "crc-32";
import { EskerError } from "../../wasm/src/errors.ts";
import { roleOf } from "../../wasm/src/import/geography/sidecars.ts";
import { importImage } from "../../wasm/src/import/index.ts";
import { prepareImage } from "../../wasm/src/import/to-document.ts";
import { isSidecar } from "./image-samples.ts";

const edgeValues = [0, 1, 2, 7, 16, 255, 256, 4097, 0x7fff, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xffffffff];
const optionChoices = [
  ...Array(6).fill({}),
  { channel: "alpha" },
  { channel: "green", flip: true },
  { width: 20, byteOrder: "big" },
  { height: 7 },
  { noData: 0, fill: "lowest" },
  { span: [-1e30, 1e30] },
  { shrink: 5, unit: "metres" },
  { encoding: "terrarium" },
  { type: "float64", groundUnit: "degrees" },
  { band: 2, unit: "feet" },
];
/** What a number in a text file is replaced by. */
const edgeWords = ["", "0", "-1", "1e308", "1e999", "1e-320", "nan", "1,000", "0.5", "99999999", "[[[", ";", "\n"];

/** Whole numbers below a limit, the same for the same seed. */
function generator(seed) {
  let state = seed >>> 0;
  return (limit) => {
    state = (state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % limit;
  };
}

function mutate(bytes, below) {
  if (bytes.length < 8) return bytes;
  // Headers lie near the start, and deserve more than their share.
  const at = below(below(2) ? Math.min(bytes.length - 3, 400) : bytes.length - 3);
  const edge = edgeValues[below(edgeValues.length)];
  const other = below(bytes.length);
  const kind = below(10);
  if (kind < 3) bytes[at] ^= 1 << below(8);
  else if (kind < 5) bytes[at] = below(2) ? below(256) : edge;
  else if (kind < 6) bytes[below(2) ? "writeUInt16LE" : "writeUInt16BE"](edge & 0xffff, at);
  else if (kind < 7) bytes[below(2) ? "writeUInt32LE" : "writeUInt32BE"](edge, at);
  else if (kind < 8) bytes.copyWithin(at, other, other + below(32));
  else if (kind < 9) return Buffer.concat([bytes.subarray(0, at), bytes.subarray(other)]);
  else return bytes.subarray(0, other);
  return bytes;
}

function mutateText(bytes, below) {
  const parts = bytes.toString("latin1").split(/(-?\d[\d.]*)/);
  parts[1 + 2 * below(Math.max(1, Math.min(parts.length >> 1, below(2) ? 12 : 1e6)))] =
    edgeWords[below(edgeWords.length)];
  return Buffer.from(parts.join(""), "latin1");
}

/** Without this, hardly a changed PNG would get past its checksums. */
function repairPngChecksums(bytes) {
  for (let at = 8; at + 12 <= bytes.length; ) {
    const end = at + 8 + bytes.readUInt32BE(at);
    if (end + 4 > bytes.length) return;
    bytes.writeInt32BE(crc32.buf(bytes.subarray(at + 4, end)), end);
    at = end + 4;
  }
}

/** The damaged file and options that a seed stands for. */
export function inputOf(samples, seed) {
  const below = generator(seed);
  const [victim, original] = [...samples][below(samples.size)];
  const isText = /\.(asc|xyz|prj|hdr|xml|wld)$/.test(victim);
  let bytes = Buffer.from(original);
  for (let count = 1 + below(below(2) ? 2 : 8); count > 0; count--) {
    bytes = (isText && below(2) ? mutateText : mutate)(bytes, below);
  }
  if (victim.endsWith(".png") && below(8) > 0) repairPngChecksums(bytes);
  const files = [...samples].map(([name, whole]) => ({ name, bytes: name === victim ? bytes : whole }));
  const image = files.find(({ name }) =>
    isSidecar(victim) ? roleOf(name, victim) && !isSidecar(name) : name === victim,
  );
  const beside = files.filter(({ name }) => roleOf(image.name, name));
  return { ...image, beside, damaged: { name: victim, bytes }, options: optionChoices[below(optionChoices.length)] };
}

/** Gives "read" or "refused", and throws on anything else that the importer does. */
export async function outcomeOf({ name, bytes, options, beside }) {
  try {
    const image = await importImage(bytes, name, options, beside);
    const { width, height, values } = image;
    const { world, biomes, frame } = prepareImage(image, "terrain");
    JSON.stringify([world, biomes, frame], (key, value) => {
      if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`The terrain's ${key} is ${value}`);
      return value;
    });
    if (values.length === 0 || values.length !== width * height) throw new Error("The size does not match the data");
    if (!values.every(Number.isFinite)) throw new Error("A value is not finite");
    return "read";
  } catch (error) {
    if (error instanceof EskerError) return "refused";
    throw error;
  }
}
