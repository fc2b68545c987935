// A workbook's sheets as rows of text. SheetJS reads .xlsx, .xlsb, .xls and .ods.
import { createRequire } from "node:module";
import type * as SheetJS from "@e965/xlsx";
import { KpaError } from "../../core/errors.js";
import { isOldOffice, SAVE_AS } from "../binary.js";
import { checkMemory } from "../memory.js";
import { damaged, isZip, orDamaged, unpackArchive } from "./archive.js";
import { readCells, type SheetCells } from "./cells.js";

export interface Workbook {
  /** In the order of their tabs. Sheets that hold only a chart are left out. */
  sheets: { name: string; hidden: boolean }[];
  /** Every row from the first to the last with a value, as the user sees it. An empty row is []. */
  read(index: number): string[][];
  /** The same rows, with what lies behind the text. */
  cells(index: number): SheetCells;
}

/** Archives that people mistake for a workbook, by a part that each has. */
const OTHER_ARCHIVES: readonly [path: string, message: string][] = [
  ["content.xml", `This is an OpenDocument file other than a spreadsheet, which can't be read. ${SAVE_AS}`],
  ["Index/Document.iwa", `This is a Numbers or Pages file, which can't be read. ${SAVE_AS}`],
  [
    "word/document.xml",
    "This is a Word document. Give a folder with a letter in each, or plain text, a response a line.",
  ],
  ["ppt/presentation.xml", "This is a presentation, which can't be read. Copy the responses into a workbook."],
];

const READING = { dense: true, cellNF: true, cellText: false, cellHTML: false };
/** SheetJS holds a workbook in about this many times its unpacked size. */
const MEMORY_FACTOR = 5;

/** Loaded on first use, since most runs read no workbook. */
const sheetJs = (): typeof SheetJS => createRequire(import.meta.url)("@e965/xlsx");

/** True of any zip archive or old Office file: `openWorkbook` says what else it is. */
export const isWorkbook = (bytes: Uint8Array): boolean => isZip(bytes) || isOldOffice(bytes);

function readZipped(bytes: Uint8Array): SheetJS.WorkBook {
  const { paths, unpacked } = unpackArchive(bytes);
  const isExcel = paths.some((path) => /^\/?xl[\\/]/i.test(path));
  if (!isExcel && !(paths.includes("content.xml") && unpacked.includes("<office:spreadsheet"))) {
    const other = OTHER_ARCHIVES.find(([path]) => paths.includes(path));
    throw new KpaError(other?.[1] ?? "This is a zip archive, not a workbook. Unpack it and give a file in it.");
  }
  checkMemory(unpacked.length * MEMORY_FACTOR, "Save the sheet as CSV");
  // Stubs keep formulas that have no value. In .ods they would also be made for a million empty rows.
  return orDamaged(() => sheetJs().read(unpacked, { ...READING, sheetStubs: isExcel }));
}

function readOld(bytes: Uint8Array): SheetJS.WorkBook {
  checkMemory(bytes.length * 2 * MEMORY_FACTOR, "Save the sheet as CSV");
  try {
    return sheetJs().read(Buffer.from(bytes), READING);
  } catch (cause) {
    throw new KpaError(`This old Office file is not a workbook (.xls), has a password or is damaged. ${SAVE_AS}`, {
      cause,
    });
  }
}

export function openWorkbook(bytes: Uint8Array): Workbook {
  const book = isOldOffice(bytes) ? readOld(bytes) : readZipped(bytes);
  const date1904 = book.Workbook?.WBProps?.date1904 ?? false;
  const sheets = book.SheetNames.map((name, at) => ({
    name,
    hidden: Boolean(book.Workbook?.Sheets?.[at]?.Hidden),
  })).filter(({ name }) => book.Sheets[name]?.["!type"] !== "chart");
  if (sheets.length === 0)
    throw new KpaError("This workbook has no sheet of cells. Give one that holds the responses.");
  const cells = (index: number): SheetCells => {
    // SheetJS leaves out a sheet that it could not parse.
    const sheet = book.Sheets[sheets[index]!.name];
    if (!sheet) throw damaged();
    return readCells(sheet, date1904, sheetJs());
  };
  return { sheets, cells, read: (index) => cells(index).texts };
}
