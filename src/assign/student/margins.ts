// A student predicts a margin: the log odds by which a slower model's score would pass its threshold. It is a ridge
// regression, so each example's leave-one-out prediction is free, and those show how far the student can be trusted.

import { sum } from "../../core/collections.js";
import { fitRidge } from "../../nn/ridge.js";
import { sigmoid, type Vector, weigh } from "../../nn/vectors.js";

/** Beyond this margin, how much further a score lies doesn't matter, and would only be noise to fit. */
const WIDEST = 3;
const PENALTY = 0.1;
/** As if it had also been wrong by the widest margin this often, so that a few lucky examples earn no trust. */
const IMAGINED_ERRORS = 1;
/** The F1 against the slower model that the student must keep, over all that is counted. */
const AGREEMENT = 0.97;
/** The least sureness, however few its errors. A small key point's errors would be lost among a large one's matches. */
const LEAST_SURENESS = 0.25;

/** Plain data, so that it can be sent to a worker. */
export interface MarginModel {
  weights: number[];
  /** The root mean square of its errors on examples that it had not seen. */
  error: number;
}

export interface Guess {
  margin: number;
  /** The margin's size, in units of the model's usual error. */
  sureness: number;
}

/** An example, as the student would have settled it without having seen it. */
export interface Trial {
  sureness: number;
  /** How many cases in the survey it stands for. */
  weight: number;
  /** How many matches the slower model finds, and how many the student adds or misses. */
  matches: number;
  errors: number;
}

/** How much a student is left to settle, and how well it is expected to do. */
export interface Trust {
  /** The least sureness at which it settles a case. */
  from: number;
  /** The share of cases that it settles. */
  share: number;
  /** The F1 of all the matches against the slower model's alone. */
  agreement: number;
}

const logit = (score: number): number => Math.log(score / (1 - score));

export const marginOf = (score: number, threshold: number): number =>
  Math.max(-WIDEST, Math.min(WIDEST, logit(score) - logit(threshold)));

/** To four decimals, as the slower models' scores are. */
export const scoreOf = (margin: number, threshold: number): number =>
  Math.round(sigmoid(logit(threshold) + margin) * 1e4) / 1e4;

const toGuess = (margin: number, error: number): Guess => ({ margin, sureness: Math.abs(margin) / error });

export const guess = ({ weights, error }: MarginModel, features: Vector): Guess =>
  toGuess(weigh(weights, features), error);

/** How much of the predictions held on unseen rows, from 0 to 1. A model that has only fitted noise is scaled to nothing. */
function heldScale(predicted: readonly number[], actual: readonly number[]): number {
  const agreed = sum(predicted.map((margin, row) => margin * actual[row]!));
  return agreed > 0 ? Math.min(1, agreed / sum(predicted.map((margin) => margin ** 2))) : 0;
}

/** A model for each list of margins, with what it would have guessed for each row without having seen that row. */
export function fitMargins(
  rows: readonly Vector[],
  margins: readonly (readonly number[])[],
): { model: MarginModel; leftOut: Guess[] }[] {
  const targets = margins.map((own) => Float32Array.from(own));
  const ridge = fitRidge(rows, targets, PENALTY);
  return ridge.leftOut().map((raw, target) => {
    const scale = heldScale(raw, margins[target]!);
    const predicted = raw.map((margin) => scale * margin);
    const squares = sum(predicted.map((margin, row) => (margin - margins[target]![row]!) ** 2));
    const error = Math.sqrt((squares + IMAGINED_ERRORS * WIDEST ** 2) / rows.length);
    return {
      model: { weights: Array.from(ridge.weights[target]!, (weight) => scale * weight), error },
      leftOut: predicted.map((margin) => toGuess(margin, error)),
    };
  });
}

/** Leaves the student the surest cases, for as long as it agrees well enough. Null if that leaves it none. */
export function findTrust(trials: readonly Trial[]): Trust | null {
  const cases = sum(trials.map(({ weight }) => weight));
  const matches = sum(trials.map(({ weight, matches }) => weight * matches));
  let trust: Trust | null = null;
  let [settled, errors] = [0, 0];
  for (const trial of trials.toSorted((a, b) => b.sureness - a.sureness)) {
    settled += trial.weight;
    errors += trial.weight * trial.errors;
    const agreement = errors === 0 ? 1 : 1 - errors / (2 * matches);
    if (trial.sureness < LEAST_SURENESS || agreement < AGREEMENT) break;
    trust = { from: trial.sureness, share: settled / cases, agreement };
  }
  return trust;
}
