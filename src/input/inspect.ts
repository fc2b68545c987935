// What a run would make of a file, as plain data and without a model.
import { KpaError, UsageError } from "../core/errors.js";
import type { ResponseInput } from "../core/inputs.js";
import { NO_WEIGHT } from "../core/result.js";
import { rowSkipReason } from "../text/non-answers.js";
import type { Origin } from "./document.js";
import type { Letters } from "./letters.js";
import { openResponseTable, type ReadOptions } from "./responses.js";
import type { Roles } from "./roles.js";
import { responsesByRow } from "./row-responses.js";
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
export const inspectResponses = (bytes: Uint8Array, options: InspectOptions = {}): Inspection =>
  inspectSource(bytes, options);

export function inspectSource(source: Uint8Array | Letters, options: InspectOptions): Inspection {
  const messages: Messages = { notes: [], warnings: [] };
  const { table, rest, origin } = openResponseTable(source, options, messages);
  let rows = table.rows.length;
  function* counted(): Generator<Row> {
    for (const row of rest) {
      rows++;
      yield row;
    }
  }
  let read: { roles: Roles; questions: InspectedQuestion[] } | undefined;
  let problem: string | null = null;
  try {
    const byRow = responsesByRow({ table, rest: counted() }, options, messages);
    const names = byRow.roles.text.map((column) => table.columns[column]!);
    read = { roles: byRow.roles, questions: tally(names, byRow.rows, options) };
  } catch (error) {
    if (!(error instanceof KpaError) || error instanceof UsageError) throw error;
    problem = error.message;
    for (const _ of rest) rows++;
  }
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
    questions: read?.questions ?? [],
    preview: table.rows
      .slice(0, 10)
      .map((row) => ({ row: row.row, cells: table.columns.map((_, at) => cell(row, at)) })),
    ...messages,
    problem,
  };
}

function tally(
  columns: readonly string[],
  rows: Iterable<ResponseInput[]>,
  { keepNonAnswers, weightColumn }: InspectOptions,
): InspectedQuestion[] {
  const tallies = columns.map((column) => ({
    column,
    topics: new Set<string | null>(),
    responses: 0,
    skipped: new Map<string, InspectedQuestion["skipped"][number]>(),
  }));
  for (const responses of rows) {
    for (const [at, { text, skip, weight, topic, row }] of responses.entries()) {
      const question = tallies[at]!;
      question.topics.add(topic ?? null);
      const reason =
        rowSkipReason(text, skip, keepNonAnswers) ??
        (weightColumn !== undefined && weight === undefined ? NO_WEIGHT : null);
      if (reason === null) question.responses++;
      else {
        const entry = question.skipped.get(reason) ?? { reason, rows: 0, first: [] };
        if (++entry.rows <= 5) entry.first.push(row!);
        question.skipped.set(reason, entry);
      }
    }
  }
  return tallies.map(({ topics, skipped, ...question }) => ({
    column: question.column,
    topics: [...topics],
    responses: question.responses,
    skipped: [...skipped.keys()].sort().map((reason) => skipped.get(reason)!),
  }));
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
