// Labelled data is read strictly: a misread row would be trained on or scored in silence.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CsvError, parse } from "csv-parse/sync";
import { KpaError } from "../../core/errors.js";
import { decode } from "../../input/decode.js";
import { readSource } from "../../input/source.js";

export interface DataRow<Column extends string> {
  /** The line of the file on which the row starts. */
  line: number;
  cells: Record<Column, string> & Record<string, string | undefined>;
}

const ORIGINS: Record<string, string> = {
  argkp: "the kpm_data and test_data folders of github.com/IBM/KPA_2021_shared_task",
  argq: "IBM-Rank-30k, at huggingface.co/datasets/ibm-research/argument_quality_ranking_30k",
  aspects: "github.com/webis-de/argmining-21-keypoint-analysis-sharedtask-code",
};

/** The path of a file in the folder of data sets. */
export function dataFile(folder: string, name: string): string {
  const path = join(folder, name);
  if (existsSync(path)) return path;
  const origin = ORIGINS[name.split("/")[0]!];
  throw new KpaError(
    `${path} is missing. ${origin ? `Get it from ${origin}; docs/research/data.md gives the layout` : "docs/research/data.md says where to get it"}.`,
  );
}

/** A file in this package's `recipes` folder. */
export const recipeFile = (name: string): string => fileURLToPath(new URL(`../../../recipes/${name}`, import.meta.url));

/** A CSV or TSV file whose header must hold `columns`. */
export function readRows<Column extends string>(path: string, columns: readonly Column[]): Promise<DataRow<Column>[]> {
  return readSource(path, (bytes) => {
    const text = decode(bytes, undefined, { notes: [], warnings: [] });
    const [header, ...records] = parseLines(
      text,
      /^[^\r\n]*\t/.test(text) ? "\t" : /^[^\r\n,]*;/.test(text) ? ";" : ",",
    );
    const names = header?.values.map((name) => name.trim()) ?? [];
    const missing = columns.filter((column) => !names.includes(column));
    if (missing.length > 0) {
      throw new KpaError(
        `Line ${header?.line ?? 1} has no column "${missing[0]}". The header needs ${columns.join(", ")}.`,
      );
    }
    return records.map(({ line, values }) => {
      if (values.length !== names.length) {
        throw new KpaError(
          `Line ${line} has ${values.length} cells, and the header has ${names.length}. Fill every column, and put quotes around text that holds the separator.`,
        );
      }
      return { line, cells: Object.fromEntries(names.map((name, i) => [name, values[i]])) as DataRow<Column>["cells"] };
    });
  });
}

function parseLines(text: string, delimiter: string): { line: number; values: string[] }[] {
  const records: { line: number; values: string[] }[] = [];
  let line = 1;
  const collect = (values: string[]): null => {
    if (values.some((value) => value.trim() !== "")) records.push({ line, values });
    line += 1 + (values.join().match(/\r\n|\r|\n/g)?.length ?? 0);
    return null;
  };
  try {
    const record_delimiter = ["\r\n", "\n", "\r"];
    parse(text, {
      delimiter,
      record_delimiter,
      relax_column_count: true,
      relax_quotes: delimiter === "\t",
      on_record: collect,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new KpaError(
      `Line ${line} has a stray or unclosed quote. Put quotes around the cell, and double those inside it.`,
    );
  }
  return records;
}

export function badRow(path: string, { line }: { line: number }, problem: string): KpaError {
  return new KpaError(`${path}: Line ${line} ${problem}`);
}
