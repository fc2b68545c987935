import { once } from "node:events";
import { extname } from "node:path";
import { groupBy } from "../../core/collections.js";
import { UsageError } from "../../core/errors.js";
import type { Result } from "../../core/result.js";
import type { OwnRows } from "../../report/coded-rows.js";
import { FORMAT_OF_EXTENSION, OUTPUT_FORMATS, type OutputFormat } from "../../report/formats.js";
import { renderResult } from "../../report/render.js";
import { workbookPieces } from "../../report/workbook.js";
import type { OutputFlags } from "./flags.js";
import { checkOutputFile, writeAtomically } from "./output-file.js";
import { progressReporter } from "./progress.js";
import { say, warn } from "./stderr.js";

export interface Output {
  format: OutputFormat;
  /** Null for standard output. */
  path: string | null;
  publish?: { keepNames?: boolean; threads?: number };
}

/** Settles where the result goes and in what format, and fails now if it couldn't be written later. */
export function planOutput(
  flags: OutputFlags & { threads?: number },
  inputs: readonly string[],
  usual: OutputFormat = "table",
): Output {
  const { output = "-", publish, keepNames, threads } = flags;
  if (output === "") throw new UsageError("-o needs a file name.");
  const extension = extname(output).toLowerCase();
  const format = flags.format ?? (extension === "" ? usual : FORMAT_OF_EXTENSION.get(extension));
  if (format === undefined) {
    throw new UsageError(
      `No format goes with "${extension}". Use another extension, or --format ${OUTPUT_FORMATS.join("|")}.`,
    );
  }
  if (publish && format !== "html") throw new UsageError("--publish works only for the report. Add -o report.html.");
  if (keepNames && !publish) throw new UsageError("--keep-names goes with --publish. Nothing is masked without it.");
  if (output !== "-") checkOutputFile(output, inputs);
  else if (format === "xlsx" && process.stdout.isTTY)
    throw new UsageError("A workbook can't be shown here. Add -o result.xlsx.");
  return { format, path: output === "-" ? null : output, publish: publish ? { keepNames, threads } : undefined };
}

/** Fetches the model that the output needs, so that a long run can't fail at its end for want of it. */
export async function prepareOutput({ publish }: Output): Promise<void> {
  if (!publish || publish.keepNames) return;
  const { fetchEntityModel } = await import("../../models/entities.js");
  await fetchEntityModel({ onProgress: progressReporter(), onWarning: warn });
}

/** `input` gives a workbook the user's own rows. */
export async function writeResult(result: Result, { format, path, publish }: Output, input?: OwnRows): Promise<void> {
  if (publish) return writePublication(result, path, publish);
  const { stdout, env } = process;
  const terminal = {
    color: stdout.isTTY && !env.NO_COLOR && env.TERM !== "dumb",
    width: stdout.columns || Number.parseInt(env.COLUMNS ?? "", 10) || undefined,
  };
  // Without a byte order mark, Excel reads UTF-8 in the local code page.
  const mark = (format === "csv" || format === "codebook") && path !== null ? "\uFEFF" : "";
  await write(
    path,
    format === "xlsx"
      ? workbookPieces(result, { input })
      : batches(renderResult(result, format, path === null ? terminal : {}), mark),
  );
}

const PLURALS = { name: "Names", address: "Addresses", phone: "Phone numbers", "e-mail": "E-mail addresses" };

async function writePublication(result: Result, path: string | null, options: Output["publish"]): Promise<void> {
  const { publishReport } = await import("../../report/publish/publish.js");
  const monitor = { onProgress: progressReporter(), onWarning: warn };
  const { html, masked, warnings } = await publishReport(result, { ...options, ...monitor });
  await write(path, [html]);
  for (const [kind, own] of groupBy(masked, ({ kind }) => kind)) {
    say(`${PLURALS[kind]} masked (${own.length}): ${own.map(({ text }) => JSON.stringify(text)).join(", ")}`);
  }
  const caution = options?.keepNames ? "Names were not looked for" : "Some names and details get through";
  say(`${masked.length === 0 ? "Found nothing to mask. " : ""}${caution}, so read the page before you publish it.`);
  for (const warning of warnings) warn(warning);
}

async function write(path: string | null, pieces: Iterable<string | Uint8Array>): Promise<void> {
  if (path !== null) {
    await writeAtomically(path, pieces);
    say(`Wrote ${path}`);
    return;
  }
  for (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, "drain");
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
