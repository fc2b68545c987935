// Reads text as rows: CSV and its kin, a CSV of one column, or plain text with a response a line.
import { type FileOptions, NO_SEPARATOR, parseSeparator } from "./file-options.js";
import { tableFromRecords } from "./grid.js";
import { isTextName } from "./headers.js";
import { type Expectation, findSeparator } from "./layout.js";
import { parseRecords } from "./records.js";
import { isBlank, type Messages, type Table } from "./table.js";
import type { IsWanted } from "./title-rows.js";

const DECLARATION = /^"?sep=(.)"?[^\S\r\n]*[,;]*(?:\r\n|\r|\n)/i;

/** From the start of the text. Null for plain text. */
export function chooseSeparator(
  start: string,
  expected: Expectation,
  { inputFormat, separator, headerRow }: FileOptions,
  isWanted: IsWanted,
  messages: Messages,
): string | null {
  if (inputFormat === "text") return null;
  if (separator !== undefined) return parseSeparator(separator);
  return (
    DECLARATION.exec(start)?.[1] ??
    findSeparator(start, expected, isWanted, headerRow, messages) ??
    oneColumn(start, expected, isWanted)
  );
}

export function readDelimited(
  text: string,
  separator: string | null,
  { headerRow, headerRows, inputFormat }: FileOptions,
  isWanted: IsWanted,
  messages: Messages,
): Table {
  const grid = { headerRow, headerRows, isWanted };
  if (separator === null) {
    const lines = text.split(/\r\n|\r|\n/).map((line) => [line]);
    const none = inputFormat === "text" && headerRows === undefined ? 0 : undefined;
    return tableFromRecords(lines, { ...grid, headerRow: headerRow ?? none, prose: true }, messages);
  }
  // A spreadsheet hides the "sep=" line, so it takes no row number. It still counts as a line in errors.
  const records = parseRecords(text.replace(DECLARATION, "\n"), separator);
  if (DECLARATION.test(text)) records.shift();
  return tableFromRecords(records, { ...grid, separator }, messages);
}

/** A CSV of one column differs from plain text in its quoting. */
function oneColumn(text: string, expected: Expectation, isWanted: IsWanted): string | null {
  const lines = text.slice(0, 65_536).split(/\r\n|\r|\n/);
  const opening = lines.find((line) => !isBlank(line))?.replace(/^"(.*)"$/, "$1") ?? "";
  const hasHeader = isWanted(opening) || isTextName(opening);
  return expected === "table" || (expected === "unknown" && hasHeader) ? NO_SEPARATOR : null;
}
