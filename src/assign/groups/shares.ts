// The share of a theme or a key point in a sample, with survey weights, and in each group of responses.

import { groupBy, indexBy, sum } from "../../core/collections.js";
import {
  type GroupShare,
  type KeyPoint,
  NOT_SAMPLED,
  type Response,
  type ResponseGroup,
  type Share,
  type Theme,
  type TopicResult,
} from "../../core/result.js";
import { wilson } from "../../core/statistics.js";
import { groupResponses } from "./groups.js";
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

export const isWeighted = (responses: readonly Response[]): boolean =>
  responses.some(({ weight }) => weight !== undefined);

/** The number of responses, the sum of their weights, and how many of equal weight would tell as much. */
export interface Base {
  size: number;
  weightedSize: number;
  effectiveSize: number;
}

const baseOf = (mass: Mass): Base => ({
  size: mass.count,
  weightedSize: mass.weight,
  effectiveSize: effectiveSize(mass),
});

export interface Comparison {
  total: Base;
  /** Those of each field in turn. */
  groups: (ResponseGroup & Base)[];
  /** Each set's share of everyone and of each group. The tests of one call are corrected together. */
  measure(sets: readonly (readonly Response[])[]): { overall: Share; groups: GroupShare[] }[];
}

/** Groups the responses by each field, ready to measure any sets of them. Shares are weighted if the responses are. */
export function compareGroups(responses: readonly Response[], by: readonly string[]): Comparison {
  const everyone = massOf(responses);
  const fields = by.map((field) => {
    const groups = groupResponses(responses, field).map((group) => ({ ...group, field, mass: massOf(group.members) }));
    const placeOf = new Map<Response, number>();
    for (const [place, { members }] of groups.entries()) for (const member of members) placeOf.set(member, place);
    return { groups, placeOf };
  });

  const measure: Comparison["measure"] = (sets) => {
    const measured = sets.map((set) => {
      const all = massOf(set);
      const cells = fields.flatMap(({ groups, placeOf }) => {
        const members = groupBy(set, (response) => placeOf.get(response));
        return groups.map(({ field, value, mass }, place) => {
          const hits = massOf(members.get(place) ?? []);
          const tested = groups.length > 1;
          const p = tested ? pValue(hits, mass, without(all, hits), without(everyone, mass)) : 1;
          // The second of two groups against the rest is the same test as the first.
          return { field, value, mass, hits, p, tested, mirrored: groups.length === 2 && place === 1 };
        });
      });
      return { overall: shareOf(all, everyone), cells };
    });
    const tests = measured.flatMap(({ cells }) => cells.filter(({ tested, mirrored }) => tested && !mirrored));
    const corrected = new Map(holm(tests.map(({ p }) => p)).map((p, index) => [tests[index]!, p]));
    return measured.map(({ overall, cells }) => ({
      overall,
      groups: cells.map((cell, index): GroupShare => {
        const own = shareOf(cell.hits, cell.mass);
        const test = cell.mirrored ? cells[index - 1]! : cell;
        const p = corrected.get(test) ?? 1;
        const differs = p >= SIGNIFICANCE ? null : own.share > overall.share ? "higher" : "lower";
        return {
          field: cell.field,
          value: cell.value,
          count: cell.hits.count,
          ...own,
          p,
          unadjustedP: test.p,
          differs,
        };
      }),
    }));
  };
  return {
    total: baseOf(everyone),
    groups: fields.flatMap(({ groups }) => groups.map(({ field, value, mass }) => ({ field, value, ...baseOf(mass) }))),
    measure,
  };
}

/**
 * Gives themes and key points intervals if the responses are a sample, weighted shares if they have weights, and a share
 * for each value of each field in `by`. Themes are corrected apart from key points, so neither changes the other's marks.
 */
export function addShares(topic: TopicResult, by: readonly string[]): TopicResult {
  const sampled = topic.skipped.some(({ reason }) => reason === NOT_SAMPLED);
  const weighted = isWeighted(topic.responses);
  if (!sampled && !weighted && by.length === 0) return topic;
  const byId = indexBy(topic.responses, ({ id }) => id);
  const { total, groups, measure } = compareGroups(topic.responses, by);

  function withShares<Code extends Theme | KeyPoint>(codes: readonly Code[]): Code[] {
    const measured = measure(codes.map(({ matches }) => matches.map(({ responseId }) => byId.get(responseId)!)));
    return codes.map(({ matches, ...code }, at) => {
      const { low, high } = wilson(code.share, topic.denominator);
      return {
        ...code,
        ...(sampled && { interval: { low, high } }),
        ...(weighted && { weighted: measured[at]!.overall }),
        ...(by.length > 0 && { groups: measured[at]!.groups }),
        matches,
      } as Code;
    });
  }
  return {
    ...topic,
    ...(topic.themes && { themes: withShares(topic.themes) }),
    keyPoints: withShares(topic.keyPoints),
    ...(weighted && { effectiveSize: total.effectiveSize }),
    ...(by.length > 0 && { groups: groups.map(({ weightedSize: _, ...group }) => group) }),
  };
}
