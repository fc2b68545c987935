// The default method. Key points are proposed by cosine, which is cheap, and kept by what the verifier says they match.
// Later rounds look among the statements that are still unmatched, which is also where an opposite view turns up:
// to the encoder it looked covered.

import { groupBy } from "../collections.js";
import { candidateFitness } from "../text/candidates.js";
import type { Casing } from "../text/casing.js";
import { tidyKeyPoint } from "../text/tidy.js";
import { type Link, type Matcher, wording } from "./matcher.js";
import { dropDuplicates } from "./merge.js";
import { type Candidate, propose } from "./propose.js";
import type { Embedded, Statement } from "./statements.js";
import type { Draft } from "./tally.js";

const ROUNDS = 3;
/** Candidates must be at least this fit, relative to the fittest, while such candidates last. */
const LEAST_FITNESS = 0.45;

export interface Discovery {
  statements: readonly Statement[];
  responseCount: number;
  /** Null for an automatic number. */
  k: number | null;
  matcher: Matcher;
  casing: Casing;
  /** Embeds key points as they are worded for display, so that `match` gives the same counts for the same list. */
  embed(drafts: readonly Draft[]): Promise<Embedded[]>;
}

interface Chosen {
  candidate: Candidate;
  draft: Draft;
  embedded: Embedded;
}

export async function retrieveAndVerify(discovery: Discovery): Promise<Draft[]> {
  const { statements, responseCount, k, matcher } = discovery;
  const candidates = findCandidates(statements);
  const fittest = candidates.reduce((best, { fitness }) => Math.max(best, fitness), 0);
  const untried = new Set(candidates.filter(({ fitness }) => fitness >= LEAST_FITNESS * fittest));
  const least = k === null ? leastSupport(responseCount) : 1;

  let kept: Chosen[] = [];
  let unmatched = statements;
  for (let round = 0; round < ROUNDS && kept.length < (k ?? Number.POSITIVE_INFINITY); round++) {
    const open = new Set(unmatched);
    const eligible = [...untried].filter(({ statement }) => open.has(statement));
    const picked = propose(unmatched, eligible, k === null ? automaticCount(responseCount, round) : k - kept.length);
    if (picked.length === 0) break;
    for (const candidate of picked) untried.delete(candidate);

    const trial = [...kept, ...(await quoteAll(picked, discovery))];
    const links = await matcher.link(
      statements,
      trial.map(({ embedded }) => embedded),
    );
    const survivors = dropDuplicates(links, matcher.threshold, least);
    kept = survivors.map((index) => trial[index]!);
    unmatched = withoutMatches(
      statements,
      survivors.flatMap((index) => links[index]!),
      matcher.threshold,
    );
  }

  // A number that the user asked for is met even if it takes weaker or overlapping key points.
  const missing = (k ?? 1) - kept.length;
  if (missing > 0) {
    const taken = new Set(kept.map(({ candidate }) => candidate));
    const rest = candidates.filter((candidate) => !taken.has(candidate));
    kept.push(...(await quoteAll(propose(unmatched.length > 0 ? unmatched : statements, rest, missing), discovery)));
  }
  return kept.map(({ draft }) => draft);
}

/** One for each wording on each side, and none for a statement that must never be a key point. */
function findCandidates(statements: readonly Statement[]): Candidate[] {
  const rated = statements
    .map((statement) => ({ statement, fitness: candidateFitness(statement.occurrences[0]!.quote) }))
    .filter(({ fitness }) => fitness > 0);
  const groups = groupBy(rated, ({ statement }) => `${wording(statement)}\n${statement.stance}`);
  return [...groups.values()].map((same) => same.reduce((best, next) => (next.fitness > best.fitness ? next : best)));
}

async function quoteAll(picked: readonly Candidate[], { casing, embed }: Discovery): Promise<Chosen[]> {
  const drafts = picked.map(({ statement }): Draft => {
    const { quote, ...source } = statement.occurrences[0]!;
    return { id: null, text: tidyKeyPoint(quote, casing), stance: statement.stance, parent: null, source };
  });
  const embedded = await embed(drafts);
  return picked.map((candidate, index) => ({ candidate, draft: drafts[index]!, embedded: embedded[index]! }));
}

function withoutMatches(statements: readonly Statement[], links: readonly Link[], threshold: number): Statement[] {
  const matched = new Set(links.filter(({ score }) => score >= threshold).map(({ statement }) => statement));
  return statements.filter((statement) => !matched.has(statement));
}

/** How many key points to try. Larger surveys make more points, but a summary must stay short. */
function automaticCount(responseCount: number, round: number): number {
  const first = Math.min(30, Math.ceil(Math.sqrt(responseCount)));
  return Math.ceil(first / 2 ** round);
}

/** With an automatic number, a point that fewer responses make is not a key point. */
function leastSupport(responseCount: number): number {
  if (responseCount <= 5) return 1;
  return Math.max(responseCount < 50 ? 2 : 3, Math.ceil(0.005 * responseCount));
}
