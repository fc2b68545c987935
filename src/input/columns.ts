import { distance } from "fastest-levenshtein";
import { KpaError } from "../core/errors.js";
import { headerWords } from "./headers.js";
import type { Table } from "./table.js";
import { listSome, quote } from "./wording.js";

export const foldName = (name: string): string => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

export const sameName = (a: string, b: string): boolean => foldName(a) === foldName(b);

export function listColumns(table: Table): string {
  const names = table.columns.map((name, index) => {
    const code = table.codes?.[index];
    return code && /^Q\S*$/.test(code) && code !== name ? `${quote(name)} (${code})` : quote(name);
  });
  return listSome(names, 40);
}

/** The column that the user named by wording or code, whatever its case and spacing. An exact match comes first. */
export function findColumn(table: Table, name: string): number {
  const lists = [table.columns, table.codes ?? []];
  const index = [
    ...lists.map((names) => names.indexOf(name)),
    ...lists.map((names) => names.findIndex((column) => sameName(column, name))),
  ].find((found) => found >= 0);
  if (index !== undefined) return index;
  if (!table.named) throw new KpaError(`There is no column ${quote(name)}: the input is a plain list with no header.`);
  const nearest = nearestName(lists.flat().filter(Boolean), name);
  const hint = nearest === undefined ? "" : ` Did you mean ${quote(nearest, 200)}?`;
  throw new KpaError(`There is no column ${quote(name)}.${hint} The columns are ${listColumns(table)}.`);
}

/** The first of these names that a column has, with "_", "-" and spaces taken as the same. */
export function conventionalColumn(table: Table, ...names: string[]): number | undefined {
  const lists = [table.columns, table.codes ?? []].map((list) => list.map(headerWords));
  return names.flatMap((name) => lists.map((words) => words.indexOf(name))).find((index) => index >= 0);
}

/** A column's name without the heading that spans it and its neighbours: "Buses" for "Transport - Buses". */
export function lastHeading(table: Table, column: number): string {
  const [name, code] = [table.columns[column]!, table.codes?.[column]];
  return code && name.endsWith(` - ${code}`) ? code : name;
}

/** A typing slip, or a part of a long question. */
function nearestName(columns: readonly string[], name: string): string | undefined {
  const typed = foldName(name);
  const ranked = columns
    .map((column) => {
      const folded = foldName(column);
      const slip = distance(typed, folded) / Math.max(typed.length, folded.length);
      return { column, gap: folded.includes(typed) ? slip / 2 : slip };
    })
    .sort((a, b) => a.gap - b.gap);
  return ranked[0] && ranked[0].gap <= 0.5 ? ranked[0].column : undefined;
}
