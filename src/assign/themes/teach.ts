// Learning from rows that a person has coded. A ridge regression predicts how their codes differ from the untaught
// scores, so a theme with no example keeps to its label, and one with many follows the person.

import { topIndices } from "../../core/collections.js";
import type { Theme, TopicResult } from "../../core/result.js";
import { dot, normalize } from "../../nn/vectors.js";
import type { Reading } from "./read.js";
import { fitRidge } from "./ridge.js";
import { centred, chooseThemes, scoreThemes, type ThemeModel, teachingFeatures, untaughtScores } from "./scores.js";

const PENALTY = 1;

/** A text that a person has coded. */
export interface Example {
  text: string;
  /** Places in the codebook. */
  themes: number[];
}

export interface Taught {
  model: ThemeModel;
  /** Each coded row is predicted from the others. */
  reliability: NonNullable<TopicResult["reliability"]>;
  byTheme: NonNullable<Theme["reliability"]>[];
}

export function teach(model: ThemeModel, examples: readonly (Example & { reading: Reading })[]): Taught {
  const untaught = examples.map(({ reading }) => untaughtScores(reading, model));
  const rows = examples.map(({ reading }, row) => teachingFeatures(reading, untaught[row]!, model));
  const errors = model.means.map((_, theme) =>
    Float32Array.from(examples, ({ themes }, row) => Number(themes.includes(theme)) - untaught[row]![theme]!),
  );
  const ridge = fitRidge(rows, errors, PENALTY);
  const leftOut = ridge.leftOut();
  const predicted = untaught.map((scores, row) =>
    chooseThemes(
      scores.map((score, theme) => score + leftOut[theme]![row]!),
      model.thresholds,
    ),
  );
  const counts = model.means.map((_, theme) => ({
    given: predicted.filter((own) => own.includes(theme)).length,
    coded: examples.filter(({ themes }) => themes.includes(theme)).length,
    both: examples.filter(({ themes }, row) => themes.includes(theme) && predicted[row]!.includes(theme)).length,
  }));
  const total = (kind: "given" | "coded" | "both"): number => counts.reduce((sum, own) => sum + own[kind], 0);
  return {
    model: { ...model, corrections: ridge.weights.map((own) => [...own]) },
    byTheme: counts.map(({ given, coded, both }) => ({
      precision: ratio(both, given),
      recall: ratio(both, coded),
      coded,
    })),
    reliability: {
      precision: ratio(total("both"), total("given")),
      recall: ratio(total("both"), total("coded")),
      f1: ratio(2 * total("both"), total("given") + total("coded")),
      coded: examples.length,
    },
  };
}

const ratio = (part: number, whole: number): number | null =>
  whole > 0 ? Math.round((1e4 * part) / whole) / 1e4 : null;

/** The places in `open` of the responses that would teach most: doubtful, like many others, and unlike the coded ones. */
export function chooseToCode(
  open: readonly Reading[],
  coded: readonly Reading[],
  model: ThemeModel,
  count: number,
): number[] {
  const direction = ({ vector }: Reading) => normalize(centred(vector, model.centre));
  const vectors = open.map(direction);
  const doubts = open.map((reading) => scoreThemes(reading, model).reduce((sum, p) => sum + p * (1 - p), 0));
  const nearest = vectors.map(() => 0);
  const cover = (vector: Float32Array): void => {
    for (const [index, own] of vectors.entries()) nearest[index] = Math.max(nearest[index]!, dot(own, vector));
  };
  for (const reading of coded) cover(direction(reading));
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, open.length)) {
    const gains = doubts.map((doubt, index) => (chosen.includes(index) ? -1 : doubt * (1 - nearest[index]!)));
    chosen.push(topIndices(gains, 1)[0]!);
    cover(vectors[chosen.at(-1)!]!);
  }
  return chosen;
}
