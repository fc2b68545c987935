import { CsvError, type Options, parse } from "csv-parse/sync";
import { KpaError } from "../core/errors.js";
import type { Block } from "./screen.js";

const LINE_END = /\r\n|\r|\n/g;

const optionsFor = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
});

/** The first records under a delimiter that may be the wrong one, so a syntax error just ends the sample. */
export function sampleRecords(text: string, delimiter: string): string[][] {
  return parseUntilError(text.slice(0, 262_144), { ...optionsFor(delimiter), relax_quotes: true, to: 100 }).records;
}

/** Every record, empty ones included. Stray quotes are kept as text, unless they would swallow the rows after them. */
export function parseRecords({ text, line: firstLine }: Block, delimiter: string): string[][] {
  // R's write.table puts a backslash before a quote, where CSV doubles it.
  const strict =
    parseStrictly(text, delimiter) ?? (text.includes('\\"') && parseStrictly(text.replaceAll('\\"', '""'), delimiter));
  if (strict) return strict;

  const { records, complete } = parseUntilError(text, { ...optionsFor(delimiter), relax_quotes: true });
  // When csv-parse meets a quote that can't be a closing one, it puts the opening quote back and carries on.
  let searched = 0;
  const ranOn = (value: string) => {
    if (!value.startsWith('"') || !/[\r\n]/.test(value)) return false;
    searched = text.indexOf(`"${value.replaceAll('"', '""')}"`, searched);
    return searched < 0;
  };
  const broken = records.findIndex((record) => record.some(ranOn));
  if (complete && broken < 0) return records;

  const before = broken < 0 ? records : records.slice(0, broken);
  const line = before.reduce((sum, record) => sum + 1 + (record.join().match(LINE_END)?.length ?? 0), firstLine);
  throw new KpaError(`A quote opens on line ${line} and is never closed. Close it, or remove it.`);
}

function parseStrictly(text: string, delimiter: string): string[][] | undefined {
  try {
    // A copy has no spare room, which in a narrow table is most of a record's memory.
    return parse(text, optionsFor(delimiter)).map((record: string[]) => record.slice());
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

function parseUntilError(text: string, options: Options): { records: string[][]; complete: boolean } {
  const records: string[][] = [];
  const collect = (record: string[]) => {
    records.push(record);
    return null;
  };
  try {
    parse(text, { ...options, on_record: collect });
    return { records, complete: true };
  } catch (error) {
    if (error instanceof CsvError) return { records, complete: false };
    throw error;
  }
}
