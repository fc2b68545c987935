// Why a workbook is turned away. A small archive can describe far more than fits in memory, so each size has a bound.

import { KpaError } from "../../core/errors.js";
import { formatCount } from "../../core/printable.js";
import { LIMITS } from "../limits.js";

/** Counts the blanks to the left of a value too, since they take memory though the file leaves them out. */
export const MAX_CELLS = 20_000_000;
export const MAX_CHARACTERS = 250_000_000;
/** For parts of more than `SMALL_PART` bytes. Deflate reaches about 1,000 on a run of one byte. */
export const MAX_EXPANSION = 200;
export const SMALL_PART = 20e6;

const SPLIT = "Delete the sheets and columns that you don't need, or save the sheet as CSV.";

export const damaged = (cause?: unknown): KpaError =>
  new KpaError("This workbook or zip archive is cut short or damaged. Download or save it again.", { cause });

export const tooDense = (): KpaError =>
  new KpaError(`This workbook unpacks to more than the limit of ${MAX_EXPANSION} times its size. ${SPLIT}`);

export const tooMuchText = (): KpaError =>
  new KpaError(`This workbook is over the limit of ${formatCount(MAX_CHARACTERS)} characters of text. ${SPLIT}`);

export const tooManyCells = (): KpaError =>
  new KpaError(`This workbook is over the limit of ${formatCount(MAX_CELLS)} cells. ${SPLIT}`);

export const tooLong = (cell = "A cell of this workbook"): KpaError =>
  new KpaError(`${cell} is over the limit of ${formatCount(LIMITS.cellCharacters)} characters. Shorten it.`);

export const tooWide = (cell: string): KpaError =>
  new KpaError(
    `${cell} lies past the limit of ${formatCount(LIMITS.columns)} columns. Delete the columns that far out.`,
  );
