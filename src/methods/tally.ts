// From scored statements to the counts of the result format.

import { compare } from "../collections.js";
import type { KeyPoint, Match, Response, TopicResult, Unmatched } from "../result.js";
import type { Link } from "./matcher.js";

/** A key point before it is counted. One without an id is numbered by its rank. */
export interface Draft extends Pick<KeyPoint, "text" | "stance" | "parent" | "source"> {
  id: string | null;
}

/** `links` has an entry for each draft. */
export function tally(
  responses: readonly Response[],
  drafts: readonly Draft[],
  links: readonly (readonly Link[])[],
  threshold: number,
): Pick<TopicResult, "keyPoints" | "unmatched"> {
  const texts = new Map(responses.map(({ id, text }) => [id, text]));
  const bestFirst = (a: Match, b: Match): number =>
    b.score - a.score ||
    compare(texts.get(a.responseId)!, texts.get(b.responseId)!) ||
    compare(a.responseId, b.responseId);

  const ranked = drafts
    .map((draft, index) => {
      const scored = bestOfEachResponse(links[index]!);
      return { ...draft, scored, matches: scored.filter(({ score }) => score >= threshold).sort(bestFirst) };
    })
    .sort(
      (a, b) =>
        b.matches.length - a.matches.length ||
        compare(a.text, b.text) ||
        compare(a.id ?? a.stance ?? "", b.id ?? b.stance ?? ""),
    )
    .map((point, rank) => ({ ...point, id: point.id ?? `kp${rank + 1}` }));

  const byId = new Map(ranked.map((point) => [point.id, { ...point, subtree: new Set<string>() }]));
  const nearest = new Map<string, NonNullable<Unmatched["nearest"]>>();
  for (const { id, matches, scored } of ranked) {
    for (let above = byId.get(id); above; above = above.parent === null ? undefined : byId.get(above.parent)) {
      for (const { responseId } of matches) above.subtree.add(responseId);
    }
    for (const { responseId, score } of scored) {
      if (score > (nearest.get(responseId)?.score ?? -1)) nearest.set(responseId, { keyPointId: id, score });
    }
  }

  return {
    keyPoints: [...byId.values()].map(({ id, text, stance, parent, source, matches, subtree }) => ({
      ...{ id, text, stance, parent, source },
      count: matches.length,
      share: matches.length / Math.max(1, responses.length),
      subtreeCount: subtree.size,
      matches,
    })),
    unmatched: responses
      .map(({ id }) => ({ responseId: id, nearest: nearest.get(id) ?? null }))
      .filter((entry) => entry.nearest === null || entry.nearest.score < threshold),
  };
}

/** Of equal scores, the shortest span and then the earliest. */
function bestOfEachResponse(links: readonly Link[]): Match[] {
  const all = links.flatMap(({ statement, score }) =>
    statement.occurrences.map(({ responseId, start, end }) => ({ responseId, start, end, score })),
  );
  const worstFirst = all.sort((a, b) => a.score - b.score || b.end - b.start - (a.end - a.start) || b.start - a.start);
  return [...new Map(worstFirst.map((match) => [match.responseId, match])).values()];
}
