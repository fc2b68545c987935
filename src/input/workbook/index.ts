// A workbook's sheets as rows of text. SheetJS does the reading.
import { createRequire } from "node:module";
import type * as SheetJS from "@e965/xlsx";
import { KpaError } from "../../core/errors.js";
import { SAVE_AS } from "../binary.js";
import { checkColumns, checkSheetSize } from "../limits.js";
import { damaged, isZip, orDamaged, unpackArchive } from "./archive.js";

export interface Workbook {
  /** In the order of their tabs. Sheets that hold only a chart are left out. */
  sheets: { name: string; hidden: boolean }[];
  /** Every row from the first to the last with a value, as the user sees it. An empty row is []. */
  read(index: number): string[][];
}

/** Archives that people mistake for a workbook, by a part that each has. */
const OTHER_ARCHIVES: readonly [path: string, message: string][] = [
  ["xl/workbook.bin", `This is a binary workbook (.xlsb), which can't be read. ${SAVE_AS}`],
  ["content.xml", `This is an OpenDocument file (.ods or .odt), which can't be read. ${SAVE_AS}`],
  ["Index/Document.iwa", `This is a Numbers or Pages file, which can't be read. ${SAVE_AS}`],
  ["word/document.xml", "This is a Word document, which can't be read. Save it as plain text, a response a line."],
  ["ppt/presentation.xml", "This is a presentation, which can't be read. Copy the responses into a workbook."],
];

/** The two formats that follow the reader's locale. */
const ISO_DATES: Record<string, string> = { "m/d/yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm" };
const READING = { dense: true, cellNF: true, cellText: false, cellHTML: false, sheetStubs: true };

/** Loaded on first use, since most runs read no workbook. */
const sheetJs = (): typeof SheetJS => createRequire(import.meta.url)("@e965/xlsx");

/** True of any zip archive: `openWorkbook` says what else it is. */
export const isWorkbook = isZip;

export function openWorkbook(bytes: Uint8Array): Workbook {
  const { paths, unpacked } = unpackArchive(bytes);
  const other = OTHER_ARCHIVES.find(([path]) => paths.includes(path));
  if (other) throw new KpaError(other[1]);
  if (!paths.some((path) => /^\/?xl[\\/]/i.test(path))) {
    throw new KpaError("This is a zip archive, not a workbook. Unpack it and give a file in it.");
  }
  const book = orDamaged(() => sheetJs().read(unpacked, READING));
  const date1904 = book.Workbook?.WBProps?.date1904 ?? false;
  const sheets = book.SheetNames.map((name, at) => ({
    name,
    hidden: Boolean(book.Workbook?.Sheets?.[at]?.Hidden),
  })).filter(({ name }) => book.Sheets[name]?.["!type"] !== "chart");
  if (sheets.length === 0)
    throw new KpaError("This workbook has no sheet of cells. Give one that holds the responses.");
  return {
    sheets,
    read(index) {
      // SheetJS leaves out a sheet that it could not parse.
      const sheet = book.Sheets[sheets[index]!.name];
      if (!sheet) throw damaged();
      return readRows(sheet, date1904);
    },
  };
}

function readRows(sheet: SheetJS.WorkSheet, date1904: boolean): string[][] {
  const { SSF, utils } = sheetJs();
  const show = (cell: SheetJS.CellObject | undefined): string => {
    // Scripts save formulas without their values, and take any answer that starts with "=" for a formula.
    if (cell?.v === undefined || cell.t === "z") return cell?.f ? `=${cell.f}` : "";
    if (cell.t === "b" || cell.t === "e") return utils.format_cell({ t: cell.t, v: cell.v });
    if (typeof cell.v !== "number") return String(cell.v);
    // Excel's 15 digits, without the shortening to fit a column, which would turn distinct ids into 1.23E+11.
    const plain = String(Number.isInteger(cell.v) ? cell.v : Number(cell.v.toPrecision(15)));
    const code = String(cell.z ?? "General");
    try {
      return /^(?:general|@)$/i.test(code)
        ? plain
        : SSF.format(ISO_DATES[code] ?? code, cell.v, { date1904 }).trim() || plain;
    } catch {
      return plain;
    }
  };
  let [cells, characters] = [0, 0];
  const rows = Array.from((sheet["!data"] ?? []) as (SheetJS.CellObject[] | undefined)[], (stored = []) => {
    const texts = Array.from(stored, show);
    texts.length = texts.findLastIndex((text) => text !== "") + 1;
    checkColumns(texts.length);
    cells += texts.length;
    for (const text of texts) characters += text.length;
    checkSheetSize(cells, characters);
    return texts;
  });
  // A merged range shows its first cell, once. Some programs keep the values that it covers.
  for (const { s: first, e: last } of sheet["!merges"] ?? []) {
    for (const [at, row] of rows.slice(first.r, last.r + 1).entries())
      row.fill("", first.c + (at === 0 ? 1 : 0), last.c + 1);
  }
  return rows.slice(0, rows.findLastIndex((row) => row.length > 0) + 1);
}
