// A worksheet as rows of text. The file lists only the cells in use, each with a type, a style and a stored value.
import { printable } from "../../core/printable.js";
import { LIMITS } from "../limits.js";
import type { Archive } from "./archive.js";
import { columnName } from "./column-name.js";
import type { ShowNumber } from "./numbers.js";
import { damaged, MAX_CELLS, MAX_CHARACTERS, tooLong, tooManyCells, tooMuchText, tooWide } from "./refusals.js";
import { extend, isShownText, ownText } from "./strings.js";
import { visit } from "./xml.js";

export interface Shared {
  strings: readonly string[];
  showNumber: ShowNumber;
}

interface Cell {
  type: string;
  style: number;
  stored: string;
  formula: string;
}

const LAST_ROW = 1_048_576;

export function readSheet(archive: Archive, sheet: { name: string; path: string }, shared: Shared): string[][] {
  const rows: string[][] = [];
  let [row, column, cells, characters, covered] = [0, 0, 0, 0, 0];
  let cell: Cell | undefined;
  const where = (): string => `Cell ${columnName(column)}${row} of sheet "${printable(sheet.name)}"`;

  function put(text: string): void {
    if (text === "") return;
    if (!Number.isInteger(row) || row < 1 || row > LAST_ROW) throw damaged();
    if (column > LIMITS.columns) throw tooWide(where());
    if (text.length > LIMITS.cellCharacters) throw tooLong(where());
    while (rows.length < row) rows.push([]);
    const values = rows[row - 1] as string[];
    cells += Math.max(0, column - values.length);
    if (cells > MAX_CELLS) throw tooManyCells();
    // One shared string can be used by every cell.
    characters += text.length;
    if (characters > MAX_CHARACTERS) throw tooMuchText();
    while (values.length < column) values.push("");
    values[column - 1] = text;
  }

  /** A merged range shows its first cell, once. Some programs keep the values that it covers. */
  function merge(range: string): void {
    const [first = "", last = first] = range.split(":");
    const [[top, left], [bottom, right]] = [position(first), position(last)];
    for (let at = top; at <= Math.min(bottom, rows.length); at++) {
      const values = rows[at - 1] ?? [];
      values.fill("", at === top ? left : left - 1, right);
      covered += 1 + Math.max(0, Math.min(right, values.length) - left);
      if (covered > MAX_CELLS) throw tooManyCells();
    }
  }

  visit(archive, sheet.path, {
    open(name, { r, t = "n", s = "0", ref }, parent) {
      if (name === "c" && parent === "row") {
        [row, column] = r ? position(r) : [row, column + 1];
        cell = { type: t, style: Number(s), stored: "", formula: "" };
      } else if (name === "row" && parent === "sheetData") [row, column] = [r ? Number(r) : row + 1, 0];
      else if (name === "mergeCell" && ref) merge(ref);
    },
    text(text, name, parent) {
      if (!cell) return;
      if (name === "f") cell.formula = extend(cell.formula, text);
      else if (name === "v" || isShownText(name, parent)) cell.stored = extend(cell.stored, text);
    },
    close(name) {
      if (name !== "c" || !cell) return;
      put(shown(cell, shared));
      cell = undefined;
    },
  });
  return rows;
}

function shown({ type, style, stored, formula }: Cell, { strings, showNumber }: Shared): string {
  if (type === "str" || type === "inlineStr") return ownText(stored);
  const value = stored.trim();
  // Scripts save formulas without their values, and take any answer that starts with "=" for a formula.
  if (value === "") return formula && `=${formula}`;
  if (type === "n") return showNumber(value, style);
  if (type === "b") return value === "1" || value === "true" ? "TRUE" : "FALSE";
  if (type === "d") return value.replace(/T00:00:00(\.0+)?Z?$/, "").replace(/(?<=\d)T/, " ");
  if (type !== "s") return value;
  const text = strings[Number(value)];
  if (text === undefined) throw damaged();
  return text;
}

function position(reference: string): [row: number, column: number] {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d+)$/.exec(reference.toUpperCase()) ?? [];
  if (!letters) throw damaged();
  let column = 0;
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
  return [Number(digits), column];
}
