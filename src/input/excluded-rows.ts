// Rows that are marked as no response, by the survey tool that exported them or by whoever added up the columns.
import { formatCount } from "../core/printable.js";
import { conventionalColumn } from "./columns.js";
import { cell, isBlank, type Messages, type Row, type Table } from "./table.js";
import { isFigure } from "./title-rows.js";

export interface Exclusion {
  reason: string;
  applies(row: Row): boolean;
  note(rows: number): string;
}

const counted = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** "Total", and then only figures. */
export function isTotalsRow({ cells }: Row): boolean {
  const label = cells.findIndex((value) => !isBlank(value));
  if (!/^(?:(?:grand )?totals?|sum):?$/i.test(cells[label]?.trim() ?? "")) return false;
  const rest = cells.slice(label + 1).filter((value) => !isBlank(value));
  return rest.length > 0 && rest.every((value) => isFigure(value.replace("%", "")));
}

export function findExclusion(
  table: Table,
  keepModerated: boolean | undefined,
  messages: Messages,
): Exclusion | undefined {
  const polis = polisRejections(table);
  if (polis) return keepModerated ? undefined : polis;
  const previews = qualtricsPreviews(table);
  if (!previews || !table.rows.every((row) => row.cells.every(isBlank) || previews.applies(row))) return previews;
  messages.notes.push(
    "Qualtrics marks every row as a preview or a test, so this is taken for a trial and all are counted.",
  );
  return undefined;
}

function polisRejections(table: Table): Exclusion | undefined {
  const moderated = conventionalColumn(table, "moderated");
  if (moderated === undefined || conventionalColumn(table, "comment body", "comment id") === undefined)
    return undefined;
  return {
    reason: "rejected by moderators",
    applies: (row) => cell(row, moderated).trim() === "-1",
    note: (rows) => `Skipping ${counted(rows, "statement")} that moderators rejected (--keep-moderated counts them).`,
  };
}

/** Qualtrics writes a response's type as a label or a number: 1 is a preview, 2 a test, 9 and 17 other previews. */
function qualtricsPreviews(table: Table): Exclusion | undefined {
  const status = conventionalColumn(table, "status", "response type");
  const channel = conventionalColumn(table, "distribution channel");
  const isQualtrics =
    status !== undefined &&
    table.kinds?.[status] === "metadata" &&
    conventionalColumn(table, "response id") !== undefined;
  const value = (row: Row, column: number | undefined) => (column === undefined ? "" : cell(row, column).trim());
  if (status === undefined && channel === undefined) return undefined;
  return {
    reason: "survey preview or test",
    applies: (row) =>
      /^(?:preview|test)$/i.test(value(row, channel)) ||
      /^(?:offline )?survey (?:preview|test)/i.test(value(row, status)) ||
      (isQualtrics && /^(?:1|2|9|17)(?:\.0)?$/.test(value(row, status))),
    note: (rows) => `Skipping ${counted(rows, "row")} that Qualtrics marks as a preview or a test.`,
  };
}
