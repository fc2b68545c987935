// From the models' evidence to the probability that a response has a theme, in three steps:
// 1. A logistic regression joins the coder's answer and the cosines.
// 2. A linear model, fitted to those scores on a sample of the survey, says how similar responses scored. This evens
//    out the coder's slips, and the themes that attract every response. Themes also compete for the same words, or a
//    codebook with many near neighbours would count each response several times.
// 3. If a person has coded rows, another linear model corrects the result towards theirs. See teach.ts.

import { mean, topIndices } from "../../core/collections.js";
import type { Strictness } from "../../core/result.js";
import type { ThemeCalibration } from "../../models/calibration.js";
import { fitRidge } from "../../nn/ridge.js";
import { sigmoid, type Vector, weigh } from "../../nn/vectors.js";
import type { Reading } from "./read.js";

/** What is added to the log odds at which a theme is given. */
const STRICTNESS: Record<Strictness, number> = { loose: -1, normal: 0, strict: 1 };

/** A smaller survey is penalised as one of this size, so that little is learned from it. */
const FEWEST = 55;
const USUAL_LOGIT = -2;

/** What was learned from one survey. It is plain data, so that it can be sent to a worker. */
export interface ThemeModel {
  calibration: ThemeCalibration;
  /** The mean of the sample's vectors. */
  centre: number[];
  /** For each theme, its mean first score in the sample, and the weights that predict the difference from it. */
  means: number[];
  smoothing: number[][];
  /** For each theme, the coder's mean log odds where it was asked. */
  logits: number[];
  /** For each theme, the weights of the correction. Empty if no rows were coded. */
  corrections: number[][];
  /** A response gets every theme that scores `any`, and its best one if that scores `best`. */
  thresholds: { any: number; best: number };
}

// This runs for every response after each coded row, and a plain loop is several times quicker.
export function centred(vector: Vector, centre: readonly number[]): Vector {
  const own = new Float32Array(centre.length);
  for (let i = 0; i < Math.min(own.length, vector.length); i++) own[i] = vector[i]! - centre[i]!;
  return own;
}

/** For each theme that can apply, the inputs of step 1. */
export function evidenceFeatures({ evidence }: Reading): (number[] | null)[] {
  const nearest = Math.max(...evidence.map((own) => own?.cosine ?? -1));
  return evidence.map(
    (own) => own && [1, own.cosine, own.cosine - nearest, own.logit ?? 0, Number(own.logit === null)],
  );
}

const firstScores = (reading: Reading, { evidence }: ThemeCalibration): number[] =>
  evidenceFeatures(reading).map((features) => (features ? sigmoid(weigh(evidence, features)) : 0));

export function fitThemeModel(
  sample: readonly Reading[],
  themes: number,
  calibration: ThemeCalibration,
  strictness: Strictness = "normal",
): ThemeModel {
  const centre = Array.from(sample[0]?.vector ?? [], (_, i) => mean(sample.map(({ vector }) => vector[i] ?? 0)));
  const scores = sample.map((reading) => firstScores(reading, calibration));
  const columns = Array.from({ length: themes }, (_, theme) => scores.map((own) => own[theme]!));
  // As if some responses had given every theme the usual share, so that a handful of responses sets no theme's mean.
  const means = columns.map((column) => mean([...column, ...new Array(20).fill(0.1)]));
  const targets = columns.map((column, theme) => Float32Array.from(column, (score) => score - means[theme]!));
  const rows = sample.map(({ vector }) => centred(vector, centre));
  const smoothing =
    rows.length > 0
      ? fitRidge(rows, targets, calibration.penalty * Math.max(FEWEST, rows.length)).weights.map((own) => [...own])
      : [];
  const shifted = (threshold: number): number =>
    sigmoid(Math.log(threshold / (1 - threshold)) + STRICTNESS[strictness]);
  const { any, best } = calibration.thresholds;
  return {
    calibration,
    centre,
    means,
    smoothing,
    logits: means.map((_, theme) =>
      mean([...sample.flatMap(({ evidence }) => evidence[theme]?.logit ?? []), ...new Array(5).fill(USUAL_LOGIT)]),
    ),
    corrections: [],
    thresholds: { any: shifted(any), best: shifted(best) },
  };
}

/** For each theme that can apply, the inputs of step 2. */
export function surveyFeatures(reading: Reading, model: ThemeModel): (number[] | null)[] {
  const { calibration, centre, means, smoothing, logits } = model;
  const vector = centred(reading.vector, centre);
  const spanOf = (theme: number): string => `${reading.evidence[theme]!.start} ${reading.evidence[theme]!.end}`;
  const first = evidenceFeatures(reading).map((features) => features && weigh(calibration.evidence, features));
  const claimed = new Map<string, number>();
  for (const [theme, logit] of first.entries())
    if (logit !== null) claimed.set(spanOf(theme), (claimed.get(spanOf(theme)) ?? 0) + sigmoid(logit));
  const best = Math.max(...first.map((logit) => logit ?? Number.NEGATIVE_INFINITY));
  return first.map((logit, theme) => {
    if (logit === null) return null;
    const rivals = claimed.get(spanOf(theme))! - sigmoid(logit);
    const similar = weigh(smoothing[theme] ?? [], vector);
    return [1, logit, similar, Math.log(means[theme]!), Math.log(0.2 + rivals), logit - best, logits[theme]!];
  });
}

export const untaughtScores = (reading: Reading, model: ThemeModel): number[] =>
  surveyFeatures(reading, model).map((features) => (features ? sigmoid(weigh(model.calibration.survey, features)) : 0));

/** The inputs of step 3, which all themes share. */
export function teachingFeatures(reading: Reading, scores: readonly number[], { centre }: ThemeModel): Vector {
  const features = new Float32Array(centre.length + scores.length + 1);
  features.set(centred(reading.vector, centre));
  features.set([...scores.map((score) => 0.4 * score), 0.25], centre.length);
  return features;
}

/** A probability for each theme, to four decimals. */
export function scoreThemes(reading: Reading, model: ThemeModel, untaught = untaughtScores(reading, model)): number[] {
  const features = model.corrections.length > 0 ? teachingFeatures(reading, untaught, model) : null;
  return untaught.map((score, theme) => {
    const corrected = features && reading.evidence[theme] ? score + weigh(model.corrections[theme]!, features) : score;
    return Math.round(Math.min(1, Math.max(0, corrected)) * 1e4) / 1e4;
  });
}

/** For each theme, the score that a response needs to get it. */
export function thresholdsFor(scores: readonly number[], { any, best }: ThemeModel["thresholds"]): number[] {
  const [top] = topIndices(scores, 1);
  return scores.map((_, theme) => (theme === top ? best : any));
}

/** The places of the themes that a response gets. */
export function chooseThemes(scores: readonly number[], thresholds: ThemeModel["thresholds"]): number[] {
  const least = thresholdsFor(scores, thresholds);
  return [...scores.keys()].filter((theme) => scores[theme]! >= least[theme]!);
}
