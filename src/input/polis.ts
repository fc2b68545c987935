import { conventionalColumn } from "./columns.js";
import { cell, type Messages, type Row, type Table } from "./table.js";

/** The statements that a Polis conversation's moderators rejected. Empty for any other table. */
export function rejectedRows(table: Table, messages: Messages): Set<Row> {
  const moderated = conventionalColumn(table, "moderated");
  if (moderated === undefined || conventionalColumn(table, "comment body", "comment id") === undefined)
    return new Set();
  const rejected = new Set(table.rows.filter((row) => cell(row, moderated).trim() === "-1"));
  if (rejected.size > 0) {
    const statements = rejected.size === 1 ? "1 statement" : `${rejected.size} statements`;
    messages.notes.push(`Skipping ${statements} that moderators rejected (--keep-moderated counts them).`);
  }
  return rejected;
}
