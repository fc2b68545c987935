import { UsageError } from "../core/errors.js";
import { isLanguageField } from "../core/inputs.js";
import { conventionalColumn, findColumn, sameName } from "./columns.js";
import { isIdName, isTextName } from "./headers.js";
import { parseStance } from "./stance.js";
import { filledValues, type Messages, type Table } from "./table.js";
import { findTextColumns } from "./text-columns.js";
import { quote } from "./wording.js";

/** Columns are named as in the header; case and stray spaces don't matter. */
export interface ColumnOptions {
  /** The columns to analyse, each as its own topic. Default: every column of free text. */
  textColumns?: readonly string[];
  /** Default: a column such as `id` or `ResponseId`, or else the row number. */
  idColumn?: string;
  /** Default: a column named `stance`, if most of its values take a side. */
  stanceColumn?: string;
  /** Default: a column named `topic`, if its values repeat. */
  topicColumn?: string;
  /** The question or motion for the whole file, in place of a topic column. */
  topic?: string;
  /** Columns to carry into the result's `fields`. Default: none. */
  keepColumns?: readonly string[];
  /** As `keepColumns`, for the `by` option. The file need not have "language", which is then detected. */
  groupColumns?: readonly string[];
  /** A column of survey weights. */
  weightColumn?: string;
  /** Conditions of the form "NAME=VALUE". Other rows are skipped. Several for one column accept any of their values. */
  where?: readonly string[];
  /** Whether to look for id, topic and stance columns unasked. Default: true. */
  autoColumns?: boolean;
}

/** Indexes into the table's columns. */
export interface Roles {
  text: number[];
  id: number | undefined;
  topic: number | undefined;
  stance: number | undefined;
  /** By the name that each takes in `fields`. */
  keep: Map<string, number>;
  weight: number | undefined;
}

/** Settles what each column is for: the user's word first, then what the table shows. Every guess leaves a note. */
export function assignRoles(table: Table, options: ColumnOptions, messages: Messages): Roles {
  if (options.topic !== undefined && options.topicColumn !== undefined) {
    throw new UsageError("Give a topic or a topic column, not both.");
  }
  const findAll = (names: readonly string[] = []) => [...new Set(names.map((name) => findColumn(table, name)))];
  const named = findAll(options.textColumns);
  const guesses: string[] = [];
  const settle = (role: string, name: string | undefined, guess: (table: Table) => number | undefined) => {
    if (name !== undefined) return findColumn(table, name);
    const index = options.autoColumns === false || table.columns.length === 1 ? undefined : guess(table);
    if (index === undefined || named.includes(index)) return undefined;
    guesses.push(`${role} from ${quote(table.columns[index]!)}`);
    return index;
  };
  const id = settle("ids", options.idColumn, guessId);
  const topic = options.topic === undefined ? settle("topics", options.topicColumn, guessTopic) : undefined;
  const stance = settle("stances", options.stanceColumn, guessStance);
  const groups = options.groupColumns?.filter((name) => !isDetected(table, name)) ?? [];
  const keep = new Map([...groups, ...(options.keepColumns ?? [])].map((name) => keptColumn(table, name)));

  const weight = options.weightColumn === undefined ? undefined : findColumn(table, options.weightColumn);

  const details = [...keep.values()].filter((index) => !isTextName(table.columns[index]!));
  const taken = new Set([id, topic, stance, weight, ...details].filter((index) => index !== undefined));
  const text = named.length > 0 ? named : findTextColumns(table, taken, messages);
  if (named.length === 0 && table.named) {
    const names = text.map((index) => quote(table.columns[index]!, 200)).join(", ");
    messages.notes.unshift(
      text.length > 1 ? `Analysing ${text.length} columns: ${names}.` : `Analysing column ${names}.`,
    );
  }
  if (guesses.length > 0) messages.notes.push(`Taking ${guesses.join(", ")} (--no-auto-columns turns this off).`);
  return { text, id, topic, stance, keep, weight };
}

/** Columns are found by a loose spelling, and fields carry the header's own. */
export const fieldNames = (table: Table, names: readonly string[]): string[] =>
  names.map((name) => (isDetected(table, name) ? name : keptColumn(table, name)[0]));

const isDetected = (table: Table, name: string): boolean =>
  isLanguageField(name) && ![...table.columns, ...(table.codes ?? [])].some((column) => sameName(column, name));

/** A column asked for by its code keeps that name. */
function keptColumn(table: Table, name: string): [string, number] {
  const index = findColumn(table, name);
  const wording = table.columns[index]!;
  return [sameName(wording, name) ? wording : (table.codes?.[index] ?? wording), index];
}

function guessId(table: Table): number | undefined {
  const index =
    conventionalColumn(table, "id") ??
    table.columns.findIndex((name, at) => isIdName(name) || isIdName(table.codes?.[at] ?? ""));
  return index >= 0 && filledValues(table, index).length > 0 ? index : undefined;
}

/** A subject line for each response would make as many topics as rows. */
function guessTopic(table: Table): number | undefined {
  const index = conventionalColumn(table, "topic");
  if (index === undefined) return undefined;
  const values = filledValues(table, index);
  const repeats = new Set(values).size <= Math.max(1, values.length / 2);
  return repeats && values.length >= table.rows.length / 2 ? index : undefined;
}

function guessStance(table: Table): number | undefined {
  const index = conventionalColumn(table, "stance");
  if (index === undefined) return undefined;
  const values = filledValues(table, index);
  const sided = values.filter((value) => parseStance(value) !== null).length;
  // On a scale of 1 to 5, "1" is no vote in favour.
  const isScale = values.some((value) => /^[2-9]$/.test(value));
  return sided > 0 && sided >= values.length / 2 && !isScale ? index : undefined;
}
