// Turns each row of a table into a response for each of its text columns, without holding on to the rows.
import { KpaError } from "../core/errors.js";
import type { ResponseInput } from "../core/inputs.js";
import { FILTERED_OUT } from "../core/result.js";
import { lastHeading } from "./columns.js";
import { findExclusion, isTotalsRow } from "./excluded-rows.js";
import { isTextName, readsAsQuestion } from "./headers.js";
import { assignRoles, type ColumnOptions, type Roles } from "./roles.js";
import { parseStance, warnOfUnknownStances } from "./stance.js";
import { cell, isBlank, type Messages, type OpenTable, type Row, type Table } from "./table.js";
import { watchEmptyColumns } from "./text-columns.js";
import { readWeights } from "./weights.js";
import { rowFilter } from "./where.js";
import { quote } from "./wording.js";

export interface RowOptions extends ColumnOptions {
  /** Count Polis statements that moderators rejected. Default: false. */
  keepModerated?: boolean;
}

/** What a spreadsheet shows for a formula that failed. It stays when the sheet is saved as CSV. */
const CELL_ERROR = /^(?:#(?:NAME\?|N\/A|(?:REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:5\d\d)$/;

/** Messages that depend on every row come once the last has been taken. */
export function responsesByRow(
  { table, rest }: OpenTable,
  options: RowOptions,
  messages: Messages,
): { roles: Roles; rows: Iterable<ResponseInput[]> } {
  if (table.rows.length === 0 || table.columns.length === 0) throw new KpaError("There are no rows of responses.");
  const roles = assignRoles(table, options, messages);
  const used = [...roles.text, roles.id, roles.topic, roles.stance, roles.weight, ...roles.keep.values()];
  const unsaved = used.find((column) => column !== undefined && table.kinds?.[column] === "formula");
  if (unsaved !== undefined) {
    throw new KpaError(
      `The formulas in column ${quote(table.columns[unsaved]!)} have no saved values. Open the workbook in a spreadsheet program and save it again.`,
    );
  }
  const later = options.textColumns?.length ? rest : watchEmptyColumns(table, rest, messages);
  return { roles, rows: convert(table, later, roles, options, messages) };
}

function* convert(
  table: Table,
  rest: Iterable<Row>,
  roles: Roles,
  options: RowOptions,
  messages: Messages,
): Generator<ResponseInput[]> {
  const exclusion = findExclusion(table, options.keepModerated, messages);
  const filter = rowFilter(table, options.where ?? []);
  const weights = roles.weight === undefined ? undefined : readWeights(table, roles.weight);
  const subjectOf = rowSubjects(table, roles, options.topic);
  const hasSubject = roles.topic !== undefined || options.topic !== undefined;
  const questions = roles.text.map((column) => {
    const header = table.columns[column]!;
    return roles.text.length > 1 || (!hasSubject && isWording(table, column)) ? header : "";
  });
  const kept = [...roles.keep];
  const unknownStances: string[] = [];
  let excluded = 0;
  for (const rows of [table.rows, rest]) {
    for (const row of rows) {
      const [subject, weight] = [subjectOf(row), weights?.of(row)];
      const id = roles.id === undefined ? "" : cell(row, roles.id).trim();
      const side = roles.stance === undefined ? undefined : cell(row, roles.stance).trim();
      const stance = side === undefined ? undefined : parseStance(side);
      if (side && stance === null) unknownStances.push(side);
      const reason = exclusion?.applies(row) ? exclusion.reason : undefined;
      if (reason) excluded++;
      const rowSkip = isTotalsRow(row) ? "row of totals" : filter.passes(row) ? reason : FILTERED_OUT;
      yield roles.text.map((column, at) => {
        const question = questions[at]!;
        const topic = (subject && question ? `${subject}: ${question}` : subject || question) || null;
        const response: ResponseInput = { text: cell(row, column), row: row.row, topic };
        if (id !== "") response.id = id;
        if (stance !== undefined) response.stance = stance;
        if (kept.length > 0) response.fields = Object.fromEntries(kept.map(([name, from]) => [name, cell(row, from)]));
        const skip = rowSkip ?? cellSkip(row, column);
        if (skip) response.skip = skip;
        if (weight !== undefined) response.weight = weight;
        return response;
      });
    }
  }
  filter.check();
  weights?.check();
  if (roles.stance !== undefined) warnOfUnknownStances(table, roles.stance, messages, unknownStances);
  if (exclusion && excluded > 0) messages.notes.push(exclusion.note(excluded));
}

/** A merged cell's group or topic holds for all its rows, but a merged answer was given once. */
function cellSkip(row: Row, column: number): string | undefined {
  if (row.merged?.includes(column)) return "merged with the cell above";
  return CELL_ERROR.test(cell(row, column)) ? "spreadsheet error" : undefined;
}

/** A survey tool's header is what was asked, question mark or not. Google Forms starts with "Timestamp". */
function isWording(table: Table, column: number): boolean {
  const header = table.columns[column]!;
  const isExport = table.codes !== undefined || table.columns[0] === "Timestamp";
  return readsAsQuestion(header) || (isExport && header.includes(" ") && !isTextName(lastHeading(table, column)));
}

/** Each row's topic, asked for in order. An empty row goes with its neighbour, or it would make a topic of its own. */
function rowSubjects(table: Table, { topic: column }: Roles, given = ""): (row: Row) => string {
  if (column === undefined) return () => given;
  const isFilled = (row: Row) => !row.cells.every(isBlank);
  let source = table.rows.find(isFilled);
  return (row) => {
    if (isFilled(row)) source = row;
    return source ? cell(source, column).trim() : "";
  };
}
