// The one way from bytes to a table. A new file format is a new branch here.
import { extname } from "node:path";
import { KpaError } from "../core/errors.js";
import { refuseBinaryText, refuseKnownBinary, refuseMarkup } from "./binary.js";
import { sameName } from "./columns.js";
import { chooseEncoding, decodeInPieces } from "./decode.js";
import { chooseSeparator, readDelimited } from "./delimited.js";
import {
  checkFileOptions,
  type FileOptions,
  type InputFormat,
  refuseUnusedOptions,
  separatorName,
} from "./file-options.js";
import { tableFromRecords } from "./grid.js";
import { isKnownName } from "./headers.js";
import { gridFromJson, isObject, type JsonItem, looksLikeJson, parseJsonItems, tableFromJson } from "./json.js";
import type { Expectation } from "./layout.js";
import { checkSize, checkTable } from "./limits.js";
import { checkMemory, heldBytes } from "./memory.js";
import { screenJson } from "./screen.js";
import { readSheet, type Sheet } from "./sheets.js";
import { isBlank, type Messages, type OpenTable, type Table } from "./table.js";
import { type IsWanted, isFigure } from "./title-rows.js";
import { isWorkbook } from "./workbook/index.js";

/** What was detected, or given, about the file itself. */
export interface Origin {
  format: InputFormat;
  /** Null for a workbook. */
  encoding: string | null;
  /** As `--separator` takes it. Null unless the format is "csv". */
  separator: string | null;
  /** The one that was read. Null unless the format is "xlsx". */
  sheet: string | null;
  sheets: Sheet[];
}

export type TableDocument<T = { table: Table }> = T & { origin: Origin };

/** A table, or the records of one of our own results. */
export type Document<T = { table: Table }> = TableDocument<T> | { result: JsonItem[] };

const JSON_EXTENSIONS = [".json", ".jsonl", ".ndjson"];
const TABLE_EXTENSIONS = [".csv", ".tsv", ".tab", ".psv"];
export const NO_ORIGIN = { encoding: null, separator: null, sheet: null, sheets: [] };

/** `wanted` holds the column names that the user gave, which help to recognise the header. */
export function readDocument(
  bytes: Uint8Array,
  options: FileOptions,
  wanted: readonly string[],
  messages: Messages,
): Document {
  const document = openDocument(bytes, options, wanted, messages);
  return "table" in document ? { table: wholeTable(document), origin: document.origin } : document;
}

/** As `readDocument`, but most rows of a large delimited file are parsed only as they are asked for. */
export function openDocument(
  bytes: Uint8Array,
  options: FileOptions,
  wanted: readonly string[],
  messages: Messages,
): Document<OpenTable> {
  checkFileOptions(options);
  checkSize(bytes.length);
  refuseKnownBinary(bytes);
  const isWanted = (name: string) => wanted.some((other) => sameName(name, other));
  const read = isWorkbook(bytes) || options.inputFormat === "xlsx" ? readWorkbook : readText;
  const document = read(bytes, options, isWanted, messages);
  if ("table" in document) checkTable(document.table);
  return document;
}

export function wholeTable({ table, rest }: OpenTable): Table {
  let held = 0;
  for (const row of rest) {
    // Responses are made from the table, and take about as much again.
    held += heldBytes(row.cells) + heldBytes([]);
    checkMemory(held, "Remove the columns or rows that you don't need");
    table.rows.push(row);
  }
  return table;
}

function readWorkbook(
  bytes: Uint8Array,
  options: FileOptions,
  isWanted: IsWanted,
  messages: Messages,
): Document<OpenTable> {
  if (!isWorkbook(bytes)) throw new KpaError("This is not an Excel workbook. Leave out --input-format.");
  refuseUnusedOptions(options, "xlsx");
  const { headerRow, headerRows } = options;
  const { table, ...sheets } = readSheet(bytes, options.sheet, { headerRow, headerRows, isWanted }, messages);
  return { table, rest: [], origin: { ...NO_ORIGIN, format: "xlsx", ...sheets } };
}

/** The start of the text settles its format, so that the limits are checked before all of it is in memory. */
function readText(
  bytes: Uint8Array,
  options: FileOptions,
  isWanted: IsWanted,
  messages: Messages,
): Document<OpenTable> {
  const encoding = chooseEncoding(bytes, options.encoding, messages);
  const [start = ""] = decodeInPieces(bytes, encoding);
  if (isBlank(start) && [...decodeInPieces(bytes, encoding)].every(isBlank)) throw new KpaError("The input is empty.");
  refuseBinaryText(start);
  if (options.inputFormat === undefined) refuseMarkup(start);
  const pieces = decodeInPieces(bytes, encoding, messages);

  const extension = extname(options.fileName ?? "").toLowerCase();
  const isJson =
    options.inputFormat?.startsWith("json") ?? (JSON_EXTENSIONS.includes(extension) || looksLikeJson(start));
  if (isJson) {
    // Parsed JSON takes several times its size, and a table made from it as much again.
    checkMemory(bytes.length * (start.includes('"kpa-result"') ? 4 : 8), "Save it as CSV");
    screenJson(decodeInPieces(bytes, encoding));
    const { items, format } = parseJsonItems([...pieces].join(""), messages);
    refuseUnusedOptions(options, format);
    const first = items[0]?.value;
    if (isObject(first) && first.format === "kpa-result") return { result: items };
    const grid = gridFromJson(items);
    const open = grid
      ? tableFromRecords(grid, { isWanted, headerRow: guessGridHeader(grid) }, messages)
      : { table: tableFromJson(items, messages), rest: [] };
    return { ...open, origin: { ...NO_ORIGIN, format, encoding } };
  }

  const expected = options.inputFormat === "csv" ? "table" : expectation(extension);
  const separator = chooseSeparator(start, expected, options, isWanted, messages);
  const format = separator === null ? "text" : "csv";
  refuseUnusedOptions(options, format);
  return {
    ...readDelimited(start, pieces, separator, options, isWanted, messages),
    origin: { ...NO_ORIGIN, format, encoding, separator: separator && separatorName(separator) },
  };
}

/** Arrays of values, as pandas writes them, have no header unless the first one shows it. */
const guessGridHeader = ([first = []]: string[][]): number =>
  first.some((name) => isKnownName(name) || /\?$/.test(name)) && !first.some(isFigure) ? 1 : 0;

function expectation(extension: string): Expectation {
  if (TABLE_EXTENSIONS.includes(extension)) return "table";
  return extension === ".txt" || extension === ".md" ? "prose" : "unknown";
}
