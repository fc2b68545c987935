// Rounds of proposing key points, trying them and keeping the best. Later rounds look among the statements that are
// still unmatched, which is where small points and opposite views turn up: to the encoder they looked covered.

import type { Stance } from "../core/result.js";
import type { Candidate } from "./candidates.js";
import { automaticCount, isFirm, keepBest, keepDistinct, type Tried } from "./keep.js";
import { propose } from "./propose.js";
import { type Statement, voicesOf } from "./statements.js";
import { type Point, quote, relateAll, screen, type Trial, tryOut, unmatched } from "./trial.js";

export interface Search extends Trial {
  /** Null for an automatic number. */
  k: number | null;
  /** The most key points to keep. */
  most: number;
  /** The fewest responses that a key point of a side needs. */
  least(side: Stance | null): number;
  /** Whether a text only repeats the topic. */
  echoes(text: string): boolean;
  shortlist(candidates: readonly Candidate[]): Promise<Candidate[]>;
  /** The rating that a candidate needs after the first round, when the leftovers are mostly scraps. */
  lateBar: number;
}

/** Starts from `points`, of which those with no origin always stay. */
export async function search(
  points: readonly Point[],
  candidates: readonly Candidate[],
  rounds: readonly number[],
  settings: Search,
): Promise<{ kept: Tried[]; untried: Candidate[] }> {
  const { statements, k, most, least, matcher, echoes, shortlist, lateBar } = settings;
  // A given number of key points must cover as much as it can. An automatic list has room to put plain wording first.
  const plain = k === null;
  const voiceCount = voicesOf(statements, settings.authorOf).size;
  const crowded = k === null || k > Math.sqrt(voiceCount);
  const reasons = statements.filter(({ text }) => !echoes(text));
  let kept = await tryOut(points, settings);
  let untried = [...candidates];
  for (const round of points.length < most ? rounds : []) {
    const open = unmatched(statements, kept);
    const items = reasons.filter((statement) => open.has(statement));
    const rated = await shortlist(untried.filter(({ statement }) => open.has(statement)));
    const room = k === null ? automaticCount(voiceCount, round) : k - kept.length;
    // The second round tries a few more than there is room for, in case the first missed something large.
    const spare = round === 1 ? Math.ceil((k ?? 0) / 4) : 0;
    // In a short list, the place of a merged key point goes to the best of all candidates: the leftovers are too few.
    const refills = round > 0 && room > 0 && !crowded && points.length === 0;
    const beside = { keyPoints: kept.flatMap(({ origin }) => origin ?? []), unmatched: open };
    const chosen = refills ? await propose(reasons, await shortlist(untried), room, { beside }) : [];
    const isFree = ({ statement }: Candidate): boolean => !chosen.some((picked) => picked.statement === statement);
    const pool = rated.filter((candidate) => isFree(candidate) && (round === 0 || candidate.fitness >= lateBar));
    chosen.push(...(await propose(items, pool, room + spare - chosen.length, { plain })));
    const spoken = new Set([
      ...kept.map(({ draft }) => draft.stance),
      ...chosen.map(({ statement }) => statement.stance),
    ]);
    if (round > 0) chosen.push(...(await forSilentSides(items, rated, spoken)));
    if (chosen.length === 0) break;
    untried = untried.filter(isFree);

    const fresh = await quote(chosen, round, settings);
    const tried = await tryOut(
      [...kept, ...(crowded && round > 0 ? await screen(kept, fresh, settings) : fresh)],
      settings,
    );
    const distinct = keepDistinct(tried, await relateAll(tried, matcher), least, crowded);
    kept = keepBest(
      plain && matcher.verified ? distinct.filter((point) => isFirm(point, matcher.threshold)) : distinct,
      most,
    );
  }
  return { kept, untried };
}

/** One candidate for each side that has no key point yet. */
async function forSilentSides(
  items: readonly Statement[],
  pool: readonly Candidate[],
  spoken: ReadonlySet<Stance | null>,
): Promise<Candidate[]> {
  const silent = (["pro", "con"] as const).filter((side) => !spoken.has(side));
  const picks = silent.map((side) =>
    propose(
      items.filter(({ stance }) => stance === side),
      pool.filter(({ statement }) => statement.stance === side),
      1,
    ),
  );
  return (await Promise.all(picks)).flat();
}
