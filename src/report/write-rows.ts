import { type Options, stringify } from "csv-stringify/sync";
import { showControls } from "../core/printable.js";

/**
 * A spreadsheet that splits on ";" or tab ignores our quotation marks, so a cell starts after each of those and after
 * each line end. A dash before plain words, as in a list, can run nothing.
 */
const INNER_FORMULA = /([;\t\r\n][ "]{0,20})(?=[=@＝＠]|[+\-＋－](?! ?\p{L}[^(|\r\n]{0,300}(?:[\r\n]|$)))/gu;

const OPTIONS: Options = {
  escape_formulas: true,
  // Options for a single cell are slow, so only those that need them get them.
  cast: {
    string: (value) =>
      /^-\d+(?:\.\d+)?$/.test(value)
        ? { value, escape_formulas: false }
        : showControls(value).replace(INNER_FORMULA, "$1'"),
  },
};

/** CSV in which text that a spreadsheet would run gets an apostrophe. A plain negative number stays a number. */
export const formatRows = (rows: (string | number | null | undefined)[][]): string => stringify(rows, OPTIONS);
