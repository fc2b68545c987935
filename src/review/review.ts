// A result as a person has edited it. The models' counts and the person's edits are kept apart, and put together here,
// which is why a decision outlives every recount. It runs in the browser as well as in Node.

import { campaignAuthors } from "../assign/campaigns.js";
import type { Draft } from "../assign/codes.js";
import type { Hit } from "../assign/count-job.js";
import { addShares } from "../assign/groups/shares.js";
import { tally } from "../assign/tally.js";
import { compare, indexBy } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { KeyPoint, Match, Result, TopicResult } from "../core/result.js";
import { nextToJudge, scoreAudit } from "./audit.js";
import { type Counts, type Matches, matchesFor } from "./counts.js";
import type { Edit } from "./edits.js";
import { editList, type List, type Point } from "./list.js";
import { type ThemeCount, themeMatchesFor } from "./theme-counts.js";
import { codesById, withThemes } from "./themes.js";

export interface Review {
  /** The result of the analysis, which never changes. */
  draft: Result;
  /** The recounts of each topic, or null. */
  counts: readonly (Counts | null)[];
  /** The last count of each topic's themes, or null. */
  themeCounts?: readonly (ThemeCount | null)[];
  edits: readonly Edit[];
}

export const STALE_WARNING =
  "Some key points were reworded or added after the last count. Count again to bring their figures up to date.";

export const THEMES_STALE_WARNING =
  "Some themes or coded responses were changed after the last count. Count again to bring the figures up to date.";

export const isStale = ({ warnings }: Result): boolean =>
  warnings.includes(STALE_WARNING) || warnings.includes(THEMES_STALE_WARNING);

export function listOf({ draft, edits }: Pick<Review, "draft" | "edits">, index: number): List {
  const topic = draft.topics[index];
  if (!topic) throw new KpaError(`There is no topic ${index}. They are numbered from 0.`);
  return editList(
    topic,
    edits.filter((edit) => edit.topic === index),
  );
}

/** Throws if the edit can't be made next. */
export function checkEdit({ draft, edits }: Pick<Review, "draft" | "edits">, edit: Edit): void {
  listOf({ draft, edits: [...edits, edit] }, edit.topic);
  if (edit.type !== "judge" && edit.type !== "theme-judge") return;
  const list = listOf({ draft, edits }, edit.topic);
  const { audited } = edit.type === "judge" ? list : list.codebook;
  if (!audited.has(edit.responseId) && edit.responseId !== nextToJudge(draft.topics[edit.topic]!, audited))
    throw new KpaError("An audit is of a random sample. Judge the response that it gives you.");
}

export function reviewedResult(review: Review): Result {
  const { draft } = review;
  const topics = draft.topics.map((_, index) => reviewedTopic(review, index));
  return {
    ...draft,
    topics,
    warnings: [
      ...draft.warnings,
      ...(topics.some(({ keyPoints }) => keyPoints.some(({ stale }) => stale)) ? [STALE_WARNING] : []),
      ...(staleThemes(review).length > 0 ? [THEMES_STALE_WARNING] : []),
    ],
  };
}

/** The places of the topics whose themes have to be counted again. */
export const staleThemes = (review: Review): number[] =>
  review.draft.topics.flatMap((draft, index) =>
    themeMatchesFor(listOf(review, index), draft, review.themeCounts?.[index] ?? null).isStale ? [index] : [],
  );

export function reviewedTopic(review: Review, index: number): TopicResult {
  const [list, draft, { run }] = [listOf(review, index), review.draft.topics[index]!, review.draft];
  const counted = withKeyPoints(draft, list, matchesFor(list, draft, review.counts[index] ?? null), run.threshold);
  const found = themeMatchesFor(list, draft, review.themeCounts?.[index] ?? null);
  // Themes that were found are sorted by count, and stay so. A codebook's keep their order.
  const isRanked =
    run.command === "analyze" &&
    (draft.themes ?? []).every(
      ({ parent, count }, at, all) => parent === null && count <= (all[at - 1] ?? { count }).count,
    );
  return addShares(withThemes(counted, list, found, isRanked), run.options.by ?? []);
}

function withKeyPoints(draft: TopicResult, list: List, found: Matches, threshold: number): TopicResult {
  const { responses, campaigns } = draft;
  const codes = codesById(list.codebook, responses);
  const points = [...list.points.values()];
  const placeOf = new Map(points.flatMap(({ wordings }, place) => wordings.map(({ id }) => [id, place] as const)));
  const rowOf = new Map(responses.map(({ id }, row) => [id, row]));
  const hits = responses.map((): Hit[] => []);
  const lengthOf = (responseId: string): number => responses[rowOf.get(responseId)!]!.text.length;
  for (const [place, point] of points.entries()) {
    for (const { responseId, score, start, end } of matchesOf(point, found, codes, lengthOf)) {
      hits[rowOf.get(responseId)!]!.push([place, score, start, end]);
    }
  }
  for (const { responseId, nearest } of found.unmatched) {
    const [own, place] = [hits[rowOf.get(responseId)!]!, placeOf.get(nearest?.keyPointId ?? "")];
    if (own.length === 0 && place !== undefined) own.push([place, nearest!.score, 0, 0]);
  }

  const opposed = indexBy(draft.keyPoints, ({ id }) => id);
  const drafts = points.map(({ wordings, label, theme, parent, source }, place): Draft => {
    const [{ id, text, stance }] = wordings;
    const opposites = wordings.flatMap((wording) => opposed.get(wording.id)?.opposes ?? []);
    const opposes = opposites.flatMap((other) => placeOf.get(other) ?? []).filter((other) => other !== place);
    return {
      id,
      label,
      ...(opposed.get(id)?.modelWritten && label === opposed.get(id)!.label && { modelWritten: true }),
      wordings: [text],
      stance,
      parent,
      source,
      opposes,
      ...(list.codebook.themes.length > 0 && { theme }),
    };
  });
  const counted = tally(responses, drafts, hits, threshold, campaigns && campaignAuthors(campaigns));
  const keyPoints = counted.keyPoints.map((keyPoint) => {
    const point = list.points.get(keyPoint.id)!;
    return mark(
      keyPoint,
      point,
      point.wordings.some((wording) => found.of(wording).stale),
    );
  });
  return {
    ...draft,
    keyPoints,
    unmatched: counted.unmatched,
    ...(list.deleted.length > 0 && { deleted: list.deleted }),
    ...(list.audited.size > 0 && { audit: scoreAudit(list, keyPoints) }),
  };
}

/** A response that a person coded makes no key point of a theme that they didn't give it, unless they accepted that too. */
function matchesOf(
  point: Point,
  found: Matches,
  codes: ReadonlyMap<string, readonly string[]>,
  lengthOf: (responseId: string) => number,
): Match[] {
  const best = new Map<string, Match>();
  for (const wording of point.wordings) {
    for (const match of found.of(wording).matches) {
      const isBetter = match.score > (best.get(match.responseId)?.score ?? -1);
      const fitsCodes = point.theme === null || (codes.get(match.responseId)?.includes(point.theme) ?? true);
      if (isBetter && (wording.decisions.get(match.responseId)?.accepted ?? fitsCodes))
        best.set(match.responseId, match);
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
    ...(point.absorbed && { mergedInReview: true }),
    ...(rejected.size > 0 && { rejected: [...rejected].sort(compare) }),
    matches: matches.map((match) => (accepted.has(match.responseId) ? { ...match, accepted: true } : match)),
  };
}
