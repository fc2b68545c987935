import type { Stance } from "../core/result.js";
import { filledValues, type Messages, type Table } from "./table.js";
import { listSome, quote } from "./wording.js";

const PRO = /^(?:\+?1(?:\.0+)?|pro|for|yes|(?:strongly |somewhat )?(?:agree|support))$/;
const CON = /^(?:[-−]1(?:\.0+)?|con|against|no|(?:strongly |somewhat )?(?:disagree|oppose))$/;

/** Null for a blank and for any value that takes no side. */
export function parseStance(value: string): Stance | null {
  const word = value.normalize("NFKC").trim().toLowerCase().replace(/[.!]$/, "");
  if (PRO.test(word)) return "pro";
  return CON.test(word) ? "con" : null;
}

export function warnOfUnknownStances(
  table: Table,
  column: number,
  messages: Messages,
  found = filledValues(table, column),
): void {
  const unknown = found.filter((value) => parseStance(value) === null);
  if (unknown.length === 0) return;
  const values = listSome([...new Set(unknown)].sort().map((value) => quote(value)));
  const rows = unknown.length === 1 ? "1 row is" : `${unknown.length} rows are`;
  messages.warnings.push(
    `${rows} kept without a stance, since column ${quote(table.columns[column]!)} says ${values}. ` +
      "Known values are 1/-1, pro/con, agree/disagree, yes/no and for/against.",
  );
}
