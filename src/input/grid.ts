// The one way from records, of a delimited file or of a sheet, to a table. Empty rows among the responses stay,
// so that every row is accounted for under the number that a spreadsheet shows.
import { KpaError } from "../core/errors.js";
import type { FileOptions } from "./file-options.js";
import { type Header, mayHaveWordingRow, readHeader } from "./header-rows.js";
import { isKnownName, isTextName, mentionsText, readsAsQuestion } from "./headers.js";
import { heldBytes } from "./memory.js";
import { joinBrokenRows, joinExtraCells } from "./ragged-rows.js";
import { isBlank, type Messages, nameColumns, type OpenTable, type Row, unnamedTable } from "./table.js";
import { findHeader, findLoneHeader, type IsWanted, isFigure } from "./title-rows.js";

export interface GridOptions extends Pick<FileOptions, "headerRow" | "headerRows"> {
  isWanted: IsWanted;
  /** What parted the cells, which rejoins those that overflow the header. A sheet has none. */
  separator?: string;
  /** Lines of plain text have a header only if it is beyond doubt. */
  prose?: boolean;
}

/** The header and the columns' roles are told from about this many bytes of cells. */
const HEAD_BYTES = 32e6;

/** Records that come as an array are in memory already, so they all go into the table. */
export function tableFromRecords(source: Iterable<string[]>, options: GridOptions, messages: Messages): OpenTable {
  const later = source[Symbol.iterator]();
  const head = takeHead(later, Array.isArray(source) ? Infinity : HEAD_BYTES);
  const { headerRow, headerRows, separator } = options;
  if (headerRow !== undefined && headerRow > 0 && (head[headerRow - 1] ?? []).every(isBlank)) {
    throw new KpaError(`Row ${headerRow} is empty, so it can't be the header. Give another --header-row.`);
  }
  const filled = head.slice(0, head.findLastIndex((record) => !record.every(isBlank)) + 1);
  const lone = loneColumn(filled);
  const narrow = (record: string[]) => (lone === undefined ? record : onlyCell(record, separator));
  const records = filled.map(narrow);
  const start = headerRow === undefined ? guessStart(records, lone !== undefined, options, messages) : headerRow - 1;

  const header: Header = start < 0 ? { rows: 1, names: [] } : readHeader(records, start, headerRows);
  const end = start + header.rows;
  if (start >= 0) tellOfHeader(records, start, header, options, messages);
  const data = records.slice(end);
  const width = countColumns(header.names, data, separator === undefined || start < 0);

  let rows = numberRows([head.slice(end), { [Symbol.iterator]: () => later }], end + 1, narrow);
  if (separator !== undefined && lone === undefined) {
    rows = joinExtraCells(joinBrokenRows(rows, width, data, messages), width, separator, messages);
  }
  const first: Row[] = [];
  for (let next = rows.next(); !next.done; next = rows.next())
    if (first.push(next.value) && next.value.row > head.length) break;
  if (start < 0 && lone !== undefined) return { table: unnamedTable(first), rest: rows };

  const columns = nameColumns(Array.from({ length: width }, (_, column) => header.names[column] ?? ""));
  const numbers =
    start < 0 ? [] : Array.from({ length: Math.min(end, records.length) - start }, (_, at) => start + at + 1);
  const { codes, kinds } = header;
  return { table: { columns, named: true, rows: first, codes, kinds, headerRows: numbers }, rest: rows };
}

function takeHead(records: Iterator<string[]>, bytes: number): string[][] {
  const head: string[][] = [];
  for (let held = 0; held < bytes; held += heldBytes(head.at(-1)!)) {
    const next = records.next();
    if (next.done) break;
    head.push(next.value);
  }
  return head;
}

/** Leaves out the empty rows at the end. */
function* numberRows(
  parts: Iterable<string[]>[],
  first: number,
  narrow: (record: string[]) => string[],
): Generator<Row> {
  let [row, given] = [first - 1, first - 1];
  for (const part of parts) {
    for (const record of part) {
      row++;
      if (record.every(isBlank)) continue;
      while (++given < row) yield { row: given, cells: [] };
      yield { row, cells: narrow(record) };
    }
  }
}

/** The only column that holds anything, if there is just one. */
function loneColumn(records: readonly string[][]): number | undefined {
  const column = records.at(-1)?.findIndex((value) => !isBlank(value)) ?? 0;
  return records.every((record) => record.every((value, at) => at === column || isBlank(value))) &&
    !records.some((record) => column > 0 && record.length === 1 && !isBlank(record[0]!))
    ? column
    : undefined;
}

const onlyCell = (record: string[], separator: string | undefined): string[] =>
  record.length === 1 ? record : [record.filter((value) => !isBlank(value)).join(separator)];

/** The index of the header, or -1 if there is none. */
function guessStart(records: string[][], isLone: boolean, options: GridOptions, messages: Messages): number {
  const { isWanted, prose, headerRows } = options;
  if (!isLone) return findHeader(records, isWanted);
  const values = records.map(([value = ""]) => value);
  const start = prose ? values.findIndex((value) => !isBlank(value)) : findLoneHeader(values, isWanted);
  const name = values[start] ?? "";
  if (headerRows !== undefined || isWanted(name) || isTextName(name) || (!prose && couldBeHeader(name))) return start;
  if (!prose) {
    messages.notes.push("The first row does not look like a header, so it is read with the rest (see --header-row).");
  }
  return -1;
}

function couldBeHeader(name: string): boolean {
  const words = name.trim().split(/\s+/).length;
  const isLabel = /^[\p{Script=Latin}\d_.-]+$/u.test(name.trim()) || (words === 1 && name.length <= 4);
  return isLabel || readsAsQuestion(name) || /:\s*$/.test(name) || (words <= 4 && mentionsText(name));
}

/** Columns at the end that have neither a name nor a value don't count. */
function countColumns(names: readonly string[], data: readonly string[][], rowsMayWiden: boolean): number {
  let width = names.findLastIndex((name) => !isBlank(name)) + 1;
  const limit = rowsMayWiden ? Number.POSITIVE_INFINITY : names.length;
  for (const cells of data) {
    for (let end = Math.min(cells.length, limit); end > width; end--) if (!isBlank(cells[end - 1]!)) width = end;
  }
  return width;
}

function tellOfHeader(
  records: string[][],
  start: number,
  header: Header,
  given: GridOptions,
  messages: Messages,
): void {
  const { rows, names } = header;
  if (rows > 1 && given.headerRows === undefined) {
    messages.notes.push(`Rows ${start + 1} to ${start + rows} are the header (--header-rows changes this).`);
  } else if (start > 0 && given.headerRow === undefined) {
    messages.notes.push(`Row ${start + 1} is the header (--header-row changes this).`);
  }
  if (rows > 1 || given.headerRows !== undefined) return;
  if (mayHaveWordingRow(names, records[start + 1])) {
    messages.warnings.push(
      `Row ${start + 2} is read as a response, but may be the questions' wording. Settle it with --header-rows 2 or 1.`,
    );
  }
  const isName = (name: string) => isKnownName(name) || given.isWanted(name) || /[?？؟]/.test(name);
  const isValue = (name: string) => isFigure(name) || (/[.!]$/.test(name) && name.split(/\s/).length > 2);
  if (given.headerRow === undefined && !names.some(isName) && names.some(isValue)) {
    messages.warnings.push(
      `Row ${start + 1} is read as the header, but looks like a response. If there is no header, give --header-row 0.`,
    );
  }
}
