// Where a table keeps its codes: listed in one column or in "Code 1", "Code 2", …, or ticked in a column for each.
import { KpaError } from "../core/errors.js";
import type { ThemeInput } from "../core/inputs.js";
import { conventionalColumn, foldName, lastHeading, listColumns } from "./columns.js";
import { headerWords, isIdName } from "./headers.js";
import { listCell, splitEntries } from "./list-cells.js";
import { filledValues, type Messages, type Row, type Table } from "./table.js";
import { listSome, quote } from "./wording.js";

export interface CodeColumns {
  /** The columns that can't be the text. */
  used: number[];
  /** Whether the headers say which question each code belongs to. */
  namesTopics: boolean;
  /** Whether a response with several codes has a row for each. */
  oneToARow: boolean;
  /** Null if the row's cells are empty, and undefined if the row was skipped. */
  codesOf(row: Row, topic: string | null): string[] | null | undefined;
}

const YES = /^(?:1(?:[.,]0+)?(?:e\+?0+)?|true|yes|y|x|✓|✔)$/i;
const NO = /^(?:0(?:[.,]0+)?(?:e\+?0+)?|false|no|n|-)$/i;
/** An empty cell, as R and pandas write it. */
const MISSING = /^(?:NA|NaN|nan)?$/;
/** As our own workbook heads a column: "t1: Waiting time", "t2 (pro): Cost". */
const OWN_HEADER = /^(\S+?)(?: \((?:pro|con)\))?: /;
const STATUS = /^Status(?: \(|$)/i;

export function findCodeColumns(
  table: Table,
  codebook: readonly ThemeInput[] | undefined,
  messages: Messages,
): CodeColumns {
  const listed = (used: number[], oneToARow: boolean) => listedCodes(table, used, oneToARow, codebook);
  const words = table.columns.map(headerWords);
  const numbered = [...words.keys()].filter((at) => /^(?:code|theme|label|category) ?\d+$/.test(words[at]!));
  const several = conventionalColumn(table, "codes", "theme ids", "themes", "labels", "categories", "tags");
  if (several !== undefined) return listed([several], false);
  if (numbered.some((at) => !isTicked(table, at))) return listed(numbered, false);
  const single = conventionalColumn(table, "theme id", "code", "theme", "label", "category");
  const isOwn = table.columns.some((name, at) => OWN_HEADER.test(name) && isTicked(table, at));
  const ticks = single === undefined || isOwn ? ticked(table, codebook, messages) : undefined;
  if (ticks) return ticks;
  if (single !== undefined) return listed([single], true);
  throw new KpaError(
    `There is no column "codes", nor a column of 1 and 0 for each code. The columns are ${listColumns(table)}.`,
  );
}

function listedCodes(
  table: Table,
  used: number[],
  oneToARow: boolean,
  codebook: readonly ThemeInput[] | undefined,
): CodeColumns {
  const status = conventionalColumn(table, "status");
  const known = codebook && namesIn(codebook);
  const isCode = (name: string) => known?.has(foldName(name)) ?? /^\d+$/.test(name);
  // A label may hold a comma, so commas and semicolons part an entry only if every part is a code.
  const codesIn = (entry: string): string[] => {
    if (isCode(entry)) return [entry];
    if (MISSING.test(entry)) return [];
    return [/;/, /[,;]/].map((mark) => splitEntries(entry, mark)).find((parts) => parts.every(isCode)) ?? [entry];
  };
  return {
    used,
    namesTopics: false,
    oneToARow,
    codesOf(row) {
      if (listCell(row, status) === "skipped") return undefined;
      const codes = used.flatMap((column) => splitEntries(listCell(row, column))).flatMap(codesIn);
      return codes.length > 0 ? codes : null;
    },
  };
}

function tickIn(row: Row, column: number): "yes" | "no" | "empty" | "other" {
  const value = listCell(row, column).normalize("NFKC").replace("\uFE0F", "");
  return YES.test(value) ? "yes" : NO.test(value) ? "no" : MISSING.test(value) ? "empty" : "other";
}

const isTicked = (table: Table, column: number): boolean => table.rows.every((row) => tickIn(row, column) !== "other");

/** One stray value must not lose a code's whole column in silence. */
function checkStrayValues(table: Table, column: number, isInCodebook: boolean, messages: Messages): void {
  const strays = table.rows.filter((row) => tickIn(row, column) === "other");
  const ticks = table.rows.filter((row) => ["yes", "no"].includes(tickIn(row, column)));
  const [stray] = strays;
  if (!stray || (!isInCodebook && ticks.length <= strays.length)) return;
  const fault = `${quote(table.columns[column]!)} holds ${quote(listCell(stray, column))} in row ${stray.row}. Write 1 where the code applies, and 0 or nothing elsewhere.`;
  if (isInCodebook && ticks.length > strays.length) throw new KpaError(`Column ${fault}`);
  messages.warnings.push(`Not read as a code, since column ${fault}`);
}

function ticked(
  table: Table,
  codebook: readonly ThemeInput[] | undefined,
  messages: Messages,
): CodeColumns | undefined {
  const codeOf = codeNamer(codebook);
  const candidates = table.columns
    .map((name, at) => ({ name, at, code: codeOf(lastHeading(table, at)) ?? codeOf(name) }))
    .filter(({ name }) => !isIdName(name) && !STATUS.test(name) && !/^kp\d+\b/.test(name));
  for (const { at, code } of candidates) checkStrayValues(table, at, Boolean(codebook && code), messages);
  const columns = candidates.filter(({ at }) => isTicked(table, at));
  const codes = columns.filter(
    ({ code, at }) => code !== undefined && (codebook || filledValues(table, at).length > 0),
  );
  if (codes.length === 0) return undefined;
  const unknown = columns.filter(({ code, at }) => code === undefined && filledValues(table, at).length > 0);
  if (unknown.length > 0) {
    const names = listSome(unknown.map(({ name }) => quote(name)));
    messages.warnings.push(`Not in the codebook, so not used: ${names}. Head each column with a code or its label.`);
  }
  const statuses = [...table.columns.keys()].filter((at) => STATUS.test(table.columns[at]!));
  const namesTopics = statuses.length > 1 && codes.every(({ name }) => name.endsWith(")"));
  const hasZeros = codes.some(({ at }) => table.rows.some((row) => tickIn(row, at) === "no"));
  return {
    used: [...columns.map(({ at }) => at), ...statuses],
    namesTopics,
    oneToARow: false,
    codesOf(row, topic) {
      const ending = `(${(topic ?? "no topic").replace(/\s+/g, " ")})`;
      const own = namesTopics ? codes.filter(({ name }) => name.endsWith(ending)) : codes;
      if (own.every(({ at }) => tickIn(row, at) === "empty")) return hasZeros ? undefined : null;
      return own.filter(({ at }) => tickIn(row, at) === "yes").map(({ code }) => code!);
    },
  };
}

const namesIn = (codebook: readonly ThemeInput[]): Set<string> =>
  new Set(codebook.flatMap(({ id, label }, at) => [label, String(id ?? `t${at + 1}`)]).map(foldName));

/** The id or label that a header stands for, or undefined if the codebook has none such. */
function codeNamer(codebook: readonly ThemeInput[] | undefined): (header: string) => string | undefined {
  if (!codebook) return (header) => OWN_HEADER.exec(header)?.[1] ?? header;
  const known = namesIn(codebook);
  return (header) =>
    [header, OWN_HEADER.exec(header)?.[1], header.replace(OWN_HEADER, ""), /^\d+(?=\W)/.exec(header)?.[0]].find(
      (name) => name !== undefined && known.has(foldName(name)),
    );
}
