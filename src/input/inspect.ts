// What a run would make of a file, as plain data and without a model.
import { groupBy } from "../core/collections.js";
import { KpaError, UsageError } from "../core/errors.js";
import type { ResponseInput } from "../core/inputs.js";
import { NO_WEIGHT } from "../core/result.js";
import { rowSkipReason } from "../text/non-answers.js";
import type { Origin } from "./document.js";
import { type ReadOptions, readResponseTable, responsesFromTable } from "./responses.js";
import type { Roles } from "./roles.js";
import { cell, type Messages, type Row, type Table } from "./table.js";

export interface InspectOptions extends ReadOptions {
  /** Count "N/A" and the like as responses. Default: false. */
  keepNonAnswers?: boolean;
}

export interface InspectedColumn {
  name: string;
  /** Its other name, such as "Q1". */
  code: string | null;
  role: "text" | "id" | "topic" | "stance" | "weight" | "kept" | "unused";
  /** The first three distinct values. */
  examples: string[];
}

export interface InspectedQuestion {
  column: string;
  topics: (string | null)[];
  responses: number;
  /** How many rows are skipped for each reason, and the numbers of the first few. */
  skipped: { reason: string; rows: number; first: number[] }[];
}

export interface Inspection extends Origin, Messages {
  /** As a spreadsheet numbers them. Empty if there is no header, and for JSON. */
  headerRows: number[];
  /** How many rows follow the header. */
  rows: number;
  columns: InspectedColumn[];
  questions: InspectedQuestion[];
  /** The first ten rows, with a cell for each column. */
  preview: Row[];
  /** Why a run would stop, such as that no column holds free text. Null if it would not. */
  problem: string | null;
}

/** Throws only if the file can't be read as a table at all, or an option is malformed. */
export function inspectResponses(bytes: Uint8Array, options: InspectOptions = {}): Inspection {
  const messages: Messages = { notes: [], warnings: [] };
  const { table, origin } = readResponseTable(bytes, options, messages);
  let read: { responses: ResponseInput[]; roles: Roles } | undefined;
  let problem: string | null = null;
  try {
    read = responsesFromTable(table, options, messages);
  } catch (error) {
    if (!(error instanceof KpaError) || error instanceof UsageError) throw error;
    problem = error.message;
  }
  const rows = table.rows.length;
  const questions = read?.roles.text.map((column, at) => ({
    column: table.columns[column]!,
    ...tally(read.responses.slice(at * rows, (at + 1) * rows), options),
  }));
  return {
    ...origin,
    headerRows: table.headerRows ?? [],
    rows,
    columns: table.columns.map((name, index) => ({
      name,
      code: table.codes?.[index] && table.codes[index] !== name ? table.codes[index] : null,
      role: read ? roleOf(index, read.roles) : "unused",
      examples: examples(table, index),
    })),
    questions: questions ?? [],
    preview: table.rows
      .slice(0, 10)
      .map((row) => ({ row: row.row, cells: table.columns.map((_, at) => cell(row, at)) })),
    ...messages,
    problem,
  };
}

function tally(
  responses: ResponseInput[],
  { keepNonAnswers, weightColumn }: InspectOptions,
): Omit<InspectedQuestion, "column"> {
  const reasonOf = ({ text, skip, weight }: ResponseInput) =>
    rowSkipReason(text, skip, keepNonAnswers) ??
    (weightColumn !== undefined && weight === undefined ? NO_WEIGHT : null);
  const groups = groupBy(responses, reasonOf);
  const reasons = [...groups.keys()].filter((reason) => reason !== null).sort();
  return {
    topics: [...new Set(responses.map(({ topic }) => topic ?? null))],
    responses: groups.get(null)?.length ?? 0,
    skipped: reasons.map((reason) => {
      const rows = groups.get(reason)!;
      return { reason, rows: rows.length, first: rows.slice(0, 5).map(({ row }) => row!) };
    }),
  };
}

function roleOf(index: number, roles: Roles): InspectedColumn["role"] {
  if (roles.text.includes(index)) return "text";
  const single = (["id", "topic", "stance", "weight"] as const).find((role) => roles[role] === index);
  return single ?? ([...roles.keep.values()].includes(index) ? "kept" : "unused");
}

function examples(table: Table, column: number): string[] {
  const found = new Set<string>();
  for (const row of table.rows) {
    const value = cell(row, column).trim();
    if (value !== "" && found.add(value).size === 3) break;
  }
  return [...found];
}
