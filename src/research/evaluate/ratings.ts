// Filled rating sheets to a score for each system, and to how far the judges agree.

import { compare, groupBy, mean } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import { quote } from "../../core/validate.js";
import { badRow, readRows } from "../datasets/files.js";
import { krippendorffAlpha } from "../metrics/agreement.js";
import { type Evaluation, evaluation } from "./evaluation.js";
import { type Figure, figure } from "./measures.js";

export interface RatedPair {
  item: string;
  topic: string;
  system: string;
  /** Of 1, 0 and -1, one from each judge who rated it. */
  ratings: number[];
}

/** A blank rating is left out. */
export async function readRatings(keyPath: string, sheetPaths: readonly string[]): Promise<RatedPair[]> {
  const key = (await readRows(keyPath, ["item", "topic", "sentence", "system"])).map(({ cells }) => cells);
  const items = new Map(key.map(({ item, sentence }) => [item, { sentence, ratings: [] as number[] }]));
  // A spreadsheet may save accents and quotation marks otherwise than it read them.
  const letters = (text: string): string => text.replace(/[^a-z0-9]/gi, "");
  for (const path of sheetPaths) {
    const seen = new Set<string>();
    for (const row of await readRows(path, ["item", "sentence", "rating"])) {
      const item = row.cells.item.trim();
      const known = items.get(item);
      if (!known || letters(known.sentence) !== letters(row.cells.sentence)) {
        throw badRow(path, row, `is not in ${keyPath}. Use the key that was written with this sheet.`);
      }
      if (seen.has(item)) throw badRow(path, row, `repeats item ${item}. Give each judge a file of their own.`);
      seen.add(item);
      const rating = row.cells.rating.trim().replace("−", "-");
      if (!/^(?:[+-]?1|0|)$/.test(rating)) throw badRow(path, row, `has the rating ${quote(rating)}. Use 1, 0 or -1.`);
      if (rating !== "") known.ratings.push(Number(rating));
    }
  }
  return key.map(({ item, topic, system }) => ({ item, topic, system, ratings: items.get(item)!.ratings }));
}

/** A system's quality is the mean over its pairs of each pair's mean rating. The last system, "all", pools them. */
export function evaluateRatings(pairs: readonly RatedPair[]): Evaluation {
  const rated = pairs.filter(({ ratings }) => ratings.length > 0);
  if (rated.length === 0) throw new KpaError('The sheets hold no ratings. Fill the column "rating" with 1, 0 or -1.');
  const sorted = (own: readonly RatedPair[], by: "system" | "topic") =>
    [...groupBy(own, (pair) => pair[by])].sort(([a], [b]) => compare(a, b));
  const distinct = [...new Map(rated.map((pair) => [pair.item, pair])).values()];
  const systems = [...sorted(rated, "system"), ["all", distinct] as const].map(([name, own]) => ({
    name,
    figures: ratingFigures(own),
    topics: sorted(own, "topic").map(([topic, some]) => ({ topic, figures: ratingFigures(some) })),
  }));
  const unrated = pairs.length - rated.length;
  return evaluation(
    systems,
    [],
    unrated > 0 ? [`No judge rated ${unrated} of the key's ${pairs.length} rows, which are left out.`] : [],
  );
}

function ratingFigures(pairs: readonly RatedPair[]): Figure[] {
  const ratings = pairs.map((pair) => pair.ratings);
  const alphas = (["nominal", "ordinal", "interval"] as const).flatMap((level) => {
    const alpha = krippendorffAlpha(ratings, level);
    return alpha === null ? [] : [figure(`alpha.${level}`, `Krippendorff's alpha, ${level}`, alpha)];
  });
  return [
    figure("pairs", "Pairs", pairs.length),
    figure("quality", "Quality, from -1 to 1", mean(ratings.map(mean))),
    ...alphas,
  ];
}
