// Chooses a workbook's sheet: the one asked for, or else the visible one that has the columns named and the most text.
import { groupBy, sum } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import { sameName } from "./columns.js";
import { type GridOptions, tableFromRecords } from "./grid.js";
import { headerWords } from "./headers.js";
import { cell, filledValues, type Messages, type Table } from "./table.js";
import { guessTextColumns } from "./text-columns.js";
import { listSome, quote } from "./wording.js";
import type { SheetCells } from "./workbook/cells.js";
import { openWorkbook } from "./workbook/index.js";

export interface Sheet {
  name: string;
  hidden: boolean;
}

interface Reading extends Messages {
  index: number;
  table: Table;
}

export function readSheet(
  bytes: Uint8Array,
  given: string | number | undefined,
  options: GridOptions,
  messages: Messages,
): { table: Table; sheets: Sheet[]; sheet: string } {
  const workbook = openWorkbook(bytes);
  const sheets = workbook.sheets.map(({ name, hidden }) => ({ name, hidden }));
  const read = (index: number): Reading => {
    const own: Messages = { notes: [], warnings: [] };
    return { index, table: sheetTable(workbook.cells(index), options, own), ...own };
  };
  const visible = [...sheets.keys()].filter((index) => !sheets[index]!.hidden);
  const { index, table, notes, warnings } =
    given === undefined
      ? bestReading(visible.length > 0 ? visible : [...sheets.keys()], read, options, sheets, messages)
      : read(findSheet(sheets, given));

  const { name } = sheets[index]!;
  const others = sheets.filter((_, at) => at !== index);
  const choice = given === undefined && others.length > 0 ? `, not ${listSheets(others)} (--sheet chooses)` : "";
  messages.notes.push(`Reading sheet ${quote(name)}${choice}.`, ...notes);
  messages.warnings.push(...warnings);
  return { table, sheets, sheet: name };
}

function sheetTable({ texts, stored, merged, unsaved }: SheetCells, options: GridOptions, messages: Messages): Table {
  const { table } = tableFromRecords(texts, options, messages);
  // A single column becomes the table's first, wherever it is in the sheet.
  const inTable = (columns: number[] = []) => (table.columns.length === 1 ? columns.map(() => 0) : columns);
  for (const row of table.rows) {
    if (stored[row.row - 1])
      row.stored = table.columns.length === 1 ? stored[row.row - 1]!.filter(Boolean) : stored[row.row - 1];
    if (merged[row.row - 1]) row.merged = inTable(merged[row.row - 1]);
  }
  const formulas = table.rows.flatMap(({ row }) => inTable(unsaved[row - 1]).map((column) => ({ row, column })));
  for (const [column, found] of groupBy(formulas, ({ column }) => column)) {
    // A few among the answers are what people typed.
    if (found.length > filledValues(table, column).length / 2) {
      table.kinds = table.columns.map((_, at) => (at === column ? "formula" : table.kinds?.[at]));
    }
    messages.warnings.push(
      `The formulas in column ${quote(table.columns[column]!)} have no saved values: rows ${listSome(found.map(({ row }) => row))}. ` +
        "To compute them, open the workbook in a spreadsheet program and save it again.",
    );
  }
  return table;
}

const listSheets = (sheets: readonly Sheet[]): string =>
  listSome(
    sheets.map(({ name, hidden }) => quote(name) + (hidden ? " (hidden)" : "")),
    20,
  );

/** A name comes before a number, since sheets are often named after years. */
function findSheet(sheets: readonly Sheet[], given: string | number): number {
  const named = typeof given === "string" ? sheets.findIndex(({ name }) => sameName(name, given)) : -1;
  const index = named >= 0 ? named : /^\d+$/.test(String(given)) ? Number(given) - 1 : -1;
  if (sheets[index]) return index;
  throw new KpaError(`There is no sheet ${quote(String(given))}. The sheets are ${listSheets(sheets)}.`);
}

function bestReading(
  indexes: number[],
  read: (index: number) => Reading,
  { isWanted }: GridOptions,
  sheets: readonly Sheet[],
  messages: Messages,
): Reading {
  if (indexes.length === 1) return read(indexes[0]!);
  let best: { reading: Reading; wanted: number; text: number } | undefined;
  const failures: { index: number; error: KpaError }[] = [];
  for (const index of indexes) {
    try {
      const reading = read(index);
      const { columns, codes = [], rows } = reading.table;
      const wanted = columns.filter((name, at) => [name, headerWords(name), codes[at] ?? name].some(isWanted)).length;
      const lengths = guessTextColumns(reading.table).map((column) => sum(rows.map((row) => cell(row, column).length)));
      const text = sum(lengths) + Math.min(rows.length, 1);
      if (!best || (wanted - best.wanted || text - best.text) > 0) best = { reading, wanted, text };
    } catch (error) {
      if (!(error instanceof KpaError)) throw error;
      failures.push({ index, error });
    }
  }
  // The sheet that could not be read may be the very one that was meant.
  const [failure] = failures;
  if (failure && (!best || !failure.error.message.includes("--header-row"))) {
    throw new KpaError(`Sheet ${quote(sheets[failure.index]!.name)}: ${failure.error.message}`, {
      cause: failure.error,
    });
  }
  if (!best) throw new KpaError("The workbook has no sheets.");
  for (const { index, error } of failures) messages.notes.push(`Sheet ${quote(sheets[index]!.name)}: ${error.message}`);
  return best.reading;
}
