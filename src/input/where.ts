import { groupBy } from "../core/collections.js";
import { KpaError, UsageError } from "../core/errors.js";
import { findColumn } from "./columns.js";
import { cell, type Row, type Table } from "./table.js";
import { listSome, quote } from "./wording.js";

const plain = (value: string): string => value.normalize().trim().toLowerCase();

/** A row passes if, in each column that is named, it has one of the values given. Case makes no difference. */
export function rowFilter(table: Table, conditions: readonly string[]): (row: Row) => boolean {
  const parsed = conditions.map((condition) => {
    // A header may itself hold "=".
    const header = table.columns.find((name) => name.includes("=") && plain(condition).startsWith(`${plain(name)}=`));
    const at = header?.length ?? condition.indexOf("=");
    if (at < 1) throw new UsageError(`The condition ${quote(condition)} must have the form NAME=VALUE.`);
    const [column, value] = [findColumn(table, condition.slice(0, at)), plain(condition.slice(at + 1))];
    if (!table.rows.some((row) => plain(cell(row, column)) === value)) {
      const values = [...new Set(table.rows.map((row) => cell(row, column).trim()))].sort().map((seen) => quote(seen));
      throw new KpaError(`No row has ${quote(condition)}. Use one of that column's values: ${listSome(values)}.`);
    }
    return { column, value };
  });
  const columns = [...groupBy(parsed, ({ column }) => column)];
  return (row) => columns.every(([column, wanted]) => wanted.some(({ value }) => value === plain(cell(row, column))));
}
