// Step 2 of the default method: the statements that can stand as key points, each with a rating of its wording.

import { wording } from "../assign/reader.js";
import { groupBy, onceEach, sum } from "../core/collections.js";
import type { Monitor } from "../core/progress.js";
import { sample } from "../core/sample.js";
import type { Scorer } from "../models/scorers.js";
import { candidateFitness } from "../text/candidates.js";
import { tidyKeyPoint } from "../text/tidy.js";
import type { Statement } from "./statements.js";

/** The most candidates in one round, whatever the size of the survey. */
const POOL = 800;
/** A part of a sentence is a little more likely than a whole one to have lost what it was about. */
const PART = 0.85;

/** A sentence that several people wrote word for word, such as "Nothing", is a point however little it says. */
const COMMON = { copies: 3, fitness: 0.46 };

export interface Candidate {
  statement: Statement;
  /** From 0 to 1: how well its wording serves as a key point. */
  fitness: number;
  /** The least that its fitness can be rated. */
  floor: number;
}

/** Rated by rules. One for each wording on each side, and none for a statement that must never be a key point. */
export function findCandidates(statements: readonly Statement[]): Candidate[] {
  const rated = statements
    .map((statement) => ({ statement, fitness: candidateFitness(statement.occurrences[0]!.quote) }))
    .filter(({ fitness }) => fitness > 0);
  const groups = groupBy(rated, ({ statement }) => `${wording(statement)}\n${statement.stance}`);
  return [...groups.values()].map((same) => {
    const { statement, fitness } = same.reduce((best, next) => (next.fitness > best.fitness ? next : best));
    const copies = sum(same.map(({ statement }) => (statement.whole ? statement.weight : 0)));
    const floor = copies >= COMMON.copies ? COMMON.fitness : 0;
    return { statement, fitness: Math.max(fitness, floor), floor };
  });
}

/** Draws a round's pool of candidates, and has the quality model, if there is one, rate them too. */
export function createShortlist(
  quality: Scorer | null,
  plain: boolean,
  monitor: Monitor,
): (candidates: readonly Candidate[]) => Promise<Candidate[]> {
  const known = new Map<string, number>();
  return async (candidates) => {
    const pool = sample(candidates, POOL, ({ statement, fitness }) => [
      statement.text,
      statement.weight * fitness ** 4,
    ]);
    const texts = pool.map(({ statement }) => tidyKeyPoint(statement.text));
    const scores = quality && (await onceEach(texts, String, (fresh) => quality.score(fresh, null, monitor), known));
    return pool.map(({ statement, fitness, floor }, i) => {
      // Weighing the rules in beside the model gives plainer wordings, which cover fewer of a debate's points.
      const rating = scores ? Math.max(0.02, scores[i]!) * (plain ? fitness ** 0.25 : 1) : fitness ** 0.6;
      return { statement, fitness: Math.max(floor, rating * (statement.whole ? 1 : PART)), floor };
    });
  };
}
