import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { EskerError, messageOf } from "../errors.ts";
import { limits } from "../import/errors.ts";

/** A wrong path or permission is the caller's to fix. A full or failing disk is not bad input. */
const badInputCodes =
  /^(ENOENT|ENOTDIR|EISDIR|EEXIST|EACCES|EPERM|EROFS|ENAMETOOLONG|ELOOP|ENXIO|ERR_INVALID_ARG_VALUE)$/;

export function fileError(verb: "read" | "write", path: string, error: unknown): Error {
  if (error instanceof EskerError) return error;
  const { code = "", errno = 0 } = error as NodeJS.ErrnoException;
  const message = `Cannot ${verb} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? messageOf(error)}.`;
  return badInputCodes.test(code) ? new EskerError(message) : new Error(message);
}

export function nameOf(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** Reads a file, a pipe, or with "-" standard input, and refuses one past the limit. */
export async function readBytes(path: string): Promise<Uint8Array> {
  const name = nameOf(path);
  const checkSize = (bytes: number): void => {
    if (bytes > limits.fileBytes)
      throw new EskerError(`${name} is past the limit of ${limits.fileBytes / 2 ** 20} MB.`);
  };
  try {
    if (path !== "-") checkSize((await stat(path)).size);
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 })) {
      chunks.push(chunk);
      length += chunk.length;
      checkSize(length);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw fileError("read", name, error);
  }
}
