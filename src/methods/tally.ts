// From scored statements to the counts of the result format.

import { compare } from "../collections.js";
import type { KeyPoint, Match, Response, TopicResult, Unmatched } from "../result.js";
import type { Link } from "./matcher.js";

/** A key point before it is counted. One without an id is numbered by its rank. */
export interface Draft extends Pick<KeyPoint, "text" | "stance" | "parent" | "source"> {
  id: string | null;
  /** Its parent and its opposites by their places in the list, for drafts that have no ids yet. */
  under?: number;
  opposes?: readonly number[];
}

/** `links` has an entry for each draft. With `voiceOf`, each key point also gets a count of distinct voices. */
export function tally(
  responses: readonly Response[],
  drafts: readonly Draft[],
  links: readonly (readonly Link[])[],
  threshold: number,
  voiceOf?: (responseId: string) => string,
): Pick<TopicResult, "keyPoints" | "unmatched"> {
  const texts = new Map(responses.map(({ id, text }) => [id, text]));
  const bestFirst = (a: Match, b: Match): number =>
    b.score - a.score ||
    compare(texts.get(a.responseId)!, texts.get(b.responseId)!) ||
    compare(a.responseId, b.responseId);

  const taken = new Set(drafts.map(({ id }) => id));
  let number = 0;
  const nextId = (): string => (taken.has(`kp${++number}`) ? nextId() : `kp${number}`);
  const numbered = drafts
    .map((draft, index) => {
      const scored = bestOfEachResponse(links[index]!);
      return { ...draft, index, scored, matches: scored.filter(({ score }) => score >= threshold).sort(bestFirst) };
    })
    .sort(
      (a, b) =>
        b.matches.length - a.matches.length ||
        compare(a.text, b.text) ||
        compare(a.id ?? a.stance ?? "", b.id ?? b.stance ?? ""),
    )
    .map((point) => ({ ...point, id: point.id ?? nextId() }));
  const idsAt = (places: readonly number[]): string[] =>
    numbered.filter(({ index }) => places.includes(index)).map(({ id }) => id);
  const ranked = numbered.map(({ under, opposes = [], ...point }) => ({
    ...point,
    parent: under === undefined ? point.parent : idsAt([under])[0]!,
    opposes: idsAt(opposes),
  }));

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
    keyPoints: [...byId.values()].map(({ id, text, stance, parent, source, opposes, matches, subtree }) => ({
      ...{ id, text, stance, parent, source },
      count: matches.length,
      share: matches.length / Math.max(1, responses.length),
      subtreeCount: subtree.size,
      ...(voiceOf && { distinctCount: new Set(matches.map(({ responseId }) => voiceOf(responseId))).size }),
      ...(opposes.length > 0 && { opposes }),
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
