import { once } from "node:events";
import { extname } from "node:path";
import { UsageError } from "../../core/errors.js";
import type { Result } from "../../core/result.js";
import type { OwnRows } from "../../report/coded-rows.js";
import { FORMAT_OF_EXTENSION, OUTPUT_FORMATS, type OutputFormat } from "../../report/formats.js";
import { renderResult } from "../../report/render.js";
import { workbookPieces } from "../../report/workbook.js";
import type { OutputFlags } from "./flags.js";
import { checkOutputFile, writeAtomically } from "./output-file.js";
import { say } from "./stderr.js";

export interface Output {
  format: OutputFormat;
  /** Null for standard output. */
  path: string | null;
  publish?: boolean;
}

/** Settles where the result goes and in what format, and fails now if it couldn't be written later. */
export function planOutput(flags: OutputFlags, inputs: readonly string[], usual: OutputFormat = "table"): Output {
  const { output = "-", publish } = flags;
  if (output === "") throw new UsageError("-o needs a file name.");
  const extension = extname(output).toLowerCase();
  const format = flags.format ?? (extension === "" ? usual : FORMAT_OF_EXTENSION.get(extension));
  if (format === undefined) {
    throw new UsageError(
      `No format goes with "${extension}". Use another extension, or --format ${OUTPUT_FORMATS.join("|")}.`,
    );
  }
  if (publish && format !== "html") throw new UsageError("--publish works only for the report. Add -o report.html.");
  if (output !== "-") checkOutputFile(output, inputs);
  else if (format === "xlsx" && process.stdout.isTTY)
    throw new UsageError("A workbook can't be shown here. Add -o result.xlsx.");
  return { format, path: output === "-" ? null : output, publish };
}

/** `input` gives a workbook the user's own rows. */
export async function writeResult(result: Result, { format, path, publish }: Output, input?: OwnRows): Promise<void> {
  const { stdout, env } = process;
  const terminal = {
    color: stdout.isTTY && !env.NO_COLOR && env.TERM !== "dumb",
    width: stdout.columns || Number.parseInt(env.COLUMNS ?? "", 10) || undefined,
  };
  // Without a byte order mark, Excel reads UTF-8 in the local code page.
  const mark = (format === "csv" || format === "codebook") && path !== null ? "\uFEFF" : "";
  const pieces =
    format === "xlsx"
      ? workbookPieces(result, { input })
      : batches(renderResult(result, format, { publish, ...(path === null && terminal) }), mark);
  if (path !== null) {
    await writeAtomically(path, pieces);
    say(`Wrote ${path}`);
    return;
  }
  for (const piece of pieces) if (!stdout.write(piece)) await once(stdout, "drain");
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
