// A student of the coder. It has a linear model for each theme and each sentiment, on the vectors that key points are
// matched by, so a response that it settles needs neither the coder nor the themes' own encoder.

import { sum, topIndices } from "../../core/collections.js";
import type { Sentiment } from "../../core/result.js";
import { dot, type Vector } from "../../nn/vectors.js";
import { sameSide } from "../codes.js";
import type { CountJob, Hit } from "../count-job.js";
import { type EmbeddedPart, meanVector } from "../reader.js";
import { themeHits } from "../themes/hits.js";
import type { Reading } from "../themes/read.js";
import { scoreThemes, thresholdsFor } from "../themes/scores.js";
import {
  findTrust,
  fitMargins,
  type Guess,
  guess,
  type MarginModel,
  marginOf,
  scoreOf,
  type Trust,
} from "./margins.js";

const SENTIMENTS: readonly Sentiment[] = ["positive", "negative", "neutral"];
/** A feature this large is hardly penalised. */
const CONSTANT = 3;
const SIDES = { pro: 1, con: -1 };

export interface ThemeStudent {
  themes: MarginModel[];
  /** In the order of `SENTIMENTS`. Empty if the models read none. */
  sentiments: MarginModel[];
  trust: Trust;
}

type Parts = readonly EmbeddedPart[];
type Themes = NonNullable<CountJob["themes"]>;

function featuresOf(parts: Parts): Vector {
  const [vector, { stance }] = [meanVector(parts), parts[0]!];
  const features = new Float32Array(vector.length + 2);
  features.set(vector);
  features.set([stance ? SIDES[stance] : 0, CONSTANT], vector.length);
  return features;
}

/** A response is settled whole, and with one sentiment. */
function combine(themes: readonly Guess[], sentiments: readonly Guess[]): { sureness: number; sentiment?: Sentiment } {
  const felt = SENTIMENTS.filter((_, place) => (sentiments[place]?.margin ?? -1) >= 0);
  if (sentiments.length > 0 && felt.length !== 1) return { sureness: 0 };
  return { sureness: Math.min(...[...themes, ...sentiments].map(({ sureness }) => sureness)), sentiment: felt[0] };
}

export function teachThemes(
  sample: readonly { parts: Parts; reading: Reading }[],
  { list, model }: Themes,
): ThemeStudent | null {
  const examples = sample
    .filter(({ parts }) => parts.length > 0)
    .map(({ parts, reading }) => {
      const scores = scoreThemes(reading, model);
      const margins = thresholdsFor(scores, model.thresholds).map((least, theme) => marginOf(scores[theme]!, least));
      const felt = themeHits(reading, model, scores).flatMap(([, , , , sentiment]) => sentiment ?? []);
      return { features: featuresOf(parts), margins, felt };
    });
  const sentiments = examples.some(({ felt }) => felt.length > 0) ? SENTIMENTS : [];
  const fitted = fitMargins(
    examples.map(({ features }) => features),
    [
      ...list.themes.map((_, theme) => examples.map(({ margins }) => margins[theme]!)),
      ...sentiments.map((own) => examples.map(({ felt }) => marginOf(Number(felt.includes(own)), 0.5))),
    ],
  );
  const count = list.themes.length;
  const trials = examples.map(({ margins, felt }, row) => {
    const guesses = fitted.map(({ leftOut }) => leftOut[row]!);
    const { sureness, sentiment } = combine(guesses.slice(0, count), guesses.slice(count));
    const wrong = margins.filter((margin, theme) => margin >= 0 !== guesses[theme]!.margin >= 0);
    const errors = wrong.length + Number(felt.some((own) => own !== sentiment));
    return { sureness, weight: 1, matches: sum(margins.map((margin) => Number(margin >= 0))), errors };
  });
  const trust = findTrust(trials);
  const models = fitted.map((own) => own.model);
  return trust && { themes: models.slice(0, count), sentiments: models.slice(count), trust };
}

function bestPart(parts: Parts, { weights }: MarginModel): EmbeddedPart {
  if (parts.length === 1) return parts[0]!;
  const direction = Float32Array.from(weights);
  const fits = parts.map(({ vector }) => dot(vector, direction));
  return parts[topIndices(fits, 1)[0]!]!;
}

/** What `themeHits` would give for a response, or null if the student is in doubt. */
export function guessThemes(parts: Parts, student: ThemeStudent, { list, model }: Themes): Hit[] | null {
  if (parts.length === 0) return null;
  const features = featuresOf(parts);
  const guesses = student.themes.map((own) => guess(own, features));
  const { sureness, sentiment } = combine(
    guesses,
    student.sentiments.map((own) => guess(own, features)),
  );
  if (sureness < student.trust.from) return null;

  const ranked = topIndices(
    guesses.map(({ margin }) => margin),
    guesses.length,
  ).filter((theme) => list.themes[theme]!.wordings.length > 0 && sameSide(parts[0]!, list.themes[theme]!));
  return ranked
    .filter((theme, rank) => rank === 0 || guesses[theme]!.margin >= 0)
    .map((theme, rank): Hit => {
      const { margin } = guesses[theme]!;
      const score = margin < 0 ? 0 : scoreOf(margin, rank === 0 ? model.thresholds.best : model.thresholds.any);
      const { start, end } = bestPart(parts, student.themes[theme]!);
      return sentiment ? [theme, score, start, end, sentiment] : [theme, score, start, end];
    })
    .sort((a, b) => b[1] - a[1]);
}
