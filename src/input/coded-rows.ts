// Reads the responses that a person has coded: a table with their codes, or a reviewed result.
import { groupBy } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { CodedRow, ThemeInput } from "../core/inputs.js";
import { formatCount } from "../core/printable.js";
import type { Result, TopicResult } from "../core/result.js";
import { findCodeColumns } from "./code-columns.js";
import { conventionalColumn } from "./columns.js";
import { readDocument } from "./document.js";
import { isTotalsRow } from "./excluded-rows.js";
import type { FileOptions } from "./file-options.js";
import { unescapeFormula } from "./list-cells.js";
import { responsesFromTable } from "./responses.js";
import { resultFromItems } from "./result-file.js";
import { readSource } from "./source.js";
import { isBlank, type Messages, type Table } from "./table.js";
import { listSome, quote } from "./wording.js";

export interface CodedRowsOptions extends FileOptions {
  /** Tells the columns of 1 and 0 that are codes from those that are not. Default: all of them are. */
  codebook?: readonly (string | ThemeInput)[];
}

export interface CodedRowsFile extends Messages {
  rows: CodedRow[];
}

/** This many rows without a code at the end of a file are where the coding stopped. */
const UNFINISHED_RUN = 10;

/** Reads coded responses from a file, or from standard input if the path is "-". */
export function readCodedRows(path: string, options: CodedRowsOptions = {}): Promise<CodedRowsFile> {
  return readSource(path, (bytes) => parseCodedRows(bytes, { fileName: path, ...options }));
}

export function parseCodedRows(bytes: Uint8Array, options: CodedRowsOptions = {}): CodedRowsFile {
  const messages: Messages = { notes: [], warnings: [] };
  const document = readDocument(bytes, options, ["codes"], messages);
  const codebook = options.codebook?.map((theme) => (typeof theme === "string" ? { label: theme } : theme));
  const rows =
    "result" in document ? fromResult(resultFromItems(document.result)) : fromTable(document.table, codebook, messages);
  if (!rows.some(({ codes }) => codes.length > 0)) throw new KpaError("No row in it has a code.");
  return { rows, ...messages };
}

/** The responses that a person coded in full, without those of an audit. */
export const codedInReview = ({ topic, coded = [] }: TopicResult): CodedRow[] =>
  coded.map((row) => ({ ...row, topic }));

export const codedByModel = ({ topic, modelCoded = [] }: TopicResult): CodedRow[] =>
  modelCoded.map((row) => ({ ...row, topic, byModel: true }));

/** Only what a person or a language model decided: the rest are the local models' own guesses. */
function fromResult({ topics }: Result): CodedRow[] {
  const rows = topics.flatMap((own): CodedRow[] => {
    if (own.coded) return codedInReview(own);
    const { topic, responses, themes = [], keyPoints } = own;
    const holders = [...themes.map(({ id, matches }) => ({ theme: id, matches })), ...keyPoints];
    const decisions = holders.flatMap(({ theme, matches }) =>
      matches.flatMap((match) => (theme && match.accepted && !("inherited" in match) ? [{ theme, ...match }] : [])),
    );
    const byResponse = groupBy(decisions, ({ responseId }) => responseId);
    return responses.flatMap(({ id, text, row }) => {
      const codes = byResponse.get(id)?.map(({ theme }) => theme);
      return codes ? [{ text, codes: [...new Set(codes)], topic, row }] : [];
    });
  });
  rows.push(...topics.flatMap(codedByModel));
  if (rows.length > 0) return rows;
  throw new KpaError("No response in this result was coded or accepted by a person. Review it in `kpa serve` first.");
}

function fromTable(whole: Table, codebook: readonly ThemeInput[] | undefined, messages: Messages): CodedRow[] {
  const table = { ...whole, rows: whole.rows.filter((row) => !isTotalsRow(row)) };
  const columns = findCodeColumns(table, codebook, messages);
  const plain = conventionalColumn(table, "text");
  const { responses, roles } = responsesFromTable(
    table,
    {
      textColumns: plain === undefined ? undefined : [table.columns[plain]!],
      keepColumns: columns.used.map((at) => table.columns[at]!),
    },
    { notes: [], warnings: [] },
  );
  if (roles.text.length > 1 && !columns.namesTopics) {
    const names = listSome(roles.text.map((at) => quote(table.columns[at]!)));
    throw new KpaError(`The codes could belong to any of ${names}. Name the column that was coded "text".`);
  }
  // Where each row has one code, a response with several takes several rows.
  const merged = new Map<
    string | number,
    { text: string; codes: string[]; topic?: string; row?: number; blank: boolean }
  >();
  for (const [at, { text, topic, id, row }] of responses.entries()) {
    const codes = isBlank(text) ? undefined : columns.codesOf(table.rows[at % table.rows.length]!, topic ?? null);
    if (codes === undefined) continue;
    const key = columns.oneToARow ? JSON.stringify([topic, id, text]) : at;
    const entry = merged.get(key) ?? {
      text: unescapeFormula(text),
      codes: [],
      ...(topic && { topic }),
      row,
      blank: true,
    };
    merged.set(key, {
      ...entry,
      codes: [...new Set([...entry.codes, ...(codes ?? [])])],
      blank: entry.blank && codes === null,
    });
  }
  return withoutUnfinished([...merged.values()], messages).map(({ blank: _, ...row }) => row);
}

/** An empty cell says either that no code applies or that nobody has read the row. Many of them say the latter. */
function withoutUnfinished<T extends { blank: boolean; row?: number }>(rows: T[], messages: Messages): T[] {
  const end = rows.findLastIndex(({ blank }) => !blank) + 1;
  const read = rows.length - end >= UNFINISHED_RUN ? rows.slice(0, end) : rows;
  const filled = read.filter(({ blank }) => !blank);
  const kept = filled.length < read.length / 2 ? filled : read;
  if (kept.length < rows.length) {
    messages.notes.push(`Rows with no code are taken as not yet coded: ${formatCount(rows.length - kept.length)}.`);
  }
  const blanks = kept.filter(({ blank }) => blank).map(({ row }) => row!);
  if (blanks.length > 0)
    messages.notes.push(`No code applies to rows ${listSome(blanks)}. Delete any that nobody has coded.`);
  return kept;
}
