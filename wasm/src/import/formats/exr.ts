import { FloatType, RedFormat, RGBAFormat } from "three";
import { EXRLoader } from "three/examples/jsm/loaders/EXRLoader.js";
import { EskerError } from "../../errors.ts";
import { joinBytes, type Size } from "../../files/bytes.ts";
import { exrAttribute, exrChannelList, int32s } from "../../files/exr-header.ts";
import { checkDimensions, damaged } from "../errors.ts";
import { flipRows } from "../grids.ts";
import type { Channel, DecodedImage, ImportOptions } from "../types.ts";
import { inflate } from "./inflate.ts";
import { valuesOfPixels } from "./pixels.ts";

// three.js unpacks the blocks. It trusts what it reads and knows only the channels Y and RGB, so the file's
// structure is checked here, and it gets a header of our own in which a lone channel is called Y.

const flags = { tiled: 0x200, deep: 0x800, multipart: 0x1000 };
/** By compression: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A. The library misreads some DWA files, which come next. */
const rowsPerBlock = [1, 1, 1, 16, 32, 16, 32, 32];
const zlibCompressions = [2, 3, 5];
const mostChannels = 64;

interface ExrChannel {
  name: string;
  /** 0 is 32-bit integer, 1 half and 2 float. */
  type: number;
}

interface Structure extends Size {
  top: number;
  compression: number;
  bytesPerCell: number;
  /** Present if the blocks are tiles. */
  tile?: Size;
}

class Cursor {
  at: number;
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  take(length: number): Uint8Array {
    if (!(length >= 0 && this.at + length <= this.bytes.length)) throw damaged("EXR", "it is cut short");
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  int(): number {
    const { buffer, byteOffset } = this.take(4);
    return new DataView(buffer, byteOffset).getInt32(0, true);
  }

  text(): string {
    const length = this.bytes.subarray(this.at, this.at + 256).indexOf(0);
    const text = String.fromCharCode(...this.take(length));
    this.at++;
    return text;
  }
}

export function decodeExr(bytes: Uint8Array, options: ImportOptions): DecodedImage {
  const file = new Cursor(bytes, 4);
  const version = file.int();
  if (version & (flags.deep | flags.multipart)) {
    throw new EskerError("Deep and multi-part EXR files cannot be read. Save the one image that you need.");
  }
  const attributes = new Map<string, Uint8Array>();
  for (let name = file.text(); name !== ""; name = file.text()) {
    file.text();
    attributes.set(name, file.take(file.int()));
  }
  const attribute = (name: string, length = 0): Uint8Array => {
    const value = attributes.get(name);
    if (!value || (length > 0 && value.length !== length)) throw damaged("EXR", `it has no valid ${name}`);
    return value;
  };

  const channels = readChannels(new Cursor(attribute("channels")));
  const tiles = version & flags.tiled ? attribute("tiles", 9) : undefined;
  const structure = readStructure(channels, attribute("dataWindow", 16), attribute("compression", 1), tiles);
  const blocks = readBlocks(bytes, file, structure);
  const { renamed, colored } = chooseChannels(channels, options.channel);
  const plain = joinBytes([
    bytes.subarray(0, 8),
    exrChannelList(renamed),
    exrAttribute("compression", "compression", attribute("compression")),
    exrAttribute("dataWindow", "box2i", attribute("dataWindow")),
    // Only the largest level of a mipmapped file is passed on.
    ...(tiles ? [exrAttribute("tiles", "tiledesc", joinBytes([tiles.subarray(0, 8), Uint8Array.of(0)]))] : []),
    new Uint8Array(1 + 8 * blocks.length),
    ...blocks,
  ]);
  const loader = new EXRLoader().setDataType(FloatType).setOutputFormat(colored ? RGBAFormat : RedFormat);
  const samples = loader.parse(plain.buffer).data as Float32Array;
  const { width, height } = structure;
  const read = colored ? valuesOfPixels({ samples, channels: 4 }, options) : { values: samples };
  const image = { width, height, ...read, format: "EXR" };
  // The loader turns the picture over for OpenGL.
  flipRows(image);
  return image;
}

function readChannels(list: Cursor): ExrChannel[] {
  const channels: ExrChannel[] = [];
  for (let name = list.text(); name !== ""; name = list.text()) {
    const [type, , stepX, stepY] = [list.int(), list.int(), list.int(), list.int()];
    if (channels.push({ name, type }) > mostChannels || type < 0 || type > 2)
      throw damaged("EXR", "its channels make no sense");
    if (type === 0 || stepX !== 1 || stepY !== 1) {
      throw new EskerError("This EXR file has integer or subsampled channels. Save it as plain half or float.");
    }
  }
  return channels;
}

function readStructure(
  channels: ExrChannel[],
  box: Uint8Array,
  [compression = 0]: Uint8Array,
  tiles?: Uint8Array,
): Structure {
  const window = new Cursor(box);
  const [left, top, right, bottom] = [window.int(), window.int(), window.int(), window.int()];
  const size = { width: right - left + 1, height: bottom - top + 1 };
  const bytesPerCell = channels.reduce((sum, { type }) => sum + 2 * type, 0);
  checkDimensions("EXR", size.width, size.height, Math.max(bytesPerCell, channels.length > 1 ? 16 : 4));
  if (!rowsPerBlock[compression])
    throw new EskerError("This EXR file's compression cannot be read. Save it with ZIP or PIZ.");
  if (!tiles) return { ...size, top, compression, bytesPerCell };
  const description = new Cursor(tiles);
  const tile = { width: description.int(), height: description.int() };
  checkDimensions("EXR", tile.width, tile.height, bytesPerCell);
  return { ...size, top, compression, bytesPerCell, tile };
}

/** The blocks in the table's order, each checked to be the one that belongs there. */
function readBlocks(bytes: Uint8Array, table: Cursor, structure: Structure): Uint8Array[] {
  const { width, height, tile } = structure;
  const block = tile ?? { width, height: rowsPerBlock[structure.compression] ?? 1 };
  const blocks: Uint8Array[] = [];
  for (let y = 0; y < height; y += block.height) {
    for (let x = 0; x < width; x += block.width) {
      const start = table.int() + 2 ** 32 * table.int();
      if (start < table.at) throw damaged("EXR", "its table of blocks is incomplete");
      const cursor = new Cursor(bytes, start);
      const place = tile ? [x / block.width, y / block.height, 0, 0] : [structure.top + y];
      if (place.some((expected) => cursor.int() !== expected)) throw damaged("EXR", "a block is out of place");
      const data = cursor.take(cursor.int());
      const full = Math.min(block.width, width - x) * Math.min(block.height, height - y) * structure.bytesPerCell;
      checkBlock(data, full, structure.compression);
      blocks.push(joinBytes([int32s(...place, data.length), data]));
    }
  }
  return blocks;
}

function checkBlock(data: Uint8Array, fullSize: number, compression: number): void {
  if (data.length === fullSize) return;
  if (data.length > fullSize || data.length === 0 || compression === 0)
    throw damaged("EXR", "a block has the wrong size");
  if (zlibCompressions.includes(compression)) inflate("EXR", data, fullSize);
}

function chooseChannels(channels: ExrChannel[], wanted?: Channel): { renamed: ExrChannel[]; colored: boolean } {
  const named = (name: string): ExrChannel | undefined => channels.find((channel) => channel.name === name);
  const colors = channels.filter(({ name }) => /^[RGBA]$/.test(name));
  const keepOnly = (kept: (channel: ExrChannel) => string | undefined): ExrChannel[] =>
    channels.map((channel, index) => ({ type: channel.type, name: kept(channel) ?? `unused${index}` }));

  if (["R", "G", "B"].every(named) && colors.every(({ type }) => type === colors[0]?.type)) {
    return { renamed: keepOnly((channel) => (colors.includes(channel) ? channel.name : undefined)), colored: true };
  }
  const preferred = wanted ? [wanted.charAt(0).toUpperCase()] : ["Y", "R", "Z"];
  const lone = channels.length === 1 ? channels[0] : preferred.map(named).find(Boolean);
  if (!lone) {
    const names = channels.map(({ name }) => JSON.stringify(name)).join(", ");
    throw new EskerError(`This EXR file has the channels ${names}. It needs ${preferred.join(" or ")}, or just one.`);
  }
  return { renamed: keepOnly((channel) => (channel === lone ? "Y" : undefined)), colored: false };
}
