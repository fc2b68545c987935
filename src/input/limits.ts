// Bounds far above real use, so that a wrong or runaway file is refused before it fills the memory.

import { KpaError } from "../core/errors.js";
import { formatCount } from "../core/printable.js";
import type { Table } from "./table.js";

export const LIMITS = {
  /** The text must fit in one JavaScript string. */
  fileBytes: 500e6,
  cellCharacters: 1e6,
  /** As many as a spreadsheet has. */
  columns: 16_384,
  nesting: 64,
  /** Of key points, each the parent of the next. */
  keyPointLevels: 100,
  unpackedBytes: 1e9,
  /** For a part of a workbook that is over 20 MB. Deflate reaches about 1,000 on a run of one byte. */
  expansion: 200,
  /** Counts the blanks to the left of a value too, since they take memory though the file leaves them out. */
  sheetCells: 20e6,
  sheetCharacters: 250e6,
} as const;

export function checkSize(bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw new KpaError(`The input is over the limit of ${LIMITS.fileBytes / 1e6} MB. Split it.`);
}

const SPLIT = "Delete the sheets and columns that you don't need, or save the sheet as CSV.";

export function checkUnpackedSizes(parts: readonly { size: number; compressedSize: number }[]): void {
  if (parts.reduce((total, { size }) => total + size, 0) > LIMITS.unpackedBytes) {
    throw new KpaError(`The workbook unpacks to more than the limit of ${LIMITS.unpackedBytes / 1e9} GB. ${SPLIT}`);
  }
  if (parts.some(({ size, compressedSize }) => size > Math.max(20e6, compressedSize * LIMITS.expansion))) {
    throw new KpaError(`The workbook unpacks to more than the limit of ${LIMITS.expansion} times its size. ${SPLIT}`);
  }
}

export function checkSheetSize(cells: number, characters: number): void {
  if (cells <= LIMITS.sheetCells && characters <= LIMITS.sheetCharacters) return;
  const limit =
    cells > LIMITS.sheetCells
      ? `${formatCount(LIMITS.sheetCells)} cells`
      : `${formatCount(LIMITS.sheetCharacters)} characters of text`;
  throw new KpaError(`This workbook is over the limit of ${limit}. ${SPLIT}`);
}

/** `place` is such as "row 7" or "line 7". */
export function checkCell(characters: number, place: string): void {
  if (characters <= LIMITS.cellCharacters) return;
  throw new KpaError(
    `A cell in ${place} is longer than the limit of ${formatCount(LIMITS.cellCharacters)} characters. ` +
      "Shorten it, or look for a quote that is never closed.",
  );
}

export function checkColumns(count: number): void {
  if (count <= LIMITS.columns) return;
  throw new KpaError(
    `The input has more than the limit of ${formatCount(LIMITS.columns)} columns. Remove those that you don't need.`,
  );
}

export function checkNesting(depth: number): void {
  if (depth <= LIMITS.nesting) return;
  throw new KpaError(`The JSON is nested deeper than the limit of ${LIMITS.nesting} levels. Give flatter records.`);
}

/** The last word, for every format. Readers also check as they go, before they build what is too large. */
export function checkTable(table: Table): void {
  checkColumns(table.columns.length);
  for (const name of table.columns) checkCell(name.length, "the header");
  for (const { row, cells } of table.rows) {
    for (const text of cells) if (text.length > LIMITS.cellCharacters) checkCell(text.length, `row ${row}`);
  }
}
