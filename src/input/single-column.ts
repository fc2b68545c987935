import { isTextName, mentionsText, readsAsQuestion } from "./headers.js";
import type { Expectation, IsWanted } from "./layout.js";
import { parseRecords } from "./records.js";
import { isBlank, type Messages, nameColumns, type Table, unnamedTable } from "./table.js";

/** A delimiter that no text holds: quotes work as in CSV, and commas are left alone. */
const NO_DELIMITER = "\0\uFFFF";

/** Reads plain text, a response a line, or a CSV of one column, which adds quoting and usually a header. */
export function readSingleColumn(text: string, expected: Expectation, isWanted: IsWanted, messages: Messages): Table {
  const lines = text.split(/\r\n|\r|\n/);
  const opening = lines.find((line) => !isBlank(line))?.replace(/^"(.*)"$/, "$1") ?? "";
  const certain = isWanted(opening) || isTextName(opening);
  const isCsv = expected === "table" || (expected === "unknown" && certain);
  const values = isCsv ? parseRecords(text, NO_DELIMITER).map((record) => record.join("")) : lines;
  const rows = values
    .slice(0, values.findLastIndex((value) => !isBlank(value)) + 1)
    .map((value, index) => ({ row: index + 1, cells: [value] }));

  const first = values.findIndex((value) => !isBlank(value));
  const name = values[first] ?? "";
  if (certain || (isCsv && couldBeHeader(name))) {
    return { columns: nameColumns([name]), named: true, rows: rows.slice(first + 1) };
  }
  if (isCsv) messages.notes.push("The first row does not look like a header, so it is read with the rest.");
  return unnamedTable(rows);
}

function couldBeHeader(name: string): boolean {
  const words = name.trim().split(/\s+/).length;
  const isLabel = /^[\p{Script=Latin}\d_.-]+$/u.test(name.trim()) || (words === 1 && name.length <= 4);
  return isLabel || readsAsQuestion(name) || /:\s*$/.test(name) || (words <= 4 && mentionsText(name));
}
