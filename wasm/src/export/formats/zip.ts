import crc32 from "crc-32";
import { Zip, type ZipInputFile } from "fflate";
import { EskerError } from "../../errors.ts";
import { joinBytes } from "../../files/bytes.ts";
import { deflatePiece } from "../kernels/deflate.ts";
import type { ExportTask } from "../task.ts";

/** Zip stores local time, so a local date gives the same bytes in every time zone. */
const fixedDate = new Date(2000, 0, 1, 12);
const alreadyCompressed = /\.(png|exr|tif)$/;
const methods = { stored: 0, deflated: 8 };
const sliceBytes = 2 ** 18;
/** Without the Zip64 extension, and with room for the directory. */
const limits = { bytes: 2 ** 32 - 2 ** 24, files: 65535 };

export interface ZipWriter {
  add(path: string, parts: Uint8Array[]): Promise<void>;
  finish(): Promise<void>;
}

/** Of equal length, since short parts would deflate badly and long ones would stall the page. */
function* slicesOf(parts: Uint8Array[]): Generator<{ bytes: Uint8Array<ArrayBuffer>; isLast: boolean }> {
  const pieces: Uint8Array[] = [];
  let room = sliceBytes;
  for (let rest of parts) {
    while (rest.length > room) {
      yield { bytes: joinBytes([...pieces.splice(0), rest.subarray(0, room)]), isLast: false };
      rest = rest.subarray(room);
      room = sliceBytes;
    }
    pieces.push(rest);
    room -= rest.length;
  }
  yield { bytes: joinBytes(pieces), isLast: true };
}

export function zipWriter(task: ExportTask, write: (bytes: Uint8Array) => void | Promise<void>): ZipWriter {
  const pending: Uint8Array[] = [];
  const used = { bytes: 0, files: 0 };
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    pending.push(bytes);
  });

  async function drain(): Promise<void> {
    for (const bytes of pending.splice(0)) {
      used.bytes += bytes.length;
      if (used.bytes > limits.bytes || used.files > limits.files) {
        throw new EskerError(
          "A zip holds at most 4 GB and 65,535 files, and this export needs more. " +
            "Write it to a folder with the command line, or one tile at a time.",
        );
      }
      if (bytes.length > 0) await write(bytes);
    }
    await task.breathe();
  }

  return {
    async add(path, parts) {
      const isStored = alreadyCompressed.test(path);
      const compression = isStored ? methods.stored : methods.deflated;
      const file: ZipInputFile = { filename: path, mtime: fixedDate, compression, size: 0, crc: 0 };
      zip.add(file);
      used.files++;
      for (const { bytes, isLast } of slicesOf(parts)) {
        file.size += bytes.length;
        file.crc = crc32.buf(bytes, file.crc);
        file.ondata?.(null, isStored ? bytes : deflatePiece(bytes, isLast), isLast);
        await drain();
      }
    },
    async finish() {
      zip.end();
      await drain();
    },
  };
}
