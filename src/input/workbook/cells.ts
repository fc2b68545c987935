// A sheet's cells as the user sees them, and what the workbook stores in those that are not text.
import type * as SheetJS from "@e965/xlsx";
import { checkColumns, checkSheetSize } from "../limits.js";
import type { StoredValue } from "../table.js";

/** Each list is by row, from 0. */
export interface SheetCells {
  texts: string[][];
  stored: ((StoredValue | undefined)[] | undefined)[];
  /** The columns that repeat a merged cell from the row above. */
  merged: (number[] | undefined)[];
  /** The columns that hold a formula with no saved value. */
  unsaved: (number[] | undefined)[];
}

type Cell = SheetJS.CellObject;

/** The two formats that follow the reader's locale. */
const ISO_DATES = new Map([
  ["m/d/yy", "yyyy-mm-dd"],
  ["m/d/yy h:mm", "yyyy-mm-dd hh:mm"],
]);
const DAYS_FROM_1900_TO_1904 = 1462;
const NAME_ERROR = 0x1d;

/** It calls a function or names a cell, unlike the answer "- more buses", which Excel also takes for a formula. */
const isRealFormula = (formula: string): boolean => /[A-Z]\(|\b[A-Z]{1,3}\$?\d/.test(formula);

export function readCells(sheet: SheetJS.WorkSheet, date1904: boolean, library: typeof SheetJS): SheetCells {
  const read: SheetCells = { texts: [], stored: [], merged: [], unsaved: [] };
  let [cells, characters] = [0, 0];
  const put = (row: number, column: number, text: string, stored: StoredValue | undefined): void => {
    checkColumns(column + 1);
    while (read.texts.length <= row) read.texts.push([]);
    const texts = read.texts[row]!;
    cells += Math.max(0, column + 1 - texts.length);
    characters += text.length;
    checkSheetSize(cells, characters);
    while (texts.length < column) texts.push("");
    texts[column] = text;
    if (stored || read.stored[row]?.[column]) listAt(read.stored, row)[column] = stored;
  };

  // Keys, since the arrays have a hole for each empty row and cell.
  const data = (sheet["!data"] ?? []) as Cell[][];
  for (const row of Object.keys(data).map(Number)) {
    for (const column of Object.keys(data[row] ?? []).map(Number)) {
      const cell = data[row]![column];
      if (!cell) continue;
      const stored = storedValue(cell, date1904, library);
      const text = stored ? show(stored, library) : textOf(cell, library);
      if (text !== "") put(row, column, text, stored);
      if (cell.f && !hasValue(cell) && isRealFormula(cell.f)) listAt(read.unsaved, row).push(column);
    }
  }

  // A merged cell's value holds for each of its rows, in its first column. Some programs keep the values that it covers.
  for (const { s: first, e: last } of sheet["!merges"] ?? []) {
    const [text, stored] = [read.texts[first.r]?.[first.c] ?? "", read.stored[first.r]?.[first.c]];
    for (let row = first.r; row <= Math.min(last.r, read.texts.length - 1); row++) {
      read.texts[row]!.fill("", first.c + 1, last.c + 1);
      read.stored[row]?.fill(undefined, first.c + 1, last.c + 1);
      checkSheetSize(++cells, characters);
      if (row === first.r) continue;
      put(row, first.c, text, stored);
      if (text !== "") listAt(read.merged, row).push(first.c);
    }
  }
  return read;
}

function listAt<T>(lists: (T[] | undefined)[], at: number): T[] {
  lists[at] ??= [];
  return lists[at];
}

const hasValue = (cell: Cell): boolean => cell.v !== undefined && cell.t !== "z";

function storedValue(cell: Cell, date1904: boolean, { SSF }: typeof SheetJS): StoredValue | undefined {
  if (cell.t === "b") return { value: Boolean(cell.v) };
  if (cell.t !== "n" || typeof cell.v !== "number" || !Number.isFinite(cell.v)) return undefined;
  const format = String(cell.z ?? "General");
  if (/^(?:general|@)$/i.test(format)) return { value: cell.v };
  const isMoved = date1904 && SSF.is_date(format) && !/\[[hms]{1,2}\]/i.test(format);
  return { value: cell.v + (isMoved ? DAYS_FROM_1900_TO_1904 : 0), format: ISO_DATES.get(format) ?? format };
}

function show({ value, format }: StoredValue, { SSF }: typeof SheetJS): string {
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  // Excel's 15 digits, without the shortening to fit a column, which would turn distinct ids into 1.23E+11.
  const plain = String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  try {
    return (format && SSF.format(format, value).trim()) || plain;
  } catch {
    return plain;
  }
}

function textOf(cell: Cell, { utils }: typeof SheetJS): string {
  // Scripts save formulas without their values, and take any answer that starts with "=" for a formula.
  if (!hasValue(cell)) return cell.f ? `=${cell.f}` : "";
  if (cell.t !== "e") return String(cell.v);
  return cell.v === NAME_ERROR && cell.f && !isRealFormula(cell.f) ? cell.f : utils.format_cell({ t: "e", v: cell.v });
}
