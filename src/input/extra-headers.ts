import type { Messages, Table } from "./table.js";

/** Cells that Qualtrics and SurveyMonkey write only in their second and third header rows. */
const HEADER_CELL = /^\{["']ImportId["']|^Open-Ended Response$|^Response ?ID$/;

/** Further header rows are read as responses, which must not happen in silence. */
export function warnOfExtraHeaders(table: Table, messages: Messages): void {
  const last = table.rows.slice(0, 2).findLast(({ cells }) => cells.some((value) => HEADER_CELL.test(value)));
  if (!last) return;
  messages.warnings.push(
    `The header seems to go on to row ${last.row}, as in a Qualtrics or SurveyMonkey export, but only its first row ` +
      "is read as one. Keep a single header row, or the others count as responses.",
  );
}
