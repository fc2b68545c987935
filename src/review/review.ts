// A result as a person has mended it. The models' counts and the person's edits are kept apart, and put together here,
// which is why a decision outlives every recount. It runs in the browser as well as in Node.

import { campaignAuthors } from "../assign/campaigns.js";
import type { Draft } from "../assign/codes.js";
import type { Hit } from "../assign/count-job.js";
import { addShares } from "../assign/groups/shares.js";
import { tally } from "../assign/tally.js";
import { compare, indexBy } from "../core/collections.js";
import type { KeyPoint, Match, Result, TopicResult, Unmatched } from "../core/result.js";
import { scoreAudit } from "./audit.js";
import type { Edit } from "./edits.js";
import { editList, type List, type Point, type Wording } from "./list.js";

/** What the models made of one topic's wordings. */
export interface Count {
  keyPoints: Pick<KeyPoint, "id" | "text" | "stance" | "matches">[];
  unmatched: Unmatched[];
}

export interface Review {
  /** The result of the analysis, which never changes. */
  draft: Result;
  /** The last recount of each topic, or null. */
  counts: readonly (Count | null)[];
  edits: readonly Edit[];
}

export const STALE_WARNING =
  "Some key points were reworded or added after the last count. Count again to bring their figures up to date.";

export const listOf = ({ draft, edits }: Pick<Review, "draft" | "edits">, index: number): List =>
  editList(
    draft.topics[index]!,
    edits.filter(({ topic }) => topic === index),
  );

export function reviewedResult(review: Review): Result {
  const { draft, counts } = review;
  const topics = draft.topics.map((topic, index) =>
    reviewedTopic(topic, listOf(review, index), counts[index] ?? null, draft),
  );
  return {
    ...draft,
    topics,
    warnings: [
      ...draft.warnings,
      ...(topics.some(({ keyPoints }) => keyPoints.some(({ stale }) => stale)) ? [STALE_WARNING] : []),
    ],
  };
}

/** The models' matches for a wording. One that was reworded keeps those of its old words until it is counted again. */
export function countedAs(
  { id, text, stance }: Wording,
  draft: Count,
  count: Count | null,
): { matches: Match[]; stale: boolean } {
  const [latest, first] = [count, draft].map((own) => own?.keyPoints.find((point) => point.id === id));
  const exact = [latest, first].find((point) => point?.text === text && point.stance === stance);
  // The id of an added key point is used again after an undo, so its old matches may be another point's.
  return { matches: (exact ?? (first && (latest ?? first)))?.matches ?? [], stale: !exact };
}

function reviewedTopic(draft: TopicResult, list: List, count: Count | null, { run }: Result): TopicResult {
  const { responses, campaigns } = draft;
  const points = [...list.points.values()];
  const placeOf = new Map(points.flatMap(({ wordings }, place) => wordings.map(({ id }) => [id, place] as const)));
  const rowOf = new Map(responses.map(({ id }, row) => [id, row]));
  const hits = responses.map((): Hit[] => []);
  const lengthOf = (responseId: string): number => responses[rowOf.get(responseId)!]!.text.length;
  for (const [place, point] of points.entries()) {
    for (const { responseId, score, start, end } of matchesOf(point, draft, count, lengthOf)) {
      hits[rowOf.get(responseId)!]!.push([place, score, start, end]);
    }
  }
  for (const { responseId, nearest } of (count ?? draft).unmatched) {
    const [own, place] = [hits[rowOf.get(responseId)!]!, placeOf.get(nearest?.keyPointId ?? "")];
    if (own.length === 0 && place !== undefined) own.push([place, nearest!.score, 0, 0]);
  }

  const opposed = indexBy(draft.keyPoints, ({ id }) => id);
  const drafts = points.map(({ wordings, parent, source }, place): Draft => {
    const [{ id, text, stance }] = wordings;
    const opposites = wordings.flatMap((wording) => opposed.get(wording.id)?.opposes ?? []);
    const opposes = opposites.flatMap((other) => placeOf.get(other) ?? []).filter((other) => other !== place);
    return { id, label: null, wordings: [text], stance, parent, source, opposes };
  });
  const counted = tally(responses, drafts, hits, run.threshold, campaigns && campaignAuthors(campaigns));
  const keyPoints = counted.keyPoints.map((keyPoint) => {
    const point = list.points.get(keyPoint.id)!;
    return mark(
      keyPoint,
      point,
      point.wordings.some((wording) => countedAs(wording, draft, count).stale),
    );
  });
  const topic: TopicResult = {
    ...draft,
    keyPoints,
    unmatched: counted.unmatched,
    ...(list.deleted.length > 0 && { deleted: list.deleted }),
    ...(list.audited.size > 0 && { audit: scoreAudit(list, keyPoints) }),
  };
  return addShares(topic, run.options.by ?? []);
}

function matchesOf(point: Point, draft: Count, count: Count | null, lengthOf: (responseId: string) => number): Match[] {
  const best = new Map<string, Match>();
  for (const wording of point.wordings) {
    for (const match of countedAs(wording, draft, count).matches) {
      const isBetter = match.score > (best.get(match.responseId)?.score ?? -1);
      if (isBetter && wording.decisions.get(match.responseId)?.accepted !== false) best.set(match.responseId, match);
    }
  }
  for (const responseId of decided(point, true)) {
    if (!best.has(responseId)) best.set(responseId, { responseId, start: 0, end: lengthOf(responseId), score: 1 });
  }
  return [...best.values()];
}

const decided = ({ wordings }: Point, verdict: boolean): Set<string> =>
  new Set(
    wordings.flatMap(({ decisions }) => [...decisions.keys()].filter((id) => decisions.get(id)!.accepted === verdict)),
  );

function mark({ matches, ...keyPoint }: KeyPoint, point: Point, stale: boolean): KeyPoint {
  const [accepted, rejected] = [decided(point, true), decided(point, false)];
  for (const { responseId } of matches) rejected.delete(responseId);
  return {
    ...keyPoint,
    ...(point.edited && { edited: true }),
    ...(stale && { stale }),
    ...(point.moved && { moved: true }),
    ...(point.wordings.length > 1 && { merged: point.wordings.slice(1).map(({ text }) => text) }),
    ...(rejected.size > 0 && { rejected: [...rejected].sort(compare) }),
    matches: matches.map((match) => (accepted.has(match.responseId) ? { ...match, accepted: true } : match)),
  };
}
