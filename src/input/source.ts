import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { KpaError, UsageError } from "../core/errors.js";
import { checkSize, LIMITS } from "./limits.js";

const SMALL_PIPE_BYTES = 32e6;
const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  ENOTDIR: "There is no such file.",
  EISDIR: "This is a folder. Give a file in it.",
  EACCES: "Permission to read it was denied.",
};

export const sourceName = (path: string): string => (path === "-" ? "Standard input" : path);

/** Loads a file, or standard input for "-", and parses it. Errors gain its name, since a run may read two. */
export async function readSource<T>(path: string, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
  try {
    return await parse(await load(path));
  } catch (error) {
    if (error instanceof UsageError || !(error instanceof Error)) throw error;
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!(error instanceof KpaError) && syscall === undefined) throw error;
    throw new KpaError(`${sourceName(path)}: ${CAUSES[code ?? ""] ?? error.message}`, { cause: error });
  }
}

/** Fills one buffer, since joining chunks would hold the input twice. Pages that are never written cost no memory. */
async function load(path: string): Promise<Uint8Array> {
  const expected = path === "-" ? 0 : (await stat(path)).size;
  checkSize(expected);
  let buffer = Buffer.allocUnsafeSlow(expected || SMALL_PIPE_BYTES);
  let size = 0;
  for await (const chunk of (path === "-" ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    checkSize(size + chunk.length);
    if (size + chunk.length > buffer.length) {
      const larger = Buffer.allocUnsafeSlow(LIMITS.fileBytes);
      buffer.copy(larger, 0, 0, size);
      buffer = larger;
    }
    size += chunk.copy(buffer, size);
  }
  return buffer.subarray(0, size);
}
