/** What every file format is read into, so that choosing columns never depends on the format. */
export interface Table {
  /** Distinct, trimmed and never blank. */
  columns: string[];
  /** False when the file has no header and its one column's name is ours. */
  named: boolean;
  rows: Row[];
  /** The numbers of the rows that the names came from. */
  headerRows?: number[];
  /** Each column's other name, such as "Q1", where the header has several rows. */
  codes?: string[];
  /** What a survey tool's header says of each column. */
  kinds?: (ColumnKind | undefined)[];
}

/** A large file's first rows, which settle what its columns are for, and the others, which can be read once. */
export interface OpenTable {
  table: Table;
  rest: Iterable<Row>;
}

/** A write-in is the box beside "Other (please specify)". "formula" marks formulas that have no saved values. */
export type ColumnKind = "open" | "write-in" | "choice" | "metadata" | "formula";

export interface Row {
  /** The number that a spreadsheet shows; in JSON, the position from 1. */
  row: number;
  /** May be shorter than the header. Read it with `cell`. */
  cells: string[];
  /** By column, what a workbook stores in the cells that are not text. Absent for files that hold only text. */
  stored?: (StoredValue | undefined)[];
  /** The columns whose value is that of a merged cell which starts in a row above. */
  merged?: number[];
}

export interface StoredValue {
  /** A date is a number of days, counted as Excel does from 1900, and has a date's format. */
  value: number | boolean;
  /** Excel's number format, such as "0.0%" or "yyyy-mm-dd". Absent for "General". */
  format?: string;
}

/** Collects what a reader has to say, since the library never prints. */
export interface Messages {
  /** What was chosen unaided. */
  notes: string[];
  /** What may have been misread. */
  warnings: string[];
}

export const cell = (row: Row, column: number): string => row.cells[column] ?? "";

export const isBlank = (text: string): boolean => text.trim() === "";

/** The trimmed values of a column, without the blank ones. */
export function filledValues(table: Table, column: number): string[] {
  return table.rows.map((row) => cell(row, column).trim()).filter((value) => value !== "");
}

/** Gives blank and repeated headers names of their own, so that each can be asked for. */
export function nameColumns(headers: readonly string[]): string[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return headers.map((header, index) => {
    const base = header.replace(/\s+/g, " ").trim() || `Column ${index + 1}`;
    let name = base;
    let copy = copies.get(base) ?? 1;
    while (taken.has(name)) name = `${base} (${++copy})`;
    copies.set(base, copy);
    taken.add(name);
    return name;
  });
}

/** A table for input that is only a list of texts. */
export const unnamedTable = (rows: Row[]): Table => ({ columns: ["text"], named: false, rows });
