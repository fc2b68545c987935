import { groupBy } from "../core/collections.js";
import { KpaError, UsageError } from "../core/errors.js";
import { findColumn } from "./columns.js";
import { cell, type Row, type Table } from "./table.js";
import { listSome, quote } from "./wording.js";

const plain = (value: string): string => value.normalize().trim().toLowerCase();

export interface RowFilter {
  passes(row: Row): boolean;
  /** Called after the last row. A value that no row has is a typing slip. */
  check(): void;
}

/** A row passes if, in each column that is named, it has one of the values given. Case makes no difference. */
export function rowFilter(table: Table, conditions: readonly string[]): RowFilter {
  const parsed = conditions.map((condition) => {
    // A header may itself hold "=".
    const header = table.columns.find((name) => name.includes("=") && plain(condition).startsWith(`${plain(name)}=`));
    const at = header?.length ?? condition.indexOf("=");
    if (at < 1) throw new UsageError(`The condition ${quote(condition)} must have the form NAME=VALUE.`);
    return { condition, column: findColumn(table, condition.slice(0, at)), value: plain(condition.slice(at + 1)) };
  });
  const columns = [...groupBy(parsed, ({ column }) => column).values()];
  const unseen = new Set(parsed);
  return {
    passes(row) {
      const met = parsed.filter(({ column, value }) => value === plain(cell(row, column)));
      for (const condition of met) unseen.delete(condition);
      return columns.every((wanted) => wanted.some((condition) => met.includes(condition)));
    },
    check() {
      const [missing] = unseen;
      if (!missing) return;
      const values = [...new Set(table.rows.map((row) => cell(row, missing.column).trim()))]
        .sort()
        .map((seen) => quote(seen));
      throw new KpaError(
        `No row has ${quote(missing.condition)}. Use one of that column's values: ${listSome(values)}.`,
      );
    },
  };
}
