import { KpaError } from "../core/errors.js";
import { findRecords, isObject } from "./json-layouts.js";
import { checkCell, checkColumns, checkNesting, LIMITS } from "./limits.js";
import { isBlank, type Messages, nameColumns, type Row, type Table, unnamedTable } from "./table.js";
import { listSome } from "./wording.js";

/** A value of a JSON array, or a line of JSON Lines. */
export interface JsonItem {
  row: number;
  value: unknown;
}

const REMEDY = "Look for a comment, a code fence, a comma too many, or a file that was cut short.";

export { isObject };

/** Stricter than "starts with a bracket", which "[deleted]" in plain text also does. */
export const looksLikeJson = (text: string): boolean =>
  /^\s*(?:\{\s*["}]|\[\s*(?:["{[]|\]\s*$|(?:null|NaN)\b))/.test(text);

/** Reads a JSON document or JSON Lines, whichever the text is; file names often confuse the two. */
export function parseJsonItems(text: string, messages: Messages): { items: JsonItem[]; format: "json" | "jsonl" } {
  const whole = tryParse(text);
  if ("value" in whole)
    return {
      items: findRecords(whole.value, messages).map((value, index) => ({ row: index + 1, value })),
      format: "json",
    };

  const items: JsonItem[] = [];
  for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
    if (isBlank(line)) continue;
    const parsed = tryParse(line);
    if ("value" in parsed) items.push({ row: index + 1, value: parsed.value });
    else if (items.length === 0) throw new KpaError(`This is not valid JSON: ${whole.problem}. ${REMEDY}`);
    else throw new KpaError(`Line ${index + 1} is not valid JSON: ${parsed.problem}. ${REMEDY}`);
  }
  return { items, format: "jsonl" };
}

/** Python writes a missing value as NaN, which JSON lacks. Strings are matched too, so that they are passed over. */
const STRING_OR_NAN = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|NaN|-?Infinity/g;
const nullForNaN = (found: string): string => (found.startsWith('"') ? found : "null");

function tryParse(text: string): { value: unknown } | { problem: string } {
  try {
    return { value: JSON.parse(/NaN|Infinity/.test(text) ? text.replace(STRING_OR_NAN, nullForNaN) : text) };
  } catch (error) {
    return { problem: (error as SyntaxError).message.replace(/\s+/g, " ") };
  }
}

/** The items as records, if each is an array of plain values. */
export function gridFromJson(items: readonly JsonItem[]): string[][] | undefined {
  const isFlat = (value: unknown) =>
    Array.isArray(value) && value.every((cell) => cell === null || typeof cell !== "object");
  if (items.length === 0 || !items.every(({ value }) => isFlat(value))) return undefined;
  return items.map(({ value }) => (value as unknown[]).map((cell) => String(cell ?? "")));
}

/** Keys become columns, nested ones as "user.city". A bare string stands for `{ text }`. */
export function tableFromJson(items: readonly JsonItem[], messages: Messages): Table {
  const columns = new Map<string, number>();
  const rounded = new Set<number>();
  const rows = items.map(({ row, value }): Row => {
    if (Array.isArray(value)) throw new KpaError(`Item ${row} is an array. Give an array of strings or of objects.`);
    const cells: string[] = [];
    for (const [key, leaf] of leaves(isObject(value) ? value : { text: value }, "", 0)) {
      if (leaf === null && !isObject(value)) continue;
      if (!columns.has(key)) checkColumns(columns.set(key, columns.size).size);
      if (Number.isInteger(leaf) && !Number.isSafeInteger(leaf)) rounded.add(row);
      const column = columns.get(key)!;
      const text = leaf === null ? "" : String(leaf);
      const joined = cells[column] ? `${cells[column]}\n${text}` : text;
      if (joined.length > LIMITS.cellCharacters) checkCell(joined.length, `row ${row}`);
      cells[column] = joined;
    }
    return { row, cells };
  });
  // Gaps are filled only now: with new keys in every record, they are most of the table.
  for (const row of rows) row.cells = Array.from(row.cells, (text) => text ?? "");
  if (rounded.size > 0) {
    messages.warnings.push(`Very long numbers lost digits in rows ${listSome([...rounded])}. Write ids as strings.`);
  }
  if (!items.some(({ value }) => isObject(value))) return unnamedTable(rows);
  return { columns: nameColumns([...columns.keys()]), named: true, rows };
}

/** The members of an array share its key, and end up as the lines of one cell. */
function* leaves(value: unknown, path: string, depth: number): Generator<[string, unknown]> {
  checkNesting(depth);
  if (Array.isArray(value)) {
    for (const member of value) yield* leaves(member, path, depth + 1);
  } else if (isObject(value)) {
    for (const [key, member] of Object.entries(value)) yield* leaves(member, path ? `${path}.${key}` : key, depth + 1);
  } else {
    yield [path, value];
  }
}
