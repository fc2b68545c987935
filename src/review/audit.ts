// Precision and recall of the counts, from a random sample of responses that a person has coded without seeing them.

import { compare, sum } from "../core/collections.js";
import { seededRandom, shuffled } from "../core/random.js";
import type { Audit, AuditShare, KeyPoint, TopicResult } from "../core/result.js";
import { wilson } from "../core/statistics.js";
import { type List, lineage, type Point } from "./list.js";

/** The next response to judge. The order is random and fixed, and none can be passed over, so any start of it is a random sample. */
export function nextToJudge({ responses }: TopicResult, audited: ReadonlySet<string>): string | null {
  const ids = responses.map(({ id }) => id).sort(compare);
  return shuffled(ids, seededRandom(1)).find((id) => !audited.has(id)) ?? null;
}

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
  return {
    responses: rows.length,
    precision: estimate(rows.map(({ precision }) => precision)),
    recall: estimate(rows.map(({ recall }) => recall)),
  };
}

/**
 * Responses are sampled, not pairs, and one response's pairs tend to be right or wrong together. So Wilson's interval
 * takes the effective number of pairs, from the variance of a ratio (Cochran 1977, section 3.12).
 */
function estimate(rows: readonly { hits: number; total: number }[]): AuditShare {
  const [hits, total] = [sum(rows.map((row) => row.hits)), sum(rows.map((row) => row.total))];
  const share = hits / (total || 1);
  const variance = sum(rows.map((row) => (row.hits - share * row.total) ** 2)) / (total ** 2 || 1);
  const size =
    variance > 1e-12 ? Math.min(total, (share * (1 - share)) / variance) : rows.filter((row) => row.total > 0).length;
  const { low, high } = wilson(share, size);
  return { hits, total, share, low, high };
}
