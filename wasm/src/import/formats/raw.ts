import { EskerError } from "../../errors.ts";
import type { Size } from "../../files/bytes.ts";
import { checkDimensions, ImportQuestion } from "../errors.ts";
import { endingOf } from "../format-of.ts";
import type { DecodedImage, ImportOptions, NamedBytes, Note, SampleType } from "../types.ts";
import { evidentOrder, evidentType, likelySizes, type Samples, samplesOf } from "./raw-evidence.ts";
import { readRawHeader } from "./raw-header.ts";
import { readSamples, sampleFacts } from "./samples.ts";

/** Any other ending stands for uint16. */
const typesOfEndings = new Map<string, SampleType>([
  ["r8", "uint8"],
  ["bil", "int16"],
  ["r32", "float32"],
  ["f32", "float32"],
  ["flt", "float32"],
]);
/** The rest are rare, and have to be asked for. */
const guessedTypes: SampleType[] = ["uint16", "int16", "uint8", "float32", "int32", "float64"];

export function decodeRaw(file: NamedBytes, given: ImportOptions, headerFile?: NamedBytes): DecodedImage {
  const header = headerFile && readRawHeader(headerFile);
  const bytes = file.bytes.subarray(header?.skippedBytes);
  const { width: statedWidth, height: statedHeight } = given.width || given.height ? given : (header?.layout ?? {});
  const options = {
    width: statedWidth,
    height: statedHeight,
    byteOrder: given.byteOrder ?? header?.layout.byteOrder,
  };
  const usual = typesOfEndings.get(endingOf(file.name)) ?? "uint16";
  const type = given.type ?? header?.layout.type ?? confirmedType({ name: file.name, bytes }, usual, options);
  const { bytes: bytesPerSample, title } = sampleFacts[type];
  const format = `${title} raw`;
  const count = bytes.length / bytesPerSample;
  if (!Number.isInteger(count))
    throw new EskerError(`${bytes.length} bytes cannot be a ${format} file. Is it cut short?`);

  const stated =
    statedSize(count, options) ?? sizesInName(file.name).find((size) => size.width * size.height === count);
  const byteOrder = options.byteOrder ?? evidentOrder(bytes, type);
  const { width, height } = stated ?? evidentSize(samplesOf(bytes, type, byteOrder ?? "little"));
  checkDimensions(format, width, height, bytesPerSample);
  const answers: ImportOptions[] = [{ byteOrder: "little" }, { byteOrder: "big" }];
  if (!byteOrder) {
    throw new ImportQuestion("The file does not show its byte order. Most tools write little-endian.", answers);
  }
  const notes: Note[] = [];
  if (headerFile && !header) notes.push({ text: `${headerFile.name} makes no sense, and was left out.` });
  if (byteOrder === "big" && !options.byteOrder) notes.push({ text: "It looks big-endian, and was read so.", answers });
  return {
    width,
    height,
    values: readSamples(bytes, type, byteOrder === "little"),
    format,
    byteOrder: bytesPerSample > 1 ? byteOrder : undefined,
    white: type.startsWith("uint") ? 256 ** bytesPerSample - 1 : undefined,
    holds: type.startsWith("int") ? "elevation" : undefined,
    ...header?.labels,
    notes,
  };
}

/** The type that the file's ending stands for, unless its length or its samples speak against that. */
function confirmedType({ name, bytes }: NamedBytes, usual: SampleType, options: ImportOptions): SampleType {
  const { width, height, byteOrder } = options;
  const sizes = width && height ? [{ width, height }] : width || height ? [] : sizesInName(name);
  const countOf = (type: SampleType): number => bytes.length / sampleFacts[type].bytes;
  const whole = guessedTypes.filter((type) => Number.isInteger(countOf(type)));
  const sized = whole.filter((type) => sizes.some((size) => size.width * size.height === countOf(type)));
  const type = evidentType(bytes, usual, sized.length > 0 ? sized : whole, byteOrder) ?? usual;
  if (type === usual) return type;
  const { title } = sampleFacts[usual];
  if (!whole.includes(usual)) {
    const message = `${bytes.length} bytes cannot be a ${title} raw file. It is cut short, or has another type.`;
    throw new ImportQuestion(message, [{ type }]);
  }
  const message = `Its ending stands for ${title} samples, but they look like ${sampleFacts[type].title} ones. What is its type?`;
  throw new ImportQuestion(
    message,
    sized.length === 0 || sized.includes(usual) ? [{ type }, { type: usual }] : [{ type }],
  );
}

function statedSize(count: number, { width, height }: ImportOptions): Size | undefined {
  if (!width && !height) return undefined;
  const size = { width: width ?? count / (height ?? 1), height: height ?? count / (width ?? 1) };
  if (Number.isInteger(size.width) && Number.isInteger(size.height) && size.width * size.height === count) return size;
  const asked = width && height ? `${width} by ${height}` : `${width ? "rows" : "columns"} of ${width ?? height}`;
  throw new EskerError(`The file holds ${count} samples, which do not make ${asked}.`);
}

function sizesInName(name: string): Size[] {
  return Array.from(name.matchAll(/(\d+)x(\d+)/gi), ([, x, y]) => ({ width: Number(x), height: Number(y) }));
}

function evidentSize(samples: Samples): Size {
  const { count } = samples;
  const shapes = likelySizes(samples);
  const [best] = shapes;
  if (!best) throw new EskerError(`The file holds ${count} samples, which make no likely rectangle. Is it cut short?`);
  // Read at twice its true width, terrain is about twice as rough, so a smaller lead than that must count.
  const square = shapes.find(({ width, height }) => width === height);
  if (square && square.rough <= 1.5 * best.rough) return square;
  const answers = shapes.slice(0, 4).map(({ width, height }) => ({ width, height }));
  const doubt = square ? "which do not look like a square" : "which are not a square";
  throw new ImportQuestion(`The file holds ${count} samples, ${doubt}. What is its size?`, answers);
}
