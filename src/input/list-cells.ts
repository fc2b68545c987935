// The cells of key point lists, codebooks and coded rows, which are often our own exports read back.
import { cell, type Row } from "./table.js";

/** Trimmed, and without the apostrophe that keeps a spreadsheet from running text as a formula. */
export const listCell = (row: Row, column: number | undefined): string =>
  column === undefined ? "" : unescapeFormula(cell(row, column)).trim();

export const unescapeFormula = (text: string): string =>
  text.replace(/^'(?=[-+=@\t\r＝＋－＠])|(?<=[;\t\r\n][ "]{0,20})'(?=[-+=@＝＋－＠])/g, "");

/** The entries of a cell that holds several, between bars or on lines of their own. A bar after a backslash is text. */
export const splitEntries = (text: string, separator: RegExp = /(?<!\\)\||[\r\n]/): string[] =>
  text
    .split(separator)
    .map((entry) => entry.trim().replaceAll("\\|", "|"))
    .filter((entry) => entry !== "");
