// The one way from bytes to a table. A new file format is a new branch here.
import { extname } from "node:path";
import { KpaError } from "../errors.js";
import { refuseKnownBinary } from "./binary.js";
import { sameName } from "./columns.js";
import { decode } from "./decode.js";
import { readDelimited } from "./delimited.js";
import { isObject, type JsonItem, looksLikeJson, parseJsonItems, tableFromJson } from "./json.js";
import { type Expectation, findLayout } from "./layout.js";
import { readSingleColumn } from "./single-column.js";
import { isBlank, type Messages, type Table } from "./table.js";

export interface FileOptions {
  /** Only its extension is used, as a hint of the format. Default: the format is told from the content. */
  fileName?: string;
  /** Such as "windows-1252" or "shift_jis". Default: detected. */
  encoding?: string;
}

/** A table, or the records of one of our own results. */
export type Document = { table: Table } | { result: JsonItem[] };

const MAX_BYTES = 500_000_000;
const JSON_EXTENSIONS = [".json", ".jsonl", ".ndjson"];
const TABLE_EXTENSIONS = [".csv", ".tsv", ".tab", ".psv"];

/** The text must fit in one JavaScript string. */
export function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new KpaError(`The input is over the limit of ${MAX_BYTES / 1e6} MB. Split it.`);
}

/** `wanted` holds the column names that the user gave, which help to recognise the header. */
export function readDocument(
  bytes: Uint8Array,
  options: FileOptions,
  wanted: readonly string[],
  messages: Messages,
): Document {
  checkSize(bytes.length);
  refuseKnownBinary(bytes);
  const text = decode(bytes, options.encoding, messages);
  if (isBlank(text)) throw new KpaError("The input is empty.");

  const extension = extname(options.fileName ?? "").toLowerCase();
  if (JSON_EXTENSIONS.includes(extension) || looksLikeJson(text)) {
    const items = parseJsonItems(text);
    const first = items[0]?.value;
    if (isObject(first) && first.format === "kpa-result") return { result: items };
    return { table: tableFromJson(items, messages) };
  }

  const expected = expectation(extension);
  const isWanted = (name: string) => wanted.some((other) => sameName(name, other));
  const layout = findLayout(text, expected, isWanted);
  return {
    table: layout ? readDelimited(text, layout, messages) : readSingleColumn(text, expected, isWanted, messages),
  };
}

function expectation(extension: string): Expectation {
  if (TABLE_EXTENSIONS.includes(extension)) return "table";
  return extension === ".txt" || extension === ".md" ? "prose" : "unknown";
}
