// Reads text as rows: CSV and its kin, a CSV of one column, or plain text with a response a line.
import { type FileOptions, NO_SEPARATOR, parseSeparator } from "./file-options.js";
import { tableFromRecords } from "./grid.js";
import { isTextName } from "./headers.js";
import { type Expectation, findSeparator } from "./layout.js";
import { parseRecords, sampleRecords } from "./records.js";
import { type Block, screenCells } from "./screen.js";
import { isBlank, type Messages, type OpenTable } from "./table.js";
import type { IsWanted } from "./title-rows.js";

const DECLARATION = /^"?sep=(.)"?[^\S\r\n]*[,;]*(?:\r\n|\r|\n)/i;
/** What a table brings along from Markdown: a code fence around it, or the rule under its header. */
const FENCE = /^```\w*$/;
const isRule = (cells: readonly string[]): boolean =>
  cells.length > 2 && cells.every((value) => /^(?::?-{3,}:?)?$/.test(value.trim()));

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
    quotedSeparator(start) ??
    findSeparator(start, expected, isWanted, headerRow, messages) ??
    oneColumn(start, expected, isWanted)
  );
}

/** The separator in what R's write.table writes by default, where it is a space, or for a single column. */
function quotedSeparator(start: string): string | undefined {
  const [header = "", next = ""] = start.slice(0, 65_536).split(/\r\n|\r|\n/, 2);
  if (/^"[^"]*"(?: "[^"]*")+$/.test(header)) return " ";
  return /^"[^"]*"$/.test(header) ? /^"1"([ \t,;])"/.exec(next)?.[1] : undefined;
}

export function readDelimited(
  start: string,
  pieces: Iterable<string>,
  separator: string | null,
  { headerRow, headerRows, inputFormat }: FileOptions,
  isWanted: IsWanted,
  messages: Messages,
): OpenTable {
  const grid = { headerRow, headerRows, isWanted };
  const blocks = screenCells(pieces, separator ?? undefined, separator !== null);
  if (separator === null) {
    const none = inputFormat === "text" && headerRows === undefined ? 0 : undefined;
    return tableFromRecords(linesOf(blocks), { ...grid, headerRow: headerRow ?? none, prose: true }, messages);
  }
  return tableFromRecords(
    recordsOf(blocks, separator, hasRowNames(start, separator)),
    { ...grid, separator },
    messages,
  );
}

function* linesOf(blocks: Iterable<Block>): Generator<string[]> {
  for (const { text } of blocks) {
    const lines = text.split(/\r\n|\r|\n/);
    if (lines.at(-1) === "") lines.pop();
    for (const line of lines) yield [FENCE.test(line) ? "" : line];
  }
}

function* recordsOf(blocks: Iterable<Block>, separator: string, rowNames: boolean): Generator<string[]> {
  for (const { text, line } of blocks) {
    // A spreadsheet hides the "sep=" line, so it takes no row number. It still counts as a line in errors.
    const isDeclared = line === 1 && DECLARATION.test(text);
    const records = parseRecords({ text: isDeclared ? text.replace(DECLARATION, "\n") : text, line }, separator);
    if (isDeclared) records.shift();
    if (line === 1 && rowNames) records[0]!.unshift("row name");
    for (const cells of records) {
      const isMarkdown = cells.length === 1 ? FENCE.test(cells[0]!) : separator === "|" && isRule(cells);
      yield isMarkdown ? [""] : cells;
    }
  }
}

/** R's write.table starts each row with its name, and gives that column no header. It quotes the header, or uses tabs. */
function hasRowNames(start: string, separator: string): boolean {
  if (!start.startsWith('"') && separator !== "\t") return false;
  // In CSV, a backslash before a quote is the end of a cell's text.
  const [header = [], ...asCsv] = sampleRecords(start, separator);
  if (asCsv.some(({ length }) => length === header.length)) return false;
  const [names = [], ...all] = sampleRecords(start.replaceAll('\\"', '""'), separator);
  // The sample may end in the middle of a row.
  const rows = all.slice(0, Math.max(2, all.length - 1)).filter((cells) => !cells.every(isBlank));
  return (
    (names.length > 1 || /^"[^"\r\n]*"\r?\n"[^"\r\n]*"[^\r\n]"/.test(start)) &&
    rows.every(({ length }) => length === names.length + 1) &&
    rows.some((cells) => !isBlank(cells.at(-1)!)) &&
    new Set(rows.map(([name]) => name)).size === rows.length
  );
}

/** A CSV of one column differs from plain text in its quoting. */
function oneColumn(text: string, expected: Expectation, isWanted: IsWanted): string | null {
  const lines = text.slice(0, 65_536).split(/\r\n|\r|\n/);
  const opening = lines.find((line) => !isBlank(line))?.replace(/^"(.*)"$/, "$1") ?? "";
  const hasHeader = isWanted(opening) || isTextName(opening);
  return expected === "table" || (expected === "unknown" && hasHeader) ? NO_SEPARATOR : null;
}
