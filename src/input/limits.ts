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
  unpackedBytes: 1e9,
} as const;

export function checkSize(bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw new KpaError(`The input is over the limit of ${LIMITS.fileBytes / 1e6} MB. Split it.`);
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes <= LIMITS.unpackedBytes) return;
  throw new KpaError(
    `The workbook unpacks to more than the limit of ${LIMITS.unpackedBytes / 1e9} GB. Save the sheet as CSV.`,
  );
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
