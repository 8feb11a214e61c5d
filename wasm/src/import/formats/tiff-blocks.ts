import type { GeoTIFFImage } from "geotiff";
import { EskerError } from "../../errors.ts";
import { damaged, limits } from "../errors.ts";
import { sampleTypes } from "../types.ts";
import { sampleFacts, viewOf } from "./samples.ts";
import { checkLayout } from "./tiff-checks.ts";
import { codecOf, takesPredictor } from "./tiff-codecs.ts";

// Strips and tiles are put together here. The GeoTIFF library takes predictors, packed bits and absent blocks for
// little-endian whatever the file is, and has no predictor for 64 bits.

/** By TIFF's code for the sample format. */
const kinds = ["", "uint", "int", "float", "uint"];
const predictors = { differences: 2, floats: 3 };
const lowestBitFirst = 2;
const reversedBits = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number.parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2),
);

/** The sample with an index in the row that starts at a byte. */
type RowReader = (view: DataView, rowStart: number, index: number) => number;

export function kindOfSamples(image: GeoTIFFImage): string | undefined {
  return kinds[image.getSampleFormat()];
}

/** The samples of some bands, interleaved. */
export async function readBands(image: GeoTIFFImage, file: Uint8Array, bands: number[]): Promise<ArrayLike<number>> {
  const samples = await readBlocks(image, file, bands, false);
  if (image.littleEndian || (await image.getFileDirectory().loadValue("Predictor")) !== predictors.floats)
    return samples;
  // Some releases of libtiff swap the bytes of a big-endian file's floats once too often, which wrecks their exponents.
  const swapped = await readBlocks(image, file, bands, true);
  return countSensible(swapped) > 1.2 * countSensible(samples) ? swapped : samples;
}

function countSensible(samples: ArrayLike<number>): number {
  let count = 0;
  for (let i = 0; i < samples.length; i++) if (Math.abs(Math.log10(Math.abs(samples[i] ?? 0))) < 9) count++;
  return count;
}

async function readBlocks(
  image: GeoTIFFImage,
  file: Uint8Array,
  bands: number[],
  areFloatsSwapped: boolean,
): Promise<ArrayLike<number>> {
  checkLayout(image);
  const tags = image.getFileDirectory();
  const [width, height] = [image.getWidth(), image.getHeight()];
  const [blockWidth, blockHeight] = [image.getTileWidth(), image.getTileHeight()];
  const bits = image.getBitsPerSample() || 1;
  const isPlanar = image.planarConfiguration === 2;
  const stride = isPlanar ? 1 : image.getSamplesPerPixel();
  const rowBytes = Math.ceil((blockWidth * stride * bits) / 8);
  const compression = tags.getValue("Compression") ?? 1;
  const unpack = codecOf(compression);
  const predictor = takesPredictor(compression) ? ((await tags.loadValue("Predictor")) ?? 1) : 1;
  if (predictor > predictors.floats || (predictor > 1 && bits % 8 !== 0))
    throw damaged("TIFF", "its predictor makes no sense");
  const read = rowReaderOf(image, bits, predictor === predictors.floats ? areFloatsSwapped : image.littleEndian);
  const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  const blocks = await blocksOf(image, file, across * down * (isPlanar ? image.getSamplesPerPixel() : 1));
  // A lone strip may be padded out past the image.
  const paddedRows = image.isTiled ? blockHeight : Math.min(tags.getValue("RowsPerStrip") || height, 2 * height);
  const limit = Math.min(rowBytes * paddedRows, limits.decodedBytes);

  const isNarrow = kindOfSamples(image) === "uint" && bits <= 16;
  const samples = new (isNarrow ? (bits > 8 ? Uint16Array : Uint8Array) : Float32Array)(width * height * bands.length);
  const absent = image.getGDALNoData() ?? 0;
  for (const plane of isPlanar ? bands : [0]) {
    for (let index = 0; index < across * down; index++) {
      const [left, top] = [(index % across) * blockWidth, Math.floor(index / across) * blockHeight];
      const [columns, rows] = [Math.min(blockWidth, width - left), Math.min(blockHeight, height - top)];
      const packed = blocks(plane * across * down + index);
      const block = packed.length > 0 ? await unpack(packed, limit) : undefined;
      if (block && block.length < rows * rowBytes) throw damaged("TIFF", "a block holds less data than its size needs");
      const view = block && viewOf(block);
      for (let y = 0; y < rows; y++) {
        const row = predictor > 1 && block?.subarray(y * rowBytes, (y + 1) * rowBytes);
        if (row && predictor === predictors.floats) undoFloatPredictor(row, bits / 8, stride);
        else if (row) undoDifferences(row, bits / 8, stride, image.littleEndian);
        for (const [place, band] of bands.entries()) {
          if (isPlanar && band !== plane) continue;
          let to = ((top + y) * width + left) * bands.length + place;
          for (let x = 0, from = isPlanar ? 0 : band; x < columns; x++, from += stride, to += bands.length) {
            samples[to] = view ? read(view, y * rowBytes, from) : absent;
          }
        }
      }
    }
  }
  return samples;
}

/** Gives a block's packed bytes by its index. A sparse file leaves some blocks empty. */
async function blocksOf(image: GeoTIFFImage, file: Uint8Array, needed: number): Promise<(index: number) => Uint8Array> {
  const tags = image.getFileDirectory();
  const offsets = await tags.loadValue(image.isTiled ? "TileOffsets" : "StripOffsets");
  const counts = await tags.loadValue(image.isTiled ? "TileByteCounts" : "StripByteCounts");
  if (!offsets || !counts || !(Math.min(offsets.length, counts.length) >= needed)) {
    throw damaged("TIFF", "it has fewer blocks than its size needs");
  }
  const endOf = (index: number): number => Number(offsets[index]) + Number(counts[index]);
  for (let i = 0; i < needed; i++) if (!(endOf(i) <= file.length)) throw damaged("TIFF", "it is cut short");
  const isReversed = (await tags.loadValue("FillOrder")) === lowestBitFirst;
  return (index) => {
    const bytes = file.subarray(Number(offsets[index]), endOf(index));
    return isReversed ? bytes.map((byte) => reversedBits[byte] ?? 0) : bytes;
  };
}

function rowReaderOf(image: GeoTIFFImage, bits: number, little: boolean): RowReader {
  const kind = kindOfSamples(image);
  const isUniform = Array.from(image.getFileDirectory().getValue("BitsPerSample") ?? []).every((each) => each === bits);
  const type = sampleTypes.find((each) => each === `${kind}${bits}`);
  if (isUniform && type) {
    const { bytes, read } = sampleFacts[type];
    return (view, rowStart, index) => read(view, rowStart + index * bytes, little);
  }
  if (isUniform && kind === "float" && bits === 16) {
    return (view, rowStart, index) => halfFloat(view.getUint16(rowStart + 2 * index, little));
  }
  // Programs disagree on the byte order of 24 bits.
  if (isUniform && kind === "uint" && bits < 32 && bits !== 24) {
    return (view, rowStart, index) => {
      const [first, end] = [index * bits, (index + 1) * bits];
      let window = 0;
      for (let at = first >> 3; 8 * at < end; at++) window = 256 * window + view.getUint8(rowStart + at);
      return Math.floor(window / (1 << (-end & 7))) % 2 ** bits;
    };
  }
  throw new EskerError(
    "This TIFF file's kind of number cannot be read. Save it with 16-bit integers or 32-bit floats.",
  );
}

function halfFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return Number.NaN;
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

/** Adds to each sample the one `stride` before it, a byte at a time, so that any width and byte order will do. */
function undoDifferences(row: Uint8Array, size: number, stride: number, little: boolean): void {
  const back = size * stride;
  for (let start = back; start < row.length; start += size) {
    for (let i = 0, carry = 0; i < size; i++) {
      const at = start + (little ? i : size - 1 - i);
      const sum = (row[at] ?? 0) + (row[at - back] ?? 0) + carry;
      row[at] = sum;
      carry = sum >> 8;
    }
  }
}

/** The row holds differences of bytes, with every sample's highest byte first. It comes out big-endian. */
function undoFloatPredictor(row: Uint8Array, size: number, stride: number): void {
  undoDifferences(row, 1, stride, true);
  const planes = new Uint8Array(row);
  const count = row.length / size;
  for (let byte = 0; byte < size; byte++) {
    for (let i = 0; i < count; i++) row[i * size + byte] = planes[byte * count + i] ?? 0;
  }
}
