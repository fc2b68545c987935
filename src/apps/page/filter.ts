// A topic's figures for some of its groups only.

import { valueIn } from "../../assign/groups/groups.js";
import { addShares } from "../../assign/groups/shares.js";
import { indexBy } from "../../core/collections.js";
import { wilson } from "../../core/statistics.js";
import { countSides, type PagePoint, type PageTopic } from "../../report/page-data.js";

/** A value for each of some fields. A response must have them all. */
export type Filter = ReadonlyMap<string, string>;

const largestFirst = (a: PagePoint, b: PagePoint): number => b.count - a.count;

export function filterTopic(topic: PageTopic, filter: Filter): PageTopic {
  const wanted = [...filter];
  const responses = topic.responses.filter((response) =>
    wanted.every(([field, value]) => valueIn(response, field) === value),
  );
  const ids = new Set(responses.map(({ id }) => id));
  const isIn = ({ responseId }: { responseId: string }): boolean => ids.has(responseId);
  const points = topic.keyPoints.map((point) => ({ ...point, matches: point.matches.filter(isIn) }));
  const subtree = (point: PagePoint): string[] => [
    ...point.matches.map(({ responseId }) => responseId),
    ...points.filter(({ parent }) => parent === point.id).flatMap(subtree),
  ];
  const counted = points.map((point): PagePoint => {
    const count = point.matches.length;
    const { value: share, low, high } = wilson(count / (ids.size || 1), ids.size);
    const rejected = point.rejected?.filter((id) => ids.has(id));
    return {
      ...point,
      count,
      share,
      rejected,
      interval: { low, high },
      subtreeCount: new Set(subtree(point)).size,
      distinctCount: undefined,
      weighted: undefined,
    };
  });
  const unmatched = topic.unmatched.filter(isIn);
  const shown = { ...topic, denominator: ids.size, responses, unmatched, skipped: [], keyPoints: counted };
  const weighted = indexBy(addShares(shown, []).keyPoints, ({ id }) => id);
  return {
    ...shown,
    keyPoints: counted.map((point) => ({ ...point, weighted: weighted.get(point.id)!.weighted })).sort(largestFirst),
    sideSizes: countSides(responses),
    unmatchedCount: unmatched.length,
  };
}

/** A published page has no rows to count, so it shows the stored figures of one group. Null if that group is hidden. */
export function filterPublished(topic: PageTopic, filter: Filter): PageTopic | null {
  const at = topic.groups?.findIndex(({ field, value }) => filter.get(field) === value) ?? -1;
  const size = topic.groups?.[at]?.size;
  if (size === undefined) return null;
  const keyPoints = topic.keyPoints.map((point): PagePoint => {
    const { count, share, low, high } = point.groups![at]!;
    const figures = point.weighted
      ? { weighted: { share, low, high }, interval: undefined }
      : { interval: { low, high } };
    return { ...point, ...figures, count, share: count / size, subtreeCount: count, distinctCount: undefined };
  });
  return {
    ...topic,
    denominator: size,
    keyPoints: keyPoints.sort(largestFirst),
    sideSizes: { pro: 0, con: 0 },
    unmatchedCount: null,
  };
}
