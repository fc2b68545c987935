// Labelled data is read strictly: a misread row would be trained on or scored in silence.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { KpaError } from "../../core/errors.js";
import { conventionalColumn } from "../../input/columns.js";
import { readDocument } from "../../input/document.js";
import { headerWords } from "../../input/headers.js";
import { readSource } from "../../input/source.js";
import { cell, isBlank, type Messages } from "../../input/table.js";

export interface DataRow<Column extends string> {
  /** The number that a spreadsheet shows. */
  row: number;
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

/** A table in any format that responses can have. Its header must hold `columns`, in any case and spacing. */
export function readRows<Column extends string>(path: string, columns: readonly Column[]): Promise<DataRow<Column>[]> {
  return readSource(path, (bytes) => {
    const messages: Messages = { notes: [], warnings: [] };
    const document = readDocument(bytes, { fileName: path }, [...columns, ...columns.map(headerWords)], messages);
    if (!("table" in document)) throw new KpaError(`This is a result. Give a table with ${columns.join(", ")}.`);
    const { table } = document;
    const found = columns.map((name): [string, number] => {
      const at = table.columns.includes(name)
        ? table.columns.indexOf(name)
        : conventionalColumn(table, headerWords(name));
      if (at !== undefined && table.named) return [name, at];
      throw new KpaError(`There is no column "${name}". The header needs ${columns.join(", ")}.`);
    });
    const doubt = messages.warnings.find((warning) => !warning.includes("--encoding"));
    if (doubt) throw new KpaError(doubt);
    const names = [...table.columns.map((name, at): [string, number] => [name, at]), ...found];
    return table.rows
      .filter(({ cells }) => !cells.every(isBlank))
      .map((row) => ({
        row: row.row,
        cells: Object.fromEntries(names.map(([name, at]) => [name, cell(row, at)])) as DataRow<Column>["cells"],
      }));
  });
}

export function badRow(path: string, place: { row: number } | { line: number }, problem: string): KpaError {
  return new KpaError(`${path}: ${"row" in place ? `Row ${place.row}` : `Line ${place.line}`} ${problem}`);
}
