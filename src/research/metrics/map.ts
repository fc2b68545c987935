// Mean average precision, as the 2021 Key Point Analysis shared task scores a matcher.

import { compare, groupBy, mean } from "../../core/collections.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { averagePrecision } from "./binary.js";

/** `{ arg_id: { key_point_id: score } }`, as in the task's predictions.p. */
export type Predictions = Readonly<Record<string, Readonly<Record<string, number>>>>;

/** An undecided pair is a miss when strict, and a hit when relaxed. */
export interface MapScores {
  strict: number;
  relaxed: number;
}

/** `first` is the leaderboard's scorer. `final` is IBM's later one, which multiplies by the share of hits. */
export function meanAveragePrecision(
  topics: readonly LabelledTopic[],
  predictions: Predictions,
): { first: MapScores; final: MapScores } {
  // As in the task's scorer, a key point of another topic or side counts, and its pair is undecided.
  const known = new Set(topics.flatMap(({ references }) => references.map(({ id }) => id)));
  const halves = topics
    .flatMap(({ texts }) => [...groupBy(texts, ({ stance }) => stance).values()])
    .filter((side) => side.length > 1)
    .map((side) =>
      side
        .map(({ id, labels }) => {
          const scores = Object.hasOwn(predictions, id) ? Object.entries(predictions[id]!) : [];
          const [best] = scores.filter(([key]) => known.has(key)).sort((a, b) => b[1] - a[1]);
          return best
            ? { id, score: best[1], label: labels.get(best[0]), missing: false }
            : { id, score: 0, label: false, missing: true };
        })
        // The task's scorer leaves a tie at the cut to an unstable sort.
        .sort((a, b) => b.score - a.score || compare(a.id, b.id))
        .slice(0, Math.floor(side.length / 2))
        // It moves an argument with no prediction to the top, so that leaving one out can't pay.
        .map(({ score, label, missing }) => ({ score: missing ? 0.99 : score, label })),
    );
  const measure = (scaled: boolean): MapScores => {
    const [strict, relaxed] = [false, true].map((undecided) =>
      mean(
        halves.map((half) => {
          const judged = half.map(({ score, label }) => ({ score, positive: label ?? undecided }));
          const hits = judged.filter(({ positive }) => positive).length;
          return averagePrecision(judged) * (scaled ? hits / judged.length : 1);
        }),
      ),
    );
    return { strict: strict || 0, relaxed: relaxed || 0 };
  };
  return { first: measure(false), final: measure(true) };
}
