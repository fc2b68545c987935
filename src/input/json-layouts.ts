// Finds the records in a JSON document. pandas alone writes a table in six ways.
import { KpaError } from "../core/errors.js";
import type { Messages } from "./table.js";

type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isScalar = (value: unknown): boolean => typeof value !== "object" || value === null;
const isNumbered = (keys: readonly string[]): boolean => keys.length > 0 && keys.every((key) => /^\d+$/.test(key));

/** Anything that is no known layout is a single record. */
export function findRecords(value: unknown, messages: Messages): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value) || value.format === "kpa-result" || typeof value.text === "string") return [value];
  const { columns, data } = value;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((cells) => Object.fromEntries(columns.map((name, at) => [String(name), cells[at] ?? null])));
  }
  const members = Object.values(value);
  const lists = members.filter((member) => Array.isArray(member));
  if (lists.length === 1) return lists[0]!;
  if (lists.length > 1) {
    const areColumns =
      lists.length === members.length &&
      lists.every((list) => list.length === lists[0]!.length && list.every(isScalar));
    if (areColumns) return transpose(value).map(([, record]) => record);
    throw new KpaError("This JSON object holds several lists. Give one array of strings or objects.");
  }
  if (isNumbered(Object.keys(value))) return members;
  return members.length > 0 && members.every(isObject) ? fromNested(value, members, messages) : [value];
}

/** `{column: {row: cell}}` or `{row: {column: cell}}`. Unless rows are numbered, they are taken to be the more numerous. */
function fromNested(value: Fields, members: readonly Fields[], messages: Messages): unknown[] {
  const inner = Object.keys(members[0]!);
  if (isNumbered(inner)) return transpose(value).map(([, record]) => record);
  if (members.length < 2 || !inner.some((key) => Object.hasOwn(members[1]!, key))) return [value];
  const byColumn = inner.length > members.length;
  messages.notes.push(`The JSON object's keys are read as ${byColumn ? "columns" : "the ids of rows"}.`);
  return (byColumn ? transpose(value) : (Object.entries(value) as [string, Fields][])).map(([id, record]) => ({
    id,
    ...record,
  }));
}

function transpose(columns: Fields): [key: string, record: Fields][] {
  const rows = new Map<string, [string, unknown][]>();
  for (const [name, cells] of Object.entries(columns)) {
    for (const [key, cell] of Object.entries(cells as object))
      (rows.get(key) ?? rows.set(key, []).get(key)!).push([name, cell]);
  }
  return [...rows].map(([key, cells]) => [key, Object.fromEntries(cells)]);
}
