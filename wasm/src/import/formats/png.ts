import crc32 from "crc-32";
import { decode } from "fast-png";
import { zlibSync } from "fflate";
import { joinBytes, type Size } from "../../files/bytes.ts";
import { pngChunk, pngHeader, pngSignature } from "../../files/png-chunks.ts";
import { checkDimensions, damaged } from "../errors.ts";
import type { DecodedImage, ImportOptions } from "../types.ts";
import { inflate } from "./inflate.ts";
import { lookedUp, type Pixels, valuesOfPixels } from "./pixels.ts";

// fast-png undoes the row filters. It unpacks without bound and misreads interlacing below 8 bits, so it is handed
// each pass of a file that has been checked and unpacked here, as a small plain PNG.

const paletteType = 3;
const colorTypes: Record<number, { channels: number; depths: number[] }> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [paletteType]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};
/** First column, first row, and the steps between columns and rows. */
type Lattice = [x: number, y: number, stepX: number, stepY: number];
const adam7: Lattice[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

interface Header extends Size {
  depth: number;
  colorType: number;
  channels: number;
  interlaced: boolean;
}

interface Pass extends Size {
  lattice: Lattice;
  bytes: number;
}

type Chunks = Record<"IHDR" | "PLTE" | "tRNS" | "IDAT", Uint8Array[]>;

export function decodePng(bytes: Uint8Array, options: ImportOptions): DecodedImage {
  const chunks = readChunks(bytes);
  const header = readHeader(chunks.IHDR[0]);
  const { width, height, depth, colorType } = header;
  const passes = passesOf(header);
  const expected = passes.reduce((sum, pass) => sum + pass.bytes, 0);
  const rows = inflate("PNG", joinBytes(chunks.IDAT), expected);
  if (rows.length < expected) throw damaged("PNG", "it holds less data than its size needs");

  const { channels } = header;
  const samples = new (depth > 8 ? Uint16Array : Uint8Array)(width * height * channels);
  let offset = 0;
  for (const pass of passes) {
    const passSamples = samplesOf(header, pass, rows.subarray(offset, offset + pass.bytes));
    const [left, top, stepX, stepY] = pass.lattice;
    for (let y = top, i = 0; y < height; y += stepY) {
      for (let x = left; x < width; x += stepX) {
        for (let c = 0; c < channels; c++) samples[(y * width + x) * channels + c] = passSamples[i++] ?? 0;
      }
    }
    offset += pass.bytes;
  }
  const hasPalette = colorType === paletteType;
  const pixels = hasPalette ? lookedUp(samples, paletteOf(chunks), "PNG") : withColorKey(samples, header, chunks);
  const format = hasPalette ? "palette PNG" : `${depth}-bit PNG`;
  return { width, height, ...valuesOfPixels(pixels, options), format };
}

function readChunks(bytes: Uint8Array): Chunks {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks: Chunks = { IHDR: [], PLTE: [], tRNS: [], IDAT: [] };
  for (let at = pngSignature.length; at + 12 <= bytes.length; ) {
    const end = at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length) break;
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (type === "IEND") return chunks;
    if (type === "IHDR" || type === "PLTE" || type === "tRNS" || type === "IDAT") {
      if (crc32.buf(bytes.subarray(at + 4, end)) !== view.getInt32(end)) {
        throw damaged("PNG", `its ${type} chunk fails its checksum`);
      }
      chunks[type].push(bytes.subarray(at + 8, end));
    }
    at = end + 4;
  }
  throw damaged("PNG", "it is cut short");
}

function readHeader(data?: Uint8Array): Header {
  if (data?.length !== 13) throw damaged("PNG", "it has no header");
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const [depth = 0, colorType = 0, compression, filtering, interlacing = 0] = data.subarray(8);
  const type = colorTypes[colorType];
  if (!type?.depths.includes(depth) || compression !== 0 || filtering !== 0 || interlacing > 1) {
    throw damaged("PNG", "its header names a kind of pixel or packing that does not exist");
  }
  const size = { width: view.getUint32(0), height: view.getUint32(4) };
  checkDimensions("PNG", size.width, size.height, (type.channels * depth) / 8);
  return { ...size, depth, colorType, channels: type.channels, interlaced: interlacing === 1 };
}

function passesOf(header: Header): Pass[] {
  const lattices: Lattice[] = header.interlaced ? adam7 : [[0, 0, 1, 1]];
  return lattices
    .map((lattice) => {
      const width = Math.ceil((header.width - lattice[0]) / lattice[2]);
      const height = Math.ceil((header.height - lattice[1]) / lattice[3]);
      return { lattice, width, height, bytes: height * (1 + Math.ceil((width * header.channels * header.depth) / 8)) };
    })
    .filter(({ width, height }) => width > 0 && height > 0);
}

function samplesOf({ depth, colorType }: Header, pass: Pass, rows: Uint8Array): ArrayLike<number> {
  const { data } = decode(
    joinBytes([
      pngHeader(pass, depth, colorType),
      pngChunk("IDAT", zlibSync(rows, { level: 0 })),
      pngChunk("IEND", new Uint8Array(0)),
    ]),
  );
  if (depth >= 8) return data;
  const rowBytes = data.length / pass.height;
  return new Uint8Array(pass.width * pass.height).map((_, i) => {
    const bit = (i % pass.width) * depth;
    const byte = data[Math.floor(i / pass.width) * rowBytes + (bit >> 3)] ?? 0;
    return (byte >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
  });
}

function paletteOf({ PLTE: [colors], tRNS: [alphas] }: Chunks): Uint8Array {
  if (!colors || colors.length % 3 !== 0 || colors.length > 3 * 256) throw damaged("PNG", "it has no valid palette");
  return new Uint8Array((colors.length / 3) * 4).map((_, i) =>
    i % 4 === 3 ? (alphas?.[i >> 2] ?? 255) : (colors[3 * (i >> 2) + (i % 4)] ?? 0),
  );
}

/** Without an alpha channel, one colour may be named as transparent. */
function withColorKey(samples: Uint8Array | Uint16Array, { channels, depth }: Header, { tRNS: [key] }: Chunks): Pixels {
  const white = 2 ** depth - 1;
  if (channels % 2 === 0 || key?.length !== 2 * channels) return { samples, channels, white };
  const transparent = Array.from({ length: channels }, (_, i) => (key[2 * i] ?? 0) * 256 + (key[2 * i + 1] ?? 0));
  const widened = new (depth > 8 ? Uint16Array : Uint8Array)((samples.length / channels) * (channels + 1));
  for (let from = 0, to = 0; from < samples.length; ) {
    let isKey = true;
    for (const part of transparent) {
      isKey &&= samples[from] === part;
      widened[to++] = samples[from++] ?? 0;
    }
    widened[to++] = isKey ? 0 : white;
  }
  return { samples: widened, channels: channels + 1, white };
}
