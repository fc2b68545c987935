import { KpaError } from "../core/errors.js";
import { cell, type Table } from "./table.js";
import { quote } from "./wording.js";

/** Each row's weight, or undefined where it has no valid one. */
export function readWeights(table: Table, column: number): (number | undefined)[] {
  const texts = table.rows.map((row) => cell(row, column).trim());
  // "1,250" could be either, so the column decides: a comma marks decimals if it ever can't be marking thousands.
  const thousands = /^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
  const decimalComma = texts.some((text) => /^\d+,\d+$/.test(text) && !thousands.test(text));
  const weights = texts.map((text) => {
    const plain = decimalComma ? text.replace(",", ".") : thousands.test(text) ? text.replaceAll(",", "") : text;
    return /^\+?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?$/i.test(plain) ? Number(plain) : undefined;
  });
  if (!weights.some((weight) => weight !== undefined && weight > 0)) {
    throw new KpaError(`Column ${quote(table.columns[column]!)} holds no number above zero. Give a column of weights.`);
  }
  return weights;
}
