// Finds the header under whatever people write above it: a title, a date of export, empty rows.
import { isKnownName, isTextName, readsAsQuestion } from "./headers.js";
import { isBlank } from "./table.js";

/** Whether the user asked for a column of this name, which proves that its row is the header. */
export type IsWanted = (name: string) => boolean;

const MAX_TITLE_ROWS = 20;

const filled = (record: readonly string[]): string[] => record.filter((value) => !isBlank(value));

/** People put a space after a comma, and programs don't. */
export const hasProseSpacing = (names: readonly string[]): boolean =>
  names.slice(1).every((name) => name.startsWith(" "));

/** A number, a date or a time. */
export const isFigure = (value: string): boolean => /^[-+]?\d[\d\s.,:/TZ+-]*$/.test(value.trim());

/** The index of the header among the records, or -1 if all are empty. */
export function findHeader(records: readonly string[][], isWanted: IsWanted): number {
  const first = records.findIndex((record) => !record.every(isBlank));
  if (first < 0 || records[first]!.some(isWanted)) return first;
  const top = records.slice(first, first + 100);
  const widest = Math.max(...top.map((record) => filled(record).length));
  const isNamed = (name: string) => isKnownName(name) || isWanted(name);

  const at = top.findIndex((record) => !isTitle(record, widest));
  if (at === 0) return first + headerAfterGap(top);
  if (at < 0 || at > MAX_TITLE_ROWS) return first;
  const names = filled(top[at]!);
  const known = names.filter(isNamed).length;
  if (known >= 2 || names.some(isWanted)) return first + at;
  const opening = filled(top[0]!);
  if (opening.some(isKnownName)) return first;
  if (known === 1) return first + at;

  const below = top.slice(at + 1).filter((record) => !record.every(isBlank));
  const fits = below.filter((record) => record.length > 1 && record.length <= top[at]!.length).length;
  return below.length > 0 && fits >= 0.9 * below.length && names.every(isLabel) ? first + at : first;
}

/** A sentence is no label, though "No." is. */
const isLabel = (name: string): boolean =>
  !isFigure(name) && (readsAsQuestion(name) || !/[.!。]$/.test(name.trim()) || /^\p{L}{1,4}\.$/u.test(name.trim()));

/** A title of several cells shows by the empty row after it, and then a row of labels over a column of figures. */
function headerAfterGap(top: readonly string[][]): number {
  const gap = top.findIndex((record) => record.every(isBlank));
  const at = top.findIndex((record, index) => index > gap && !record.every(isBlank));
  if (gap < 0 || gap > 3 || at < 0 || top[0]!.filter(isKnownName).length > 0) return 0;
  const [names, below] = [top[at]!, top.slice(at + 1).filter((record) => !record.every(isBlank))];
  const headsFigures = (name: string, column: number) =>
    !isBlank(name) && below.every((record) => isFigure(record[column] ?? ""));
  return below.length > 1 && filled(names).every(isLabel) && names.some(headsFigures) ? at : 0;
}

/** One cell, a sentence that its commas cut up, or a label and its value. */
function isTitle(record: readonly string[], widest: number): boolean {
  const cells = filled(record);
  if (hasProseSpacing(cells)) return true;
  return cells.length === 2 && (/:\s*$/.test(cells[0]!) || (widest > 2 && isFigure(cells[1]!)));
}

/** In a single column a title looks like any answer, so an empty row must set it apart from a plain header. */
export function findLoneHeader(values: readonly string[], isWanted: IsWanted): number {
  const first = values.findIndex((value) => !isBlank(value));
  const top = values.slice(0, first + MAX_TITLE_ROWS);
  const wanted = top.findIndex((value) => !isBlank(value) && isWanted(value));
  if (wanted >= 0) return wanted;
  const isHeader = (value: string) => isTextName(value) || /[?？؟]\s*$/.test(value);
  if (first < 0 || isHeader(values[first]!)) return first;
  const next = top.findIndex((value, at) => at > first && !isBlank(value) && isBlank(top[at - 1]!));
  return next > 0 && next <= first + 4 && isTextName(top[next]!) ? next : first;
}
