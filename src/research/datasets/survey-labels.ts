// Our own labels of public surveys. They hold no text, only references of the form source:row:start-end, where row is
// the number that a spreadsheet shows.

import { memoize } from "../../core/collections.js";
import { modelText } from "../../text/tidy.js";
import { badRow, type DataRow, dataFile, readRows, recipeFile } from "./files.js";
import { readLabel, type SurveyPair } from "./pairs.js";

type Cells = DataRow<never>["cells"];

interface Source {
  file: string;
  column: string;
  topic(row: Cells): string;
}

const patients: Source = { file: "coded/patient-feedback.csv", column: "text", topic: (row) => row.topic! };
const rUsers = (column: string): Source => ({ file: "surveys/google-forms-r-users.tsv", column, topic: () => column });
const polis = (name: string): Source => ({
  file: `surveys/polis-${name}.csv`,
  column: "comment-body",
  topic: () => name,
});

const SOURCES: Record<string, Source> = {
  austin: { file: "surveys/austin.csv", column: "text", topic: (row) => `Austin ${row.year}` },
  "nhs-rating": patients,
  "nhs-improve": patients,
  "r-best": rUsers("What do you like best about using R?"),
  "r-least": rUsers("What do you like least about using R?"),
  brexit: polis("brexit"),
  de: polis("austria-de"),
  zh: polis("taiwan-zh"),
};

/** Labelled only to measure the multilingual encoder and to set its thresholds. */
export const FOREIGN_TOPICS = ["austria-de", "taiwan-zh"];

function resolver(data: string, path: string) {
  const rowsOf = memoize(async (file: string) => {
    const rows = await readRows(dataFile(data, file), []);
    return new Map(rows.map(({ row, cells }) => [row, cells]));
  });
  return async (label: DataRow<never>, column: string): Promise<{ text: string; topic: string }> => {
    const [name = "", row, start, end] = label.cells[column]!.split(/:|(?<=\d)-/);
    const source = SOURCES[name]!;
    const cells = (await rowsOf(source.file)).get(Number(row));
    const whole = cells?.[source.column] ?? "";
    if (!cells || whole.length < Number(end)) {
      throw badRow(
        path,
        label,
        `points past the text in row ${row} of ${source.file}. Get the file that docs/research/data.md names.`,
      );
    }
    return { text: modelText(whole.slice(Number(start), Number(end))), topic: source.topic(cells) };
  };
}

/** "pairs" are near neighbours. "far-pairs" are alike in tone more than in subject, which a tuned model takes for a match. */
export async function readSurveyPairs(data: string, kind: "pairs" | "far-pairs" = "pairs"): Promise<SurveyPair[]> {
  const path = recipeFile(`survey-${kind}.csv`);
  const resolve = resolver(data, path);
  const pairs: SurveyPair[] = [];
  for (const row of await readRows(path, ["key_point", "key_point_quality", "text", "label"])) {
    const [keyPoint, { text }] = [await resolve(row, "key_point"), await resolve(row, "text")];
    const quality = Number(row.cells.key_point_quality);
    pairs.push({ topic: keyPoint.topic, keyPoint: keyPoint.text, text, label: readLabel(path, row), quality });
  }
  return pairs;
}

/** Sentences rated as key points, from 0 (unusable) to 2. */
export async function readSurveyQuality(data: string): Promise<{ topic: string; text: string; quality: number }[]> {
  const path = recipeFile("survey-quality.csv");
  const resolve = resolver(data, path);
  const rows = await readRows(path, ["text", "quality"]);
  return Promise.all(
    rows.map(async (row) => ({ ...(await resolve(row, "text")), quality: Number(row.cells.quality) })),
  );
}
