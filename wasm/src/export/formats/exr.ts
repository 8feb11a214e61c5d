import { bytesOf, joinBytes, type RowEncoder, type Size } from "../../files/bytes.ts";
import { exrAttribute, exrChannelList, exrMagic, int32s } from "../../files/exr-header.ts";
import { zlibBytes } from "../kernels/deflate.ts";
import { predictExr } from "../kernels/predictors.ts";

// The layout is that of "OpenEXR File Layout": a header, a table of offsets, then blocks of 16 rows.

const channels = ["B", "G", "R"];
const floatType = 2;
const zipCompression = 3;

const float32s = (...values: number[]): Uint8Array => bytesOf(Float32Array.from(values));

/** Grey, as three equal 32-bit channels, which more programs read than one. It takes 16 rows at a time. */
export function exrEncoder(size: Size): RowEncoder<Float32Array> {
  const blocks: Uint8Array[] = [];
  let top = 0;
  return {
    push(rows) {
      const count = rows.length / size.width;
      const planes = new Float32Array(rows.length * channels.length);
      for (let plane = 0; plane < count * channels.length; plane++) {
        const start = Math.floor(plane / channels.length) * size.width;
        planes.set(rows.subarray(start, start + size.width), plane * size.width);
      }
      const data = compress(bytesOf(planes));
      blocks.push(joinBytes([int32s(top, data.length), data]));
      top += count;
    },
    finish() {
      const head = header(size);
      const offsets = new BigUint64Array(blocks.length);
      let offset = head.length + offsets.byteLength;
      blocks.forEach((block, index) => {
        offsets[index] = BigInt(offset);
        offset += block.length;
      });
      return [head, bytesOf(offsets), ...blocks];
    },
  };
}

function header({ width, height }: Size): Uint8Array {
  const window = int32s(0, 0, width - 1, height - 1);
  return joinBytes([
    int32s(exrMagic, 2),
    exrChannelList(channels.map((name) => ({ name, type: floatType }))),
    exrAttribute("compression", "compression", Uint8Array.of(zipCompression)),
    exrAttribute("dataWindow", "box2i", window),
    exrAttribute("displayWindow", "box2i", window),
    exrAttribute("lineOrder", "lineOrder", Uint8Array.of(0)),
    exrAttribute("pixelAspectRatio", "float", float32s(1)),
    exrAttribute("screenWindowCenter", "v2f", float32s(0, 0)),
    exrAttribute("screenWindowWidth", "float", float32s(1)),
    Uint8Array.of(0),
  ]);
}

/** A block that this would not shrink stays as it is. */
function compress(block: Uint8Array): Uint8Array {
  const packed = zlibBytes(predictExr(block));
  return packed.length < block.length ? packed : block;
}
