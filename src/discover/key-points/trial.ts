// A trial of a candidate: the verifier reads a few of the statements near it, and the rest are taken to score as the
// ones most like them did. For a candidate that is chosen, the count would have had to read those pairs anyway.

import { retrieve, verify } from "../../assign/match.js";
import { areNonAnswers } from "../../assign/non-answers.js";
import { type Embedded, embedAll } from "../../assign/reader.js";
import { readerFor } from "../../assign/student/teach.js";
import type { Survey } from "../../assign/survey.js";
import { groupBy, sum, topIndices } from "../../core/collections.js";
import { sample } from "../../core/sample.js";
import { dot, softmax } from "../../nn/vectors.js";
import type { Candidate } from "./candidates.js";
import { NEIGHBOURS, type Statements } from "./statements.js";

/** How many statements are verified in a trial. */
const VERIFIED = 8;
/** A verified statement that is nearer by this cosine has e times the say in another's score. */
const SMOOTHING = 0.1;

export interface Trial {
  /** The candidate as the count will embed it. */
  keyPoint: Embedded;
  /** By the index of each statement near it: the score, verified or estimated. */
  scores: Map<number, number>;
  /** The indices of the statements that are known to match. */
  matched: number[];
  /** Whether it gives no opinion, as "Yours faithfully" does not. */
  nonAnswer: boolean;
}

/** For each of the statements, its score with each key point that the count would check it against. */
export async function scoreStatements(
  survey: Survey,
  lists: readonly { statements: readonly Embedded[]; keyPoints: readonly Embedded[] }[],
): Promise<Map<number, number>[][]> {
  // The lists are joined into one, so that the verifier gets full batches.
  const keyPoints = lists.flatMap((list) => list.keyPoints);
  const scores = lists.map(({ statements }) => statements.map(() => new Map<number, number>()));
  const pairs = [];
  const places: { own: Map<number, number>; first: number }[] = [];
  let first = 0;
  for (const [index, list] of lists.entries()) {
    const texts = list.statements.map((statement) => [statement]);
    const found = await retrieve(texts, list.keyPoints, survey.models.calibration.floor);
    for (const pair of found.pairs)
      pairs.push({ ...pair, text: pair.text + places.length, keyPoint: pair.keyPoint + first });
    for (const own of scores[index]!) places.push({ own, first });
    first += list.keyPoints.length;
  }
  for (const { text, keyPoint, score } of await verify(pairs, keyPoints, survey))
    places[text]!.own.set(keyPoint - places[text]!.first, score);
  return scores;
}

/** For each statement, whether the count will find that it makes one of the key points. */
export async function findMatched(
  survey: Survey,
  { all }: Statements,
  keyPoints: readonly Embedded[],
): Promise<boolean[]> {
  // Statements are checked a response at a time, as in the count, which then has no new pair to read.
  const numbered = all.map((statement, index) => ({ ...statement, index }));
  const texts = [...groupBy(numbered, ({ responses }) => responses[0]).values()];
  const { pairs } = await retrieve(texts, keyPoints, survey.models.calibration.floor);
  const reader = await readerFor(survey, () => {
    // In the order of the sample, these are the pairs that the count's student will learn from too.
    const places = new Map(survey.sample.map((response, place) => [response, place]));
    const placeOf = ({ part }: (typeof pairs)[number]): number => places.get(part.responses[0]!)!;
    return pairs.toSorted((a, b) => placeOf(a) - placeOf(b)).map(({ part, keyPoint }) => [part, keyPoints[keyPoint]!]);
  });
  const scores = texts.map(() => new Map<number, number>());
  for (const { text, keyPoint, score } of await verify(pairs, keyPoints, { ...survey, reader }))
    scores[text]!.set(keyPoint, score);
  const matched = all.map(() => false);
  for (const { text, keyPoint, part } of pairs)
    if (scores[text]!.get(keyPoint)! >= survey.threshold) matched[part.index] = true;
  return matched;
}

export async function runTrials(
  survey: Survey,
  { all, centred }: Statements,
  candidates: readonly Candidate[],
): Promise<Trial[]> {
  const wordings = candidates.map(({ text, stance }) => ({ text, stance }));
  const keyPoints = await embedAll(wordings, survey.reader, survey.monitor);
  const nonAnswers = await areNonAnswers(keyPoints, survey);
  const plans = candidates.map(({ cosines, origin }) => {
    const near = new Set(topIndices(cosines, VERIFIED / 2));
    for (let index = 0; index < cosines.length; index++) if (cosines[index]! >= NEIGHBOURS) near.add(index);
    const others = [...near].filter((index) => index !== origin && cosines[index]! > 0).sort((a, b) => a - b);
    const drawn = sample(others, VERIFIED, (index) => [all[index]!.text, all[index]!.weight * cosines[index]! ** 4]);
    return { others, drawn };
  });
  const verified = await scoreStatements(
    survey,
    plans.map(({ drawn }, i) => ({ statements: drawn.map((index) => all[index]!), keyPoints: [keyPoints[i]!] })),
  );
  return plans.map(({ others, drawn }, i) => {
    const known = verified[i]!.map((own) => own.get(0) ?? 0);
    const estimate = (index: number): number => {
      const says = softmax(drawn.map((other) => dot(centred[index]!, centred[other]!) / SMOOTHING));
      return sum(says.map((say, place) => say * known[place]!));
    };
    const scores = new Map(others.map((index) => [index, known[drawn.indexOf(index)] ?? estimate(index)]));
    const matched = drawn.filter((_, place) => known[place]! >= survey.threshold);
    const { origin } = candidates[i]!;
    if (origin !== null) {
      scores.set(origin, 1);
      matched.push(origin);
    }
    return { keyPoint: keyPoints[i]!, scores, matched, nonAnswer: nonAnswers[i]! };
  });
}
