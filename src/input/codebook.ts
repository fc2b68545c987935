// Reads an analyst's codebook: a table, an indented list, or the themes of an earlier result.
import { KpaError } from "../core/errors.js";
import type { ThemeInput } from "../core/inputs.js";
import { CODEBOOK_NAMES, findCodebookColumns, isListHeader } from "./codebook-columns.js";
import { readDocument } from "./document.js";
import { themesFromResult } from "./earlier-result.js";
import { isTotalsRow } from "./excluded-rows.js";
import type { FileOptions } from "./file-options.js";
import { listCell, splitEntries } from "./list-cells.js";
import { readKeyPointCell } from "./list-entries.js";
import { type ListSettings, settingsIn } from "./list-settings.js";
import { addImpliedNets, type CodebookRow } from "./nets.js";
import { parentNames, readOutline } from "./outline.js";
import { readSource } from "./source.js";
import { parseStance, warnOfUnknownStances } from "./stance.js";
import { isBlank, type Messages, type Table } from "./table.js";

export interface CodebookFile extends Messages {
  themes: ThemeInput[];
  /** Those that it was counted with, if not the defaults. As options to `match`, they give the same counts. */
  settings?: ListSettings;
}

/** Reads a codebook from a file, or from standard input if the path is "-". */
export function readCodebook(path: string, options: FileOptions = {}): Promise<CodebookFile> {
  return readSource(path, (bytes) => parseCodebook(bytes, { fileName: path, ...options }));
}

/** Repeated codes, missing nets and cycles are left for `match` and `analyze`, which name the `row`. */
export function parseCodebook(bytes: Uint8Array, options: FileOptions = {}): CodebookFile {
  const messages: Messages = { notes: [], warnings: [] };
  const document = readDocument(bytes, options, CODEBOOK_NAMES, messages);
  const themes =
    "result" in document
      ? themesFromResult(document.result, messages)
      : document.table.columns.length === 1
        ? fromList(document.table, options, messages)
        : fromTable(document.table, messages);
  if (themes.length === 0) throw new KpaError("There are no codes in it.");
  return { themes, ...settingsIn(document), ...messages };
}

function fromList(table: Table, { headerRow, headerRows }: FileOptions, messages: Messages): ThemeInput[] {
  // A short label looks just like a header, so only a usual name is taken for one.
  const [row] = table.headerRows ?? [];
  const isLabel = row !== undefined && (headerRow ?? headerRows) === undefined && !isListHeader(table.columns[0]!);
  const items = readOutline(
    isLabel ? { ...table, rows: [{ row, cells: table.columns }, ...table.rows] } : table,
    messages,
  );
  const numbers = new Set(items.map(({ number }) => number));
  const isNumbered = numbers.size === items.length && !numbers.has(undefined);
  const names = parentNames(items, "t");
  return items.map(({ row, text, detail, number, parent }) => ({
    label: text,
    row,
    ...(isNumbered && { id: number }),
    ...(parent && { parent: isNumbered ? parent.number : names.get(parent) }),
    ...(detail && { description: detail }),
  }));
}

function fromTable(table: Table, messages: Messages): ThemeInput[] {
  const columns = findCodebookColumns(table, messages);
  if (columns.stance !== undefined) warnOfUnknownStances(table, columns.stance, messages);
  const rows = table.rows
    .filter((row) => !row.cells.every(isBlank) && !isTotalsRow(row))
    .map((row): CodebookRow => {
      const value = (role: keyof typeof columns) => listCell(row, columns[role]);
      const theme: ThemeInput = { label: value("label"), row: row.row };
      for (const role of ["id", "topic", "description"] as const) if (value(role)) theme[role] = value(role);
      for (const role of ["examples", "wordings", "searches"] as const) {
        if (value(role)) theme[role] = splitEntries(value(role));
      }
      if (value("keyPoints")) theme.keyPoints = readKeyPointCell(value("keyPoints"));
      if (value("stance")) theme.stance = parseStance(value("stance"));
      for (const role of ["catchAll", "modelWritten"] as const) {
        if (value(role)) theme[role] = /^(?:1|true|yes|y|x)$/i.test(value(role));
      }
      return { theme, nets: [value("net"), value("subnet")].filter(Boolean) };
    });
  return addImpliedNets(rows, columns.net !== undefined && columns.net < columns.label, messages);
}
