import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { EskerError } from "../../errors.ts";
import { quickDeflate } from "../../files/bytes.ts";
import type { ExportTask } from "../task.ts";

/** Zip stores local time, so a local date gives the same bytes in every time zone. */
const fixedDate = new Date(2000, 0, 1, 12);
const alreadyCompressed = /\.(png|exr|tif)$/;
const sliceBytes = 2 ** 18;
/** Without the Zip64 extension, and with room for the directory. */
const limits = { bytes: 2 ** 32 - 2 ** 24, files: 65535 };

export interface ZipWriter {
  add(path: string, parts: Uint8Array[]): Promise<void>;
  finish(): Promise<void>;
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
      const file = alreadyCompressed.test(path) ? new ZipPassThrough(path) : new ZipDeflate(path, quickDeflate);
      file.mtime = fixedDate;
      zip.add(file);
      used.files++;
      for (const part of parts) {
        for (let start = 0; start < part.length; start += sliceBytes) {
          file.push(part.subarray(start, start + sliceBytes));
          await drain();
        }
      }
      file.push(new Uint8Array(0), true);
      await drain();
    },
    async finish() {
      zip.end();
      await drain();
    },
  };
}
