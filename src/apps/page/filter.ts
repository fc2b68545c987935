// A topic's figures for some of its groups only.

import { groupKey, valueIn } from "../../assign/groups/groups.js";
import { addShares } from "../../assign/groups/shares.js";
import { memoize } from "../../core/collections.js";
import type { KeyPoint, Theme } from "../../core/result.js";
import { wilson } from "../../core/statistics.js";
import { crosstab } from "../../report/crosstab.js";
import { wholeResponses } from "../../report/lines.js";
import { countSides, type PagePoint, type PageTopic } from "../../report/page-data.js";

/** The `groupKey` of a value for each of some fields. A response must have them all. */
export type Filter = ReadonlyMap<string, string>;

const largestFirst = (a: PagePoint, b: PagePoint): number => b.count - a.count;

export function filterTopic(topic: PageTopic, filter: Filter): PageTopic {
  const [wanted, keyOf] = [[...filter], memoize(groupKey)];
  const responses = topic.responses.filter((response) =>
    wanted.every(([field, key]) => keyOf(valueIn(response, field)) === key),
  );
  const ids = new Set(responses.map(({ id }) => id));
  const isIn = ({ responseId }: { responseId: string }): boolean => ids.has(responseId);
  function recount<Code extends Theme | KeyPoint>(code: Code): Code {
    const matches = code.matches.filter(isIn);
    const { value: share, low, high } = wilson(matches.length / (ids.size || 1), ids.size);
    const figures = { count: matches.length, share, interval: { low, high } };
    return { ...code, ...figures, matches, distinctCount: undefined, weighted: undefined };
  }
  const points = topic.keyPoints.map(recount);
  const keyPoints = points.map((code) => ({
    ...code,
    rejected: code.rejected?.filter((id) => ids.has(id)),
    subtreeCount: wholeResponses({ kind: "keyPoint", code, depth: 0 }, points).size,
  }));
  const themes = topic.themes?.map(recount).map((theme) => {
    const having = (tone: string): number => theme.matches.filter(({ sentiment }) => sentiment === tone).length;
    const sentiment = { positive: having("positive"), negative: having("negative"), neutral: having("neutral") };
    return { ...theme, sentiment: theme.sentiment && sentiment };
  });
  const suggestedThemes = topic.suggestedThemes?.map((theme) => {
    const responseIds = theme.responseIds.filter((id) => ids.has(id));
    return { ...theme, responseIds, count: responseIds.length };
  });
  const counted: PageTopic = {
    ...topic,
    ...{ denominator: ids.size, responses, themes, suggestedThemes, skipped: [], groups: undefined },
    keyPoints: keyPoints.sort(largestFirst),
    unmatched: topic.unmatched.filter(isIn),
    uncoded: topic.uncoded?.filter((id) => ids.has(id)),
  };
  // addShares keeps every other field of a line.
  const shown = addShares(counted, []) as PageTopic;
  return { ...shown, sideSizes: countSides(responses), table: crosstab(shown) };
}

/** A published page has no rows to count, so it shows one column of its table. Null if that group is hidden. */
export function filterPublished(topic: PageTopic, filter: Filter): PageTopic | null {
  const { banners, rows, weighted } = topic.table;
  const place = banners.findIndex(({ field }) => filter.has(field));
  const at = banners[place]?.groups.findIndex(({ value }) => groupKey(value) === filter.get(banners[place]!.field));
  const total = banners[place]?.groups[at ?? -1];
  if (!total) return null;
  const column = rows.map((row) => ({ ...row, total: row.across[place]!.cells[at!] ?? null, across: [] }));
  const figures = ({ id }: Theme | KeyPoint) => {
    const { count = 0, share = 0, low = 0, high = 0 } = column.find((row) => row.id === id)!.total ?? {};
    return {
      ...{ count, share: count / total.size, subtreeCount: count, distinctCount: undefined, sentiment: undefined },
      weighted: weighted && count > 0 ? { share, low, high } : undefined,
      interval: !weighted && count > 0 ? { low, high } : undefined,
      withheld: count > 0 ? [] : ["count" as const],
    };
  };
  return {
    ...topic,
    denominator: total.size,
    themes: topic.themes?.map((theme) => ({ ...theme, ...figures(theme) })),
    keyPoints: topic.keyPoints.map((point) => ({ ...point, ...figures(point) })).sort(largestFirst),
    sideSizes: { pro: 0, con: 0 },
    table: { weighted, total, banners: [], rows: column },
  };
}
