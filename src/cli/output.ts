import { once } from "node:events";
import { extname } from "node:path";
import { UsageError } from "../errors.js";
import { FORMAT_OF_EXTENSION, FORMATS, type Format } from "../report/formats.js";
import { renderResult } from "../report/render.js";
import type { Result } from "../result.js";
import type { JobFlags } from "./flags.js";
import { checkOutputFile, writeAtomically } from "./output-file.js";
import { say } from "./stderr.js";

export interface Output {
  format: Format;
  /** Null for standard output. */
  path: string | null;
}

/** Settles where the result goes and in what format, and fails now if it couldn't be written later. */
export function planOutput({ format, output }: Pick<JobFlags, "format" | "output">, inputs: readonly string[]): Output {
  if (output === undefined || output === "-") return { format: format ?? "table", path: null };
  if (output === "") throw new UsageError("-o needs a file name.");
  const extension = extname(output).toLowerCase();
  const chosen = format ?? (extension === "" ? "table" : FORMAT_OF_EXTENSION.get(extension));
  if (chosen === undefined) {
    throw new UsageError(
      `No format goes with "${extension}". Use another extension, or --format ${FORMATS.join("|")}.`,
    );
  }
  checkOutputFile(output, inputs);
  return { format: chosen, path: output };
}

export async function writeResult(result: Result, { format, path }: Output): Promise<void> {
  if (path !== null) {
    // Without a byte order mark, Excel reads UTF-8 in the local code page.
    await writeAtomically(path, batches(renderResult(result, format), format === "csv" ? "\uFEFF" : ""));
    say(`Wrote ${path}`);
    return;
  }
  const { stdout, env } = process;
  const color = stdout.isTTY && !env.NO_COLOR && env.TERM !== "dumb";
  const width = stdout.columns || Number.parseInt(env.COLUMNS ?? "", 10) || undefined;
  for (const batch of batches(renderResult(result, format, { color, width }))) {
    if (!stdout.write(batch)) await once(stdout, "drain");
  }
}

/** Joins lines, to spare a system call for each. */
function* batches(pieces: Iterable<string>, start = ""): Generator<string> {
  let batch = start;
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < 65_536) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}
