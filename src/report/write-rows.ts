import { stringify } from "csv-stringify/sync";
import { showControls } from "../core/printable.js";

/** CSV in which text that a spreadsheet would run gets an apostrophe. */
export function formatRows(rows: (string | number | null)[][]): string {
  return stringify(rows, { cast: { string: (value) => ({ value: showControls(value), escape_formulas: true }) } });
}
