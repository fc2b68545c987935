// Precision and recall of the counts, from a random sample of responses that a person has coded without seeing them.

import { compare, sum } from "../core/collections.js";
import { seededRandom, shuffled } from "../core/random.js";
import type { Audit, AuditShare, KeyPoint, Theme, TopicResult } from "../core/result.js";
import { wilson } from "../core/statistics.js";
import { type Codebook, isNet } from "./codebook.js";
import { type List, lineage, type Point } from "./list.js";

/** The ids in a random and fixed order. None can be passed over, so any start of it is a random sample. */
export const auditOrder = ({ responses }: TopicResult): string[] =>
  shuffled(responses.map(({ id }) => id).sort(compare), seededRandom(1));

export const nextToJudge = (topic: TopicResult, audited: ReadonlySet<string>): string | null =>
  auditOrder(topic).find((id) => !audited.has(id)) ?? null;

/** The key points that an audited response was judged to make. */
export const madeBy = ({ points }: List, responseId: string): Point[] =>
  [...points.values()].filter(({ wordings }) => wordings.some(({ judged }) => judged.get(responseId)));

/**
 * Whoever makes a sub-point also makes the point above it. A key point added after a response was judged is left out for it,
 * unless it has been merged with one that was on show.
 */
export function scoreAudit(list: List, keyPoints: readonly KeyPoint[]): Audit {
  const matched = new Map(
    keyPoints.map(({ id, matches }) => [list.points.get(id)!, new Set(matches.map(({ responseId }) => responseId))]),
  );
  const withParents = (some: Point[]) => new Set(some.flatMap((point) => lineage(list, point)));
  const all = [...list.points.values()];
  const rows = [...list.audited].map((id) => {
    const made = madeBy(list, id);
    const shown = all.filter((point) => point.wordings.some(({ judged }) => judged.has(id)));
    const counted = shown.filter((point) => matched.get(point)!.has(id));
    const [right, found] = [withParents(made), withParents(counted)];
    return {
      precision: { hits: counted.filter((point) => right.has(point)).length, total: counted.length },
      recall: { hits: made.filter((point) => found.has(point)).length, total: made.length },
    };
  });
  return summarise(rows);
}

/** A net or a catch-all only follows from the others, and is not scored. Nor is a theme for a response judged before it was made. */
export function scoreThemeAudit({ themes, audited }: Codebook, counted: readonly Theme[]): Audit {
  const members = new Map(counted.map(({ id, matches }) => [id, new Set(matches.map(({ responseId }) => responseId))]));
  const scored = themes.filter(({ id, catchAll }) => !catchAll && !isNet(themes, id));
  return summarise(
    [...audited].map((response) => {
      const given = scored.filter(({ judged }) => judged.get(response));
      const found = scored.filter(({ id, judged }) => judged.has(response) && members.get(id)!.has(response));
      const hits = found.filter((theme) => given.includes(theme)).length;
      return { precision: { hits, total: found.length }, recall: { hits, total: given.length } };
    }),
  );
}

/** For one response. */
interface Pairs {
  hits: number;
  total: number;
}

const summarise = (rows: readonly Record<"precision" | "recall", Pairs>[]): Audit => ({
  responses: rows.length,
  precision: estimate(rows.map(({ precision }) => precision)),
  recall: estimate(rows.map(({ recall }) => recall)),
});

/**
 * Responses are sampled, not pairs, and one response's pairs tend to be right or wrong together. So Wilson's interval
 * takes the effective number of pairs, from the variance of a ratio (Cochran 1977, section 3.12).
 */
function estimate(rows: readonly Pairs[]): AuditShare {
  const [hits, total] = [sum(rows.map((row) => row.hits)), sum(rows.map((row) => row.total))];
  const share = hits / (total || 1);
  const variance = sum(rows.map((row) => (row.hits - share * row.total) ** 2)) / (total ** 2 || 1);
  const size =
    variance > 1e-12 ? Math.min(total, (share * (1 - share)) / variance) : rows.filter((row) => row.total > 0).length;
  const { low, high } = wilson(share, size);
  return { hits, total, share, low, high };
}
