import { KpaError } from "../core/errors.js";
import { isLanguageField, type ResponseInput } from "../core/inputs.js";
import { NO_ORIGIN, openDocument, type TableDocument, wholeTable } from "./document.js";
import { type FileOptions, refuseUnusedOptions } from "./file-options.js";
import { type Letters, readSourceOrFolder } from "./letters.js";
import { checkMemory, heldBytes } from "./memory.js";
import type { Roles } from "./roles.js";
import { type RowOptions, responsesByRow } from "./row-responses.js";
import type { Messages, OpenTable, Table } from "./table.js";

export interface ReadOptions extends FileOptions, RowOptions {}

export interface ResponsesFile extends Messages {
  /** One for each data row and text column, blank ones included, so that the result accounts for every row. */
  responses: ResponseInput[];
}

/** For writing the user's own rows back out. Response `i` is from row `i % table.rows.length`. */
export interface ResponsesWithTable extends ResponsesFile {
  table: Table;
  roles: Roles;
}

/** Reads responses from a file, from a folder of letters, or from standard input if the path is "-". */
export const readResponses = async (path: string, options: ReadOptions = {}): Promise<ResponsesFile> =>
  withoutTable(await readResponsesAndRows(path, options, "first"));

/** Reads responses from the bytes of a workbook, or of a CSV, TSV, JSON, JSON Lines or plain text file. */
export const parseResponses = (bytes: Uint8Array, options: ReadOptions = {}): ResponsesFile =>
  withoutTable(parse(bytes, options, "first"));

export const readResponsesWithTable = (path: string, options: ReadOptions = {}): Promise<ResponsesWithTable> =>
  readResponsesAndRows(path, options, "all");

export const parseResponsesWithTable = (bytes: Uint8Array, options: ReadOptions = {}): ResponsesWithTable =>
  parse(bytes, options, "all");

/** With "first", the table of a large file holds only its first rows, and of the others only the columns in use are kept. */
export const readResponsesAndRows = (
  path: string,
  options: ReadOptions,
  rows: "first" | "all",
): Promise<ResponsesWithTable> =>
  readSourceOrFolder(path, options.encoding, (source) => parse(source, { fileName: path, ...options }, rows));

const withoutTable = ({ responses, notes, warnings }: ResponsesWithTable): ResponsesFile => ({
  responses,
  notes,
  warnings,
});

function parse(source: Uint8Array | Letters, options: ReadOptions, rows: "first" | "all"): ResponsesWithTable {
  const messages: Messages = { notes: [], warnings: [] };
  const open = openResponseTable(source, options, messages);
  const table = rows === "all" ? wholeTable(open) : open.table;
  return { ...responsesFromTable(table, options, messages, open.rest), table, ...messages };
}

export function openResponseTable(
  source: Uint8Array | Letters,
  options: ReadOptions,
  messages: Messages,
): TableDocument<OpenTable> {
  if ("table" in source) {
    refuseUnusedOptions(options, "text");
    messages.notes.push(...source.notes);
    messages.warnings.push(...source.warnings);
    return { table: source.table, rest: [], origin: { ...NO_ORIGIN, format: "text" } };
  }
  const { textColumns = [], keepColumns = [], idColumn, topicColumn, stanceColumn, weightColumn } = options;
  const groups = options.groupColumns?.filter((name) => !isLanguageField(name)) ?? [];
  const wanted = [...textColumns, ...groups, ...keepColumns, idColumn, topicColumn, stanceColumn, weightColumn];
  const names = wanted.filter((name) => name !== undefined);
  const document = openDocument(source, options, names, messages);
  if ("result" in document) {
    throw new KpaError("This is a result, not a file of responses. To reuse its key points, give it to --key-points.");
  }
  return document;
}

/** All the responses of the first text column, then those of the next. */
export function responsesFromTable(
  table: Table,
  options: ReadOptions,
  messages: Messages,
  rest: OpenTable["rest"] = [],
): { responses: ResponseInput[]; roles: Roles } {
  const { roles, rows } = responsesByRow({ table, rest }, options, messages);
  const columns = roles.text.map((): ResponseInput[] => []);
  let held = 0;
  for (const responses of rows) {
    for (const [at, response] of responses.entries()) {
      held += heldBytes([response.text, ...Object.values(response.fields ?? {})]);
      columns[at]!.push(response);
    }
    checkMemory(held, "Split it, or choose fewer columns with --text-column");
  }
  return { responses: columns.flat(), roles };
}
