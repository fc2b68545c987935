import { distance } from "fastest-levenshtein";
import { KpaError } from "../errors.js";
import { headerWords } from "./headers.js";
import type { Table } from "./table.js";
import { listSome, quote } from "./wording.js";

const fold = (name: string): string => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

export const sameName = (a: string, b: string): boolean => fold(a) === fold(b);

export function listColumns(table: Table): string {
  const names = table.columns.map((name) => quote(name));
  return listSome(names, 40);
}

/** The column that the user named, whatever its case and spacing. An exact match comes first. */
export function findColumn(table: Table, name: string): number {
  const exact = table.columns.indexOf(name);
  const index = exact >= 0 ? exact : table.columns.findIndex((column) => sameName(column, name));
  if (index >= 0) return index;
  if (!table.named) throw new KpaError(`There is no column ${quote(name)}: the input is a plain list with no header.`);
  const nearest = nearestName(table.columns, name);
  const hint = nearest === undefined ? "" : ` Did you mean ${quote(nearest, 200)}?`;
  throw new KpaError(`There is no column ${quote(name)}.${hint} The columns are ${listColumns(table)}.`);
}

/** The first of these names that a column has, with "_", "-" and spaces taken as the same. */
export function conventionalColumn(table: Table, ...names: string[]): number | undefined {
  const words = table.columns.map(headerWords);
  return names.map((name) => words.indexOf(name)).find((index) => index >= 0);
}

/** A typing slip, or a part of a long question. */
function nearestName(columns: readonly string[], name: string): string | undefined {
  const typed = fold(name);
  const ranked = columns
    .map((column) => {
      const folded = fold(column);
      const slip = distance(typed, folded) / Math.max(typed.length, folded.length);
      return { column, gap: folded.includes(typed) ? slip / 2 : slip };
    })
    .sort((a, b) => a.gap - b.gap);
  return ranked[0] && ranked[0].gap <= 0.5 ? ranked[0].column : undefined;
}
