import { quote } from "../../core/validate.js";
import type { Pair, Verdict } from "../../models/verifier.js";
import { modelText } from "../../text/tidy.js";
import { badRow, type DataRow, dataFile, readRows } from "./files.js";

export type PairLabel = keyof Verdict | "unsure";

export interface SurveyPair extends Pair {
  topic: string;
  label: PairLabel;
  /** Of the key point, from 0 (unusable) to 2. */
  quality: number;
}

const LABELS = new Map<string, PairLabel>([
  ...(["match", "different", "opposite", "unsure"] as const).map((label) => [label, label] as const),
  ["1", "match"],
  ["0", "different"],
  ["true", "match"],
  ["false", "different"],
  ["-1", "opposite"],
]);

export function readLabel(path: string, row: DataRow<never>): PairLabel {
  const given = row.cells.label ?? "";
  const label = LABELS.get(
    given
      .trim()
      .toLowerCase()
      .replace(/[.,]0{1,9}$/, ""),
  );
  if (!label) throw badRow(path, row, `has the label ${quote(given)}. Use match, different, opposite or unsure.`);
  return label;
}

/** A table of `text`, `key_point` and `label`, and perhaps `topic`. Without `labelled`, every pair is unsure. */
export async function readPairs(path: string, labelled = true): Promise<SurveyPair[]> {
  const rows = await readRows<string>(path, ["text", "key_point", ...(labelled ? ["label"] : [])]);
  return rows.map((row) => {
    const [text, keyPoint] = ["text", "key_point"].map((column) => {
      const value = modelText(row.cells[column]!);
      if (value === "") throw badRow(path, row, `has no ${column}. Fill it in, or delete the row.`);
      return value;
    }) as [string, string];
    const label = labelled ? readLabel(path, row) : "unsure";
    return {
      topic: row.cells.topic ?? row.cells.Topic ?? "",
      text,
      keyPoint,
      label,
      quality: Number(row.cells.key_point_quality ?? 2),
    };
  });
}

export const readMatches = (data: string, split: "train" | "dev"): Promise<SurveyPair[]> =>
  readPairs(dataFile(data, `matches/${split}.csv`));

/** The pairs that scores are measured on: a sure label, and a key point that is usable. */
export function decided(pairs: readonly SurveyPair[]): (SurveyPair & { label: keyof Verdict })[] {
  return pairs.flatMap(({ label, ...pair }) => (label === "unsure" || pair.quality === 0 ? [] : [{ ...pair, label }]));
}
