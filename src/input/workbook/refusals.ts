// Why a workbook is turned away. A small archive can describe far more than fits in memory, so each size has a bound.
import { KpaError } from "../../errors.js";
import { LIMITS } from "../limits.js";

/** Counts the blanks to the left of a value too, since they take memory though the file leaves them out. */
export const MAX_CELLS = 20_000_000;

const figure = (count: number): string => count.toLocaleString("en-US");
const SPLIT = "Delete the sheets and columns that you don't need, or save the sheet as CSV.";

export const damaged = (cause?: unknown): KpaError =>
  new KpaError("This workbook or zip archive is cut short or damaged. Download or save it again.", { cause });

export const tooLarge = (): KpaError =>
  new KpaError(`Unpacked, this workbook is over the limit of ${figure(LIMITS.unpackedBytes)} bytes. ${SPLIT}`);

export const tooManyCells = (): KpaError =>
  new KpaError(`This workbook is over the limit of ${figure(MAX_CELLS)} cells. ${SPLIT}`);

export const tooLong = (cell = "A cell of this workbook"): KpaError =>
  new KpaError(`${cell} is over the limit of ${figure(LIMITS.cellCharacters)} characters. Shorten it.`);

export const tooWide = (cell: string): KpaError =>
  new KpaError(`${cell} lies past the limit of ${figure(LIMITS.columns)} columns. Delete the columns that far out.`);
