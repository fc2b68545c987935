import { KpaError } from "../core/errors.js";
import { cell, filledValues, type Row, type Table } from "./table.js";
import { quote } from "./wording.js";

const THOUSANDS = /^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;

export interface Weights {
  /** Undefined where the row has no valid weight. */
  of(row: Row): number | undefined;
  /** Called after the last row. */
  check(): void;
}

/** In a workbook, a weight is the number that is stored, however few digits are shown. */
export function readWeights(table: Table, column: number): Weights {
  // "1,250" could be either, so the column decides: a comma marks decimals if it ever can't be marking thousands.
  const decimalComma = filledValues(table, column).some((text) => /^\d+,\d+$/.test(text) && !THOUSANDS.test(text));
  let anyPositive = false;
  return {
    of(row) {
      const stored = row.stored?.[column]?.value;
      const text = cell(row, column).normalize("NFKC").trim();
      const plain = decimalComma ? text.replace(",", ".") : THOUSANDS.test(text) ? text.replaceAll(",", "") : text;
      const written = /^\+?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,2})?$/i.test(plain) ? Number(plain) : -1;
      const weight = typeof stored === "number" ? stored : written;
      anyPositive ||= weight > 0;
      return weight >= 0 ? weight : undefined;
    },
    check() {
      if (anyPositive) return;
      throw new KpaError(
        `Column ${quote(table.columns[column]!)} holds no number above zero. Give a column of weights.`,
      );
    },
  };
}
