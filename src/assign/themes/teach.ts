// Learning from rows that a person has coded. A ridge regression predicts how their codes differ from the untaught
// scores, so a theme with no example keeps to its label, and one with many follows the person.

import { sum, topIndices } from "../../core/collections.js";
import type { Theme, TopicResult } from "../../core/result.js";
import { fitLogistic } from "../../nn/logistic.js";
import { fitRidge } from "../../nn/ridge.js";
import { sigmoid } from "../../nn/vectors.js";
import type { Reading } from "./read.js";
import { chooseThemes, scoreThemes, type ThemeModel, teachingFeatures, untaughtScores } from "./scores.js";

export const PENALTY = 0.6;
/** A threshold moves by 0.1 only if that brings the number of codes this much nearer the person's. */
const WORTH_MOVING = 1;

/** A text that a person has coded. */
export interface Example {
  text: string;
  /** Places in the codebook. */
  themes: number[];
  /** A language model coded it instead. */
  byModel?: boolean;
}

/** For both reliabilities, each coded row is predicted from the others. */
export interface Taught {
  model: ThemeModel;
  reliability: NonNullable<TopicResult["reliability"]>;
  byTheme: NonNullable<Theme["reliability"]>[];
}

/** `uncoded` is a random sample of the survey's other responses. */
export function teach(
  untaught: ThemeModel,
  examples: readonly (Example & { reading: Reading })[],
  uncoded: readonly Reading[],
): Pick<Taught, "model"> & Partial<Taught> {
  const before = examples.map(({ reading }) => untaughtScores(reading, untaught));
  const rows = examples.map(({ reading }, row) => teachingFeatures(reading, before[row]!, untaught));
  const errors = untaught.means.map((_, theme) =>
    Float32Array.from(examples, ({ themes }, row) => Number(themes.includes(theme)) - before[row]![theme]!),
  );
  const ridge = fitRidge(rows, errors, PENALTY);
  const corrections = ridge.leftOut();
  const leftOut = before.map((scores, row) => scores.map((score, theme) => score + corrections[theme]![row]!));
  const thresholds = fitThresholds(
    leftOut,
    examples.map(({ themes }) => themes.length),
    untaught,
  );
  const model = { ...untaught, thresholds, corrections: ridge.weights.map((own) => [...own]) };
  // Agreement with a language model is no measure of accuracy.
  const isPersons = (_: unknown, row: number): boolean => !examples[row]!.byModel;
  if (!examples.some(isPersons)) return { model };
  return assess(model, leftOut.filter(isPersons), examples.filter(isPersons), uncoded);
}

function assess(model: ThemeModel, leftOut: number[][], examples: Example[], uncoded: readonly Reading[]): Taught {
  const predicted = leftOut.map((scores) => chooseThemes(scores, model.thresholds));
  const byTheme = model.means.map((_, theme) => {
    const given = predicted.filter((own) => own.includes(theme)).length;
    const coded = examples.filter(({ themes }) => themes.includes(theme)).length;
    const both = examples.filter(({ themes }, row) => themes.includes(theme) && predicted[row]!.includes(theme)).length;
    return { precision: ratio(both, given), recall: ratio(both, coded), coded };
  });
  const survey = uncoded.length > 0 ? uncoded.map((reading) => scoreThemes(reading, model)) : leftOut;
  return { model, byTheme, reliability: { ...estimate(leftOut, examples, survey, model), coded: examples.length } };
}

/**
 * Some people give a response one code and some several, and some leave many with none. The thresholds move until they
 * do as the person did. `coded` holds the number of codes that each row was given.
 */
function fitThresholds(
  leftOut: readonly number[][],
  coded: readonly number[],
  { calibration: { thresholds: normal }, thresholds }: ThemeModel,
): ThemeModel["thresholds"] {
  const moves = Array.from({ length: 21 }, (_, step) => (step - 4) * 0.025);
  const bestMove = (movedBy: (move: number) => typeof normal, total: (counts: readonly number[]) => number): number => {
    const fits = moves.map((move) => {
      const given = leftOut.map((scores) => chooseThemes(scores, movedBy(move)).length);
      return -Math.abs(total(given) - total(coded)) - (WORTH_MOVING * Math.abs(move)) / 0.1;
    });
    return moves[topIndices(fits, 1)[0]!]!;
  };
  const moved = (from: typeof normal, forBest: number, forAny: number): typeof normal => {
    const best = Math.min(0.95, Math.max(0.02, from.best + forBest));
    return { best, any: Math.min(0.95, Math.max(best, from.any + forAny)) };
  };
  const forBest = bestMove(
    (move) => moved(normal, move, 0),
    (counts) => counts.filter((count) => count > 0).length,
  );
  return moved(
    thresholds,
    forBest,
    bestMove((move) => moved(normal, forBest, move), sum),
  );
}

/**
 * The coded rows may have been chosen for being hard. So they only say how often a theme with a given score is right,
 * and the survey says how often each score occurs.
 */
function estimate(
  leftOut: readonly number[][],
  examples: readonly Example[],
  survey: readonly number[][],
  { thresholds }: ThemeModel,
): Omit<Taught["reliability"], "coded"> {
  const describe = (scores: readonly number[]): { features: number[]; given: boolean }[] => {
    const chosen = chooseThemes(scores, thresholds);
    return scores.map((score, theme) => {
      const bounded = Math.min(0.98, Math.max(0.02, score));
      const given = chosen.includes(theme);
      return { features: [1, Math.log(bounded / (1 - bounded)), Number(given)], given };
    });
  };
  const weights = fitLogistic(
    leftOut.flatMap((scores, row) =>
      describe(scores).map(({ features }, theme) => ({ features, positive: examples[row]!.themes.includes(theme) })),
    ),
  );
  const cells = survey.flatMap(describe).map(({ features, given }) => ({
    given,
    chance: sigmoid(sum(features.map((feature, index) => feature * weights[index]!))),
  }));
  const given = cells.filter((cell) => cell.given);
  const [right, wanted] = [sum(given.map(({ chance }) => chance)), sum(cells.map(({ chance }) => chance))];
  return {
    precision: ratio(right, given.length),
    recall: ratio(right, wanted),
    f1: ratio(2 * right, given.length + wanted),
  };
}

const ratio = (part: number, whole: number): number | null =>
  whole > 0 ? Math.round((1e4 * part) / whole) / 1e4 : null;
