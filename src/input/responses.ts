import { KpaError } from "../core/errors.js";
import { isLanguageField, type ResponseInput } from "../core/inputs.js";
import { FILTERED_OUT } from "../core/result.js";
import { readDocument, type TableDocument } from "./document.js";
import type { FileOptions } from "./file-options.js";
import { isTextName, readsAsQuestion } from "./headers.js";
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

/** Reads responses from the bytes of a workbook, or of a CSV, TSV, JSON, JSON Lines or plain text file. */
export function parseResponses(bytes: Uint8Array, options: ReadOptions = {}): ResponsesFile {
  const { responses, notes, warnings } = parseResponsesWithTable(bytes, options);
  return { responses, notes, warnings };
}

/** For writing the user's own rows back out. Response `i` is from row `i % table.rows.length`. */
export interface ResponsesWithTable extends ResponsesFile {
  table: Table;
  roles: Roles;
}

export function readResponsesWithTable(path: string, options: ReadOptions = {}): Promise<ResponsesWithTable> {
  return readSource(path, (bytes) => parseResponsesWithTable(bytes, { fileName: path, ...options }));
}

export function parseResponsesWithTable(bytes: Uint8Array, options: ReadOptions = {}): ResponsesWithTable {
  const messages: Messages = { notes: [], warnings: [] };
  const { table } = readResponseTable(bytes, options, messages);
  return { ...responsesFromTable(table, options, messages), table, ...messages };
}

export function readResponseTable(bytes: Uint8Array, options: ReadOptions, messages: Messages): TableDocument {
  const { textColumns = [], keepColumns = [], idColumn, topicColumn, stanceColumn, weightColumn } = options;
  const groups = options.groupColumns?.filter((name) => !isLanguageField(name)) ?? [];
  const wanted = [...textColumns, ...groups, ...keepColumns, idColumn, topicColumn, stanceColumn, weightColumn];
  const names = wanted.filter((name) => name !== undefined);
  const document = readDocument(bytes, options, names, messages);
  if ("result" in document) {
    throw new KpaError("This is a result, not a file of responses. To reuse its key points, give it to --key-points.");
  }
  return document;
}

export function responsesFromTable(
  table: Table,
  options: ReadOptions,
  messages: Messages,
): { responses: ResponseInput[]; roles: Roles } {
  if (table.rows.length === 0 || table.columns.length === 0) throw new KpaError("There are no rows of responses.");
  const roles = assignRoles(table, options, messages);
  if (roles.stance !== undefined) warnOfUnknownStances(table, roles.stance, messages);
  const rejected = options.keepModerated ? new Set<Row>() : rejectedRows(table, messages);
  const passes = rowFilter(table, options.where ?? []);
  const weights = roles.weight === undefined ? null : readWeights(table, roles.weight);
  const subjects = rowSubjects(table, roles, options.topic);

  const kept = [...roles.keep];
  const responses = roles.text.flatMap((column) => {
    const header = table.columns[column]!;
    const hasSubject = roles.topic !== undefined || options.topic !== undefined;
    const question = roles.text.length > 1 || (!hasSubject && isWording(table, header)) ? header : "";
    return table.rows.map((row, index) => {
      const topic = [subjects[index], question].filter(Boolean).join(": ") || null;
      const response: ResponseInput = { text: cell(row, column), row: row.row, topic };
      const id = roles.id === undefined ? "" : cell(row, roles.id).trim();
      if (id !== "") response.id = id;
      if (roles.stance !== undefined) response.stance = parseStance(cell(row, roles.stance));
      if (kept.length > 0) {
        response.fields = Object.fromEntries(kept.map(([name, at]) => [name, cell(row, at)]));
      }
      if (rejected.has(row)) response.skip = "rejected by moderators";
      if (!passes(row)) response.skip = FILTERED_OUT;
      if (weights?.[index] !== undefined) response.weight = weights[index];
      return response;
    });
  });
  return { responses, roles };
}

/** A survey tool's header is what was asked, question mark or not. Google Forms starts with "Timestamp". */
function isWording(table: Table, header: string): boolean {
  const isExport = table.codes !== undefined || table.columns[0] === "Timestamp";
  return readsAsQuestion(header) || (isExport && header.includes(" ") && !isTextName(header));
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
