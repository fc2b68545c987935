// A key point's share in a sample, with survey weights, and in each group of responses.

import { compare, groupBy, indexBy, sum } from "../../core/collections.js";
import {
  type GroupShare,
  type KeyPoint,
  NOT_SAMPLED,
  type Response,
  type ResponseGroup,
  type Share,
  type TopicResult,
} from "../../core/result.js";
import { wilson } from "../../core/statistics.js";
import { fisherExact, holm } from "./significance.js";

const SIGNIFICANCE = 0.05;

/** Sums over some responses: of 1, of their weights, and of their squared weights. */
interface Mass {
  count: number;
  weight: number;
  squares: number;
}

function massOf(responses: readonly Response[]): Mass {
  // Sorted, because a sum of floats depends on its order.
  const weights = new Float64Array(responses.length).map((_, index) => responses[index]!.weight ?? 1).sort();
  return { count: weights.length, weight: sum(weights), squares: sum(weights.map((weight) => weight ** 2)) };
}

const without = (all: Mass, part: Mass): Mass => ({
  count: all.count - part.count,
  weight: all.weight - part.weight,
  squares: all.squares - part.squares,
});

/** Kish's effective sample size: how many responses of equal weight would tell as much. */
const effectiveSize = ({ count, weight, squares }: Mass): number =>
  squares > 0 ? Math.min(count, weight ** 2 / squares) : 0;

function shareOf(hits: Mass, all: Mass): Share {
  const { value, low, high } = wilson(all.weight > 0 ? Math.min(1, hits.weight / all.weight) : 0, effectiveSize(all));
  return { share: value, low, high };
}

function pValue(hits: Mass, size: Mass, otherHits: Mass, otherSize: Mass): number {
  const cells = (part: Mass, whole: Mass): [number, number] => {
    const effective = Math.round(effectiveSize(whole));
    return [Math.round(Math.max(0, shareOf(part, whole).share) * effective), effective];
  };
  return fisherExact(...cells(hits, size), ...cells(otherHits, otherSize));
}

function addIntervals(topic: TopicResult): TopicResult {
  if (!topic.skipped.some(({ reason }) => reason === NOT_SAMPLED)) return topic;
  const keyPoints = topic.keyPoints.map(({ matches, ...keyPoint }): KeyPoint => {
    const { low, high } = wilson(keyPoint.share, topic.denominator);
    return { ...keyPoint, interval: { low, high }, matches };
  });
  return { ...topic, keyPoints };
}

/** Adds intervals if the responses are a sample, weighted shares if they have weights, and a share for each value of each field in `by`. */
export function addShares(counted: TopicResult, by: readonly string[]): TopicResult {
  const topic = addIntervals(counted);
  const weighted = topic.responses.some(({ weight }) => weight !== undefined);
  if (!weighted && by.length === 0) return topic;
  const byId = indexBy(topic.responses, ({ id }) => id);
  const everyone = massOf(topic.responses);
  const groups = by.flatMap((field) => {
    const values = [...groupBy(topic.responses, (response) => valueIn(response, field))].sort(([a], [b]) =>
      byValue(a, b),
    );
    return values.map(([value, members], index) => ({
      ...{ field, value, mass: massOf(members) },
      // The second of two groups against the rest is the same test as the first.
      mirrored: values.length === 2 && index === 1,
      tested: values.length > 1,
    }));
  });

  const measured = topic.keyPoints.map((keyPoint) => {
    const matched = keyPoint.matches.map(({ responseId }) => byId.get(responseId)!);
    const all = massOf(matched);
    const members = new Map(by.map((field) => [field, groupBy(matched, (response) => valueIn(response, field))]));
    const cells = groups.map((group) => {
      const hits = massOf(members.get(group.field)!.get(group.value) ?? []);
      return {
        ...group,
        hits,
        p: group.tested ? pValue(hits, group.mass, without(all, hits), without(everyone, group.mass)) : 1,
      };
    });
    return { keyPoint, overall: shareOf(all, everyone), cells };
  });
  const tests = measured.flatMap(({ cells }) => cells.filter(({ tested, mirrored }) => tested && !mirrored));
  const corrected = new Map(holm(tests.map(({ p }) => p)).map((p, index) => [tests[index]!, p]));

  const keyPoints = measured.map(({ keyPoint: { matches, ...keyPoint }, overall, cells }): KeyPoint => {
    const shares = cells.map((cell, index): GroupShare => {
      const own = shareOf(cell.hits, cell.mass);
      const p = corrected.get(cell.mirrored ? cells[index - 1]! : cell) ?? 1;
      const differs = p >= SIGNIFICANCE ? null : own.share > overall.share ? "higher" : "lower";
      return { field: cell.field, value: cell.value, count: cell.hits.count, ...own, p, differs };
    });
    return { ...keyPoint, ...(weighted && { weighted: overall }), ...(by.length > 0 && { groups: shares }), matches };
  });
  const sizes = groups.map(
    ({ field, value, mass }): ResponseGroup => ({ field, value, size: mass.count, effectiveSize: effectiveSize(mass) }),
  );
  return {
    ...topic,
    keyPoints,
    ...(weighted && { effectiveSize: effectiveSize(everyone) }),
    ...(by.length > 0 && { groups: sizes }),
  };
}

export const valueIn = ({ fields }: Response, field: string): string =>
  Object.hasOwn(fields, field) ? fields[field]!.trim() : "";

/** Numbers in their own order, then text, then the blank. */
function byValue(a: string, b: string): number {
  const rank = (value: string): number => (value === "" ? 2 : Number.isFinite(Number(value)) ? 0 : 1);
  return rank(a) - rank(b) || (rank(a) === 0 ? Number(a) - Number(b) : 0) || compare(a, b);
}
