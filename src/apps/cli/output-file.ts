import { randomUUID } from "node:crypto";
import { accessSync, constants, fstatSync, realpathSync, rmSync, type Stats, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { KpaError, UsageError } from "../../core/errors.js";
import { replaceFile } from "../../core/replace-file.js";

const CAUSES: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

/** Fails if the path can't be written, or is one of the inputs under any name. "-" is standard input. */
export function checkOutputFile(path: string, inputs: readonly string[]): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[\\/]$/.test(path)) throw new KpaError(`Can't write ${path}: it is a folder.`);
    if (existing?.isFile() && inputs.some((input) => isSameFile(input, existing))) {
      throw new UsageError(`${path} is an input, and would be overwritten. Give -o another name.`);
    }
    if (existing) accessSync(path, constants.W_OK);
    if (existing && !existing.isFile()) return;
    // Permissions don't tell the whole story on network and read-only disks, so try it.
    const probe = temporaryBeside(existing ? realpathSync(path) : path);
    writeFileSync(probe, "", { flag: "wx" });
    rmSync(probe);
  } catch (error) {
    throw explain(path, error);
  }
}

/** A failure or Ctrl-C leaves the old file or the whole new one. */
export async function writeAtomically(path: string, pieces: Iterable<string | Uint8Array>): Promise<void> {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe must be written to, not replaced.
    if (existing && !existing.isFile()) await writeFile(path, pieces);
    else await replaceFile(path, pieces);
  } catch (error) {
    throw explain(path, error);
  }
}

const temporaryBeside = (path: string): string => join(dirname(path), `.kpa-${randomUUID()}.tmp`);

function isSameFile(input: string, output: Stats): boolean {
  try {
    const { dev, ino } = input === "-" ? fstatSync(0) : statSync(input);
    return dev === output.dev && ino === output.ino;
  } catch {
    // An input that can't be opened is the reader's to report.
    return false;
  }
}

function explain(path: string, error: unknown): unknown {
  if (error instanceof KpaError || !(error instanceof Error)) return error;
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? error.message;
  return new KpaError(`Can't write ${path}: ${cause}.`, { cause: error });
}
