// The test of whether two wordings make the same point: a logistic regression on how near they are, what the verifier
// says of each beside the other, and how many of the one's statements match the other too.

import { sameSide } from "../../assign/codes.js";
import type { Embedded } from "../../assign/reader.js";
import type { Survey } from "../../assign/survey.js";
import { mean, topIndices } from "../../core/collections.js";
import type { Judgement } from "../../models/score-pairs.js";
import { dot, sigmoid } from "../../nn/vectors.js";
import { countWords } from "../../text/words.js";
import type { Statements } from "./statements.js";
import { scoreStatements, type Trial } from "./trial.js";

/** How many of the nearest wordings each is compared with. */
const NEAREST = 3;

/** A wording beside another, by its place in the list. `says` is the judgement that the first makes the other's point. */
export interface Relation {
  other: number;
  says: Judgement;
  saysBack: Judgement;
}

export interface Comparison {
  /** For each statement in the trial's `matched`, the places of the earlier wordings that it matches too. */
  alsoMatch: number[][];
  /** The nearest earlier wordings of its side. `broader` is whether this one says what the other does, and less. */
  near: { other: number; features: number[]; broader: boolean }[];
}

/** For each wording, those that are near it, among the ones that `compares` lets through. */
export async function relate(
  { reader, monitor }: Pick<Survey, "reader" | "monitor">,
  wordings: readonly Embedded[],
  compares: (own: number, other: number) => boolean,
): Promise<Relation[][]> {
  const near = wordings.map(({ vector }, own) => {
    const cosines = wordings.map((other, place) =>
      place !== own && compares(own, place) ? dot(vector, other.vector) : -1,
    );
    return topIndices(cosines, NEAREST).filter((other) => cosines[other]! >= reader.scoring.calibration.floor);
  });
  const pairs = near.flatMap((others, own) => others.map((other) => [wordings[own]!, wordings[other]!] as const));
  const judged = await reader.judge(
    pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]),
    monitor,
  );
  const next = judged.values();
  return near.map((others) =>
    others.map((other) => ({ other, says: next.next().value!, saysBack: next.next().value! })),
  );
}

/** Compares each of the trials from `first` on with those before it. */
export async function compareWithEarlier(
  survey: Survey,
  { all, centre }: Statements,
  trials: readonly Trial[],
  first: number,
): Promise<Comparison[]> {
  const wordings = trials.map(({ keyPoint }) => keyPoint);
  const [relations, scores] = await Promise.all([
    relate(survey, wordings, (own, other) => own >= first && other < own && sameSide(wordings[own]!, wordings[other]!)),
    scoreStatements(
      survey,
      trials.slice(first).map(({ matched }, i) => ({
        statements: matched.map((index) => all[index]!),
        keyPoints: wordings.slice(0, first + i),
      })),
    ),
  ]);
  return scores.map((own, i) => {
    const alsoMatch = own.map((byPlace) =>
      [...byPlace].flatMap(([place, score]) => (score >= survey.threshold ? [place] : [])),
    );
    // A wording that says much less than another would bring it responses that don't make its point.
    const alike = relations[first + i]!.filter(
      ({ says, saysBack }) => says.score >= survey.threshold || saysBack.score < survey.threshold,
    );
    const near = alike.map((relation) => {
      const { other } = relation;
      const cosine = dot(centre(wordings[first + i]!.vector), centre(wordings[other]!.vector));
      const shared = mean(alsoMatch.map((places) => Number(places.includes(other))));
      const broader = relation.saysBack.score > relation.says.score && shorter(wordings[first + i]!, wordings[other]!);
      return { other, features: sameFeatures(cosine, relation, shared), broader };
    });
    return { alsoMatch, near };
  });
}

const shorter = (a: Embedded, b: Embedded): boolean => countWords(a.text) < countWords(b.text);

function sameFeatures(cosine: number, { says, saysBack }: Relation, shared: number): number[] {
  const opposite = Math.max(says.opposite, saysBack.opposite);
  // A negation has a cosine near 1, which would outweigh any verdict.
  return [
    1,
    cosine * (1 - opposite),
    Math.min(says.score, saysBack.score),
    Math.max(says.score, saysBack.score),
    shared,
  ];
}

/** The probability that the two make the same point. */
export const samePoint = (features: readonly number[], weights: readonly number[]): number =>
  sigmoid(features.reduce((logit, feature, i) => logit + feature * weights[i]!, 0));
