// Where a table keeps its codes: listed in one column or in "Code 1", "Code 2", …, or ticked in a column for each.
import { KpaError } from "../core/errors.js";
import type { ThemeInput } from "../core/inputs.js";
import { conventionalColumn, foldName, listColumns } from "./columns.js";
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

const YES = /^(?:1(?:[.,]0+)?|true|yes|y|x|✓|✔)$/i;
const NO = /^(?:0(?:[.,]0+)?|false|no|n)$/i;
/** As our own workbook heads a column: "t1: Waiting time", "t2 (pro): Cost". */
const OWN_HEADER = /^(\S+?)(?: \((?:pro|con)\))?: /;
const STATUS = /^Status(?: \(|$)/i;

export function findCodeColumns(
  table: Table,
  codebook: readonly ThemeInput[] | undefined,
  messages: Messages,
): CodeColumns {
  const words = table.columns.map(headerWords);
  const numbered = [...words.keys()].filter((at) => /^(?:code|theme|label|category) ?\d+$/.test(words[at]!));
  const several = conventionalColumn(table, "codes", "theme ids", "themes", "labels", "categories", "tags");
  if (several !== undefined) return listed(table, [several], false);
  if (numbered.some((at) => !isTicked(table, at))) return listed(table, numbered, false);
  const single = conventionalColumn(table, "theme id", "code", "theme", "label", "category");
  const isOwn = table.columns.some((name, at) => OWN_HEADER.test(name) && isTicked(table, at));
  const ticks = single === undefined || isOwn ? ticked(table, codebook, messages) : undefined;
  if (ticks) return ticks;
  if (single !== undefined) return listed(table, [single], true);
  throw new KpaError(
    `There is no column "codes", nor a column of 1 and 0 for each code. The columns are ${listColumns(table)}.`,
  );
}

function listed(table: Table, used: number[], oneToARow: boolean): CodeColumns {
  const status = conventionalColumn(table, "status");
  return {
    used,
    namesTopics: false,
    oneToARow,
    codesOf(row) {
      if (listCell(row, status) === "skipped") return undefined;
      const codes = used.flatMap((column) => splitEntries(listCell(row, column)));
      return codes.length > 0 ? codes : null;
    },
  };
}

const isTicked = (table: Table, column: number): boolean =>
  filledValues(table, column).every((value) => YES.test(value) || NO.test(value));

function ticked(
  table: Table,
  codebook: readonly ThemeInput[] | undefined,
  messages: Messages,
): CodeColumns | undefined {
  const codeOf = codeNamer(codebook);
  const columns = table.columns
    .map((name, at) => ({ name, at, code: codeOf(name) }))
    .filter(({ name, at }) => !isIdName(name) && !STATUS.test(name) && !/^kp\d+\b/.test(name) && isTicked(table, at));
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
  const hasZeros = codes.some(({ at }) => filledValues(table, at).some((value) => NO.test(value)));
  return {
    used: [...columns.map(({ at }) => at), ...statuses],
    namesTopics,
    oneToARow: false,
    codesOf(row, topic) {
      const ending = `(${(topic ?? "no topic").replace(/\s+/g, " ")})`;
      const own = namesTopics ? codes.filter(({ name }) => name.endsWith(ending)) : codes;
      if (own.every(({ at }) => listCell(row, at) === "")) return hasZeros ? undefined : null;
      return own.filter(({ at }) => YES.test(listCell(row, at))).map(({ code }) => code!);
    },
  };
}

/** The id or label that a header stands for, or undefined if the codebook has none such. */
function codeNamer(codebook: readonly ThemeInput[] | undefined): (header: string) => string | undefined {
  if (!codebook) return (header) => OWN_HEADER.exec(header)?.[1] ?? header;
  const known = new Set(codebook.flatMap(({ id, label }, at) => [label, String(id ?? `t${at + 1}`)]).map(foldName));
  return (header) =>
    [header, OWN_HEADER.exec(header)?.[1], header.replace(OWN_HEADER, ""), /^\d+(?=\W)/.exec(header)?.[0]].find(
      (name) => name !== undefined && known.has(foldName(name)),
    );
}
