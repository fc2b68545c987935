import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { KpaError, UsageError } from "../errors.js";
import { checkSize } from "./document.js";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  ENOTDIR: "There is no such file.",
  EISDIR: "This is a folder. Give a file in it.",
  EACCES: "Permission to read it was denied.",
};

export const sourceName = (path: string): string => (path === "-" ? "Standard input" : path);

/** Loads a file, or standard input for "-", and parses it. Errors gain its name, since a run may read two. */
export async function readSource<T>(path: string, parse: (bytes: Uint8Array) => T): Promise<T> {
  try {
    return parse(await load(path));
  } catch (error) {
    if (error instanceof UsageError || !(error instanceof Error)) throw error;
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!(error instanceof KpaError) && syscall === undefined) throw error;
    throw new KpaError(`${sourceName(path)}: ${CAUSES[code ?? ""] ?? error.message}`, { cause: error });
  }
}

async function load(path: string): Promise<Uint8Array> {
  if (path !== "-") checkSize((await stat(path)).size);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (path === "-" ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
