import { KpaError } from "../errors.js";
import type { ResponseInput } from "../options.js";
import { type FileOptions, readDocument } from "./document.js";
import { warnOfExtraHeaders } from "./extra-headers.js";
import { readsAsQuestion } from "./headers.js";
import { rejectedRows } from "./polis.js";
import { assignRoles, type ColumnOptions, type Roles } from "./roles.js";
import { readSource } from "./source.js";
import { parseStance, warnOfUnknownStances } from "./stance.js";
import { cell, isBlank, type Messages, type Row, type Table } from "./table.js";
import { readWeights } from "./weights.js";
import { rowFilter } from "./where.js";

export interface ReadOptions extends FileOptions, ColumnOptions {
  /** Count Polis statements that moderators rejected. Default: false. */
  keepModerated?: boolean;
}

export interface ResponsesFile extends Messages {
  /** One for each data row and text column, blank ones included, so that the result accounts for every row. */
  responses: ResponseInput[];
}

/** Reads responses from a file, or from standard input if the path is "-". */
export function readResponses(path: string, options: ReadOptions = {}): Promise<ResponsesFile> {
  return readSource(path, (bytes) => parseResponses(bytes, { fileName: path, ...options }));
}

/** Reads responses from the bytes of a CSV, TSV, JSON, JSON Lines or plain text file. */
export function parseResponses(bytes: Uint8Array, options: ReadOptions = {}): ResponsesFile {
  const messages: Messages = { notes: [], warnings: [] };
  const { textColumns = [], keepColumns = [], idColumn, topicColumn, stanceColumn, weightColumn } = options;
  const wanted = [...textColumns, ...keepColumns, idColumn, topicColumn, stanceColumn, weightColumn];
  const names = wanted.filter((name) => name !== undefined);
  const document = readDocument(bytes, options, names, messages);
  if ("result" in document) {
    throw new KpaError("This is a result, not a file of responses. To reuse its key points, give it to --key-points.");
  }
  return { responses: responsesFromTable(document.table, options, messages), ...messages };
}

function responsesFromTable(table: Table, options: ReadOptions, messages: Messages): ResponseInput[] {
  if (table.rows.length === 0 || table.columns.length === 0) throw new KpaError("There are no rows of responses.");
  warnOfExtraHeaders(table, messages);
  const roles = assignRoles(table, options, messages);
  if (roles.stance !== undefined) warnOfUnknownStances(table, roles.stance, messages);
  const rejected = options.keepModerated ? new Set<Row>() : rejectedRows(table, messages);
  const passes = rowFilter(table, options.where ?? []);
  const weights = roles.weight === undefined ? null : readWeights(table, roles.weight);
  const subjects = rowSubjects(table, roles, options.topic);

  return roles.text.flatMap((column) => {
    const header = table.columns[column]!;
    const hasSubject = roles.topic !== undefined || options.topic !== undefined;
    const question = roles.text.length > 1 || (!hasSubject && readsAsQuestion(header)) ? header : "";
    return table.rows.map((row, index) => {
      const topic = [subjects[index], question].filter(Boolean).join(": ") || null;
      const response: ResponseInput = { text: cell(row, column), row: row.row, topic };
      const id = roles.id === undefined ? "" : cell(row, roles.id).trim();
      if (id !== "") response.id = id;
      if (roles.stance !== undefined) response.stance = parseStance(cell(row, roles.stance));
      if (roles.keep.length > 0) {
        response.fields = Object.fromEntries(roles.keep.map((kept) => [table.columns[kept]!, cell(row, kept)]));
      }
      if (rejected.has(row)) response.skip = "rejected by moderators";
      if (!passes(row)) response.skip = "filtered out";
      if (weights?.[index] !== undefined) response.weight = weights[index];
      return response;
    });
  });
}

/** Each row's topic. An empty row goes with its neighbour, or it would make a topic of its own. */
function rowSubjects(table: Table, { topic: column }: Roles, given = ""): string[] {
  if (column === undefined) return table.rows.map(() => given);
  const isFilled = (row: Row) => !row.cells.every(isBlank);
  let source = table.rows.find(isFilled);
  return table.rows.map((row) => {
    if (isFilled(row)) source = row;
    return source ? cell(source, column).trim() : "";
  });
}
