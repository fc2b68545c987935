// The one way from bytes to a table. A new file format is a new branch here.
import { extname } from "node:path";
import { KpaError } from "../core/errors.js";
import { refuseBinaryText, refuseKnownBinary } from "./binary.js";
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
import { isObject, type JsonItem, looksLikeJson, parseJsonItems, tableFromJson } from "./json.js";
import type { Expectation } from "./layout.js";
import { checkSize, checkTable } from "./limits.js";
import { screenCells, screenJson } from "./screen.js";
import { readSheet, type Sheet } from "./sheets.js";
import { isBlank, type Messages, type Table } from "./table.js";
import type { IsWanted } from "./title-rows.js";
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

export interface TableDocument {
  table: Table;
  origin: Origin;
}

/** A table, or the records of one of our own results. */
export type Document = TableDocument | { result: JsonItem[] };

const JSON_EXTENSIONS = [".json", ".jsonl", ".ndjson"];
const TABLE_EXTENSIONS = [".csv", ".tsv", ".tab", ".psv"];
const NOTHING = { encoding: null, separator: null, sheet: null, sheets: [] };

/** `wanted` holds the column names that the user gave, which help to recognise the header. */
export function readDocument(
  bytes: Uint8Array,
  options: FileOptions,
  wanted: readonly string[],
  messages: Messages,
): Document {
  checkFileOptions(options);
  checkSize(bytes.length);
  refuseKnownBinary(bytes);
  const isWanted = (name: string) => wanted.some((other) => sameName(name, other));
  const read = isWorkbook(bytes) || options.inputFormat === "xlsx" ? readWorkbook : readText;
  const document = read(bytes, options, isWanted, messages);
  if ("table" in document) checkTable(document.table);
  return document;
}

function readWorkbook(bytes: Uint8Array, options: FileOptions, isWanted: IsWanted, messages: Messages): Document {
  if (!isWorkbook(bytes)) throw new KpaError("This is not an Excel workbook. Leave out --input-format.");
  refuseUnusedOptions(options, "xlsx");
  const { headerRow, headerRows } = options;
  const { table, ...sheets } = readSheet(bytes, options.sheet, { headerRow, headerRows, isWanted }, messages);
  return { table, origin: { ...NOTHING, format: "xlsx", ...sheets } };
}

/** The start of the text settles its format, so that the limits are checked before all of it is in memory. */
function readText(bytes: Uint8Array, options: FileOptions, isWanted: IsWanted, messages: Messages): Document {
  const encoding = chooseEncoding(bytes, options.encoding, messages);
  const [start = ""] = decodeInPieces(bytes, encoding);
  refuseBinaryText(start);
  const pieces = decodeInPieces(bytes, encoding);
  const whole = (): string => {
    const text = [...decodeInPieces(bytes, encoding, messages)].join("");
    if (isBlank(text)) throw new KpaError("The input is empty.");
    return text;
  };

  const extension = extname(options.fileName ?? "").toLowerCase();
  const isJson =
    options.inputFormat?.startsWith("json") ?? (JSON_EXTENSIONS.includes(extension) || looksLikeJson(start));
  if (isJson) {
    screenJson(pieces);
    const { items, format } = parseJsonItems(whole());
    refuseUnusedOptions(options, format);
    const first = items[0]?.value;
    if (isObject(first) && first.format === "kpa-result") return { result: items };
    return { table: tableFromJson(items, messages), origin: { ...NOTHING, format, encoding } };
  }

  const expected = options.inputFormat === "csv" ? "table" : expectation(extension);
  const separator = chooseSeparator(start, expected, options, isWanted, messages);
  const format = separator === null ? "text" : "csv";
  refuseUnusedOptions(options, format);
  screenCells(pieces, separator ?? undefined, separator !== null);
  return {
    table: readDelimited(whole(), separator, options, isWanted, messages),
    origin: { ...NOTHING, format, encoding, separator: separator && separatorName(separator) },
  };
}

function expectation(extension: string): Expectation {
  if (TABLE_EXTENSIONS.includes(extension)) return "table";
  return extension === ".txt" || extension === ".md" ? "prose" : "unknown";
}
