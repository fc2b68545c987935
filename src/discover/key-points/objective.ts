// The objective: the sum, over statements, of each one's weight times its cover by the best key point for it. Cover
// starts as an estimate from the vectors. The slower models correct it for the candidates that look best, and the
// choice is made again, so they read few of the others.

import type { Survey } from "../../assign/survey.js";
import { groupBy, memoize, topIndices } from "../../core/collections.js";
import type { Scorer } from "../../models/scorers.js";
import { dot, type Vector } from "../../nn/vectors.js";
import { chooseFacilities } from "../facility-location.js";
import type { Candidate } from "./candidates.js";
import type { Objective } from "./parameters.js";
import type { Statements } from "./statements.js";
import { findMatched, runTrials, type Trial } from "./trial.js";

/** How often the choice is made again after the quality model, and then the verifier, has read it. */
const PASSES = { rating: 2, trial: 2 };
/** Before any choice, the quality model reads this many of the candidates whose wording is estimated this high. */
const [RATED_FIRST, LIKELY] = [400, 0.4];
/** The quality model reads this many other wordings of each candidate that looks best. */
const ALTERNATIVES = 5;
/** A list that may end early has no key point whose wording is rated lower. */
const LEAST_WORDING = 0.3;
/** More than any candidate can gain from statements. */
const REQUIRED = 1e4;

export interface Problem {
  survey: Survey;
  statements: Statements;
  objective: Objective;
  /** The question or motion, embedded. */
  question: Vector | null;
  quality: Scorer | null;
  /** Sides or themes that must each get a key point: how many, and those that a candidate would serve. */
  groups: { count: number; of(candidate: Candidate): number[] };
}

export interface Search {
  /** Up to `count` of the candidates, best first, by what is known so far. Each adds `leastGain` to those before it. */
  best(pool: readonly Candidate[], count: number, leastGain?: number): Candidate[];
  /** The same, after the models have read those that look best. All that it returns have had a trial. */
  propose(open: readonly Candidate[], count: number, leastGain?: number): Promise<Candidate[]>;
  /** Has the quality model, if there is one, rate those that it has not. */
  rate(candidates: readonly Candidate[]): Promise<void>;
  /** Runs the trials that have not been run. */
  tryOut(candidates: readonly Candidate[]): Promise<void>;
  trialOf(candidate: Candidate): Trial;
  /** Later candidates gain nothing for what this one covers. */
  passOver(candidate: Candidate): void;
  /** Later candidates gain nothing for the statements that match these, nor for their groups, and less for those near. */
  leaveUnmatched(listed: readonly Candidate[]): Promise<void>;
}

export function createSearch({ survey, statements, objective, question, quality, groups }: Problem): Search {
  const { all } = statements;
  const weights = new Float32Array(all.length + groups.count).fill(REQUIRED);
  const weigh = (matched: readonly boolean[]): void => {
    const left = all.map(({ weight }, index) => (matched[index] ? 0 : weight));
    weights.set(statements.crowds(left).map((crowd, index) => left[index]! / (1 + crowd) ** objective.crowding));
  };
  weigh([]);
  const covered = new Float32Array(weights.length);
  const [ratings, trials] = [new Map<Candidate, number>(), new Map<Candidate, Trial>()];
  const byResponse = groupBy(all.keys(), (index) => all[index]!.responses[0]!.id);

  /** From 0 to 1 for each statement, whatever the wording is like. */
  function coverOf(candidate: Candidate, scores = trials.get(candidate)?.scores): Float32Array {
    const { coverFrom, coverTo, verifier } = objective;
    const { cosines } = candidate;
    const cover = new Float32Array(weights.length);
    for (let i = 0; i < cosines.length; i++)
      if (cosines[i]! > coverFrom) cover[i] = Math.min(1, (cosines[i]! - coverFrom) / (coverTo - coverFrom));
    for (const [i, score] of scores ?? []) cover[i]! += verifier * (score - cover[i]!);
    return cover;
  }

  function wordingOf(candidate: Candidate): number {
    const { estimate, copies } = candidate;
    const rated = Math.sqrt((ratings.get(candidate) ?? estimate) * estimate);
    // What many people wrote as their whole answer, such as "Nothing", can be understood, however little it says.
    return Math.max(rated, 0.01, 0.6 - 0.6 / Math.max(1, copies));
  }

  function worthOf(candidate: Candidate): number {
    const { vector } = candidate;
    const restating = question ? Math.min(0.99, Math.max(0, dot(vector, question))) ** objective.restating : 0;
    return wordingOf(candidate) ** objective.wording * (1 - restating);
  }

  const groupsOf = memoize(groups.of);
  const rows = new Map<Candidate, Float32Array>();
  function rowOf(candidate: Candidate): Float32Array {
    if (rows.has(candidate)) return rows.get(candidate)!;
    const [row, worth] = [coverOf(candidate), worthOf(candidate)];
    for (let i = 0; i < all.length; i++) row[i]! *= worth;
    for (const i of byResponse.get(candidate.draft.source!.responseId) ?? [])
      row[i]! *= 1 - (1 - objective.ownResponse) / all[i]!.responses.length;
    for (const group of groupsOf(candidate)) row[all.length + group] = 1;
    rows.set(candidate, row);
    return row;
  }

  async function learn<Value>(
    known: Map<Candidate, Value>,
    candidates: readonly Candidate[],
    read: (fresh: Candidate[]) => Promise<Value[]>,
  ): Promise<void> {
    const fresh = [...new Set(candidates)].filter((candidate) => !known.has(candidate));
    if (fresh.length === 0) return;
    for (const [index, value] of (await read(fresh)).entries()) {
      known.set(fresh[index]!, value);
      rows.delete(fresh[index]!);
    }
  }
  const tryOut: Search["tryOut"] = (candidates) =>
    learn(trials, candidates, (fresh) => runTrials(survey, statements, fresh));

  const rate: Search["rate"] = async (candidates) => {
    const texts = (fresh: Candidate[]): string[] => fresh.map(({ text }) => text);
    if (quality) await learn(ratings, candidates, (fresh) => quality.score(texts(fresh), null, survey.monitor));
  };
  const best: Search["best"] = (pool, count, leastGain) =>
    chooseFacilities({ covers: pool.map(rowOf), weights, covered }, count, { leastGain, swaps: false }).map(
      (index) => pool[index]!,
    );
  const passOver: Search["passOver"] = (candidate) => {
    const cover = coverOf(candidate);
    for (let i = 0; i < cover.length; i++) covered[i] = Math.max(covered[i]!, cover[i]!);
  };

  return {
    ...{ best, rate, tryOut, passOver },
    async leaveUnmatched(listed) {
      const keyPoints = listed.map((candidate) => trials.get(candidate)!.keyPoint);
      weigh(await findMatched(survey, statements, keyPoints));
      for (const candidate of listed) {
        const cover = coverOf(candidate, new Map());
        for (let i = 0; i < all.length; i++) covered[i] = Math.max(covered[i]!, (1 - objective.verifier) * cover[i]!);
        for (const group of groupsOf(candidate)) covered[all.length + group] = 1;
      }
    },
    trialOf: (candidate) => trials.get(candidate)!,
    async propose(open, count, leastGain) {
      const withAlternatives = (pick: Candidate): Candidate[] => {
        const fits = open.map((other) => other.cosines[pick.origin!]! * other.estimate);
        return [pick, ...topIndices(fits, ALTERNATIVES).map((index) => open[index]!)];
      };
      await rate(open.filter(({ estimate }) => estimate >= LIKELY).slice(0, RATED_FIRST));
      for (let pass = 0; quality && pass < PASSES.rating; pass++)
        await rate(best(open, count, leastGain).flatMap(withAlternatives));
      let rated = quality ? open.filter((candidate) => ratings.has(candidate)) : open;
      if (leastGain !== undefined) rated = rated.filter((candidate) => wordingOf(candidate) >= LEAST_WORDING);
      for (let pass = 0; pass < PASSES.trial; pass++) {
        const picks = best(rated, count, leastGain);
        await tryOut(picks);
        const nonAnswers = picks.filter((pick) => trials.get(pick)!.nonAnswer);
        for (const pick of nonAnswers) passOver(pick);
        rated = rated.filter((candidate) => !trials.get(candidate)?.nonAnswer);
      }
      const tried = rated.filter((candidate) => trials.has(candidate));
      return best(tried, count, leastGain);
    },
  };
}
