// From scored statements to the counts of the result format.

import { compare } from "../core/collections.js";
import type { Match, Response, TopicResult, Unmatched } from "../core/result.js";
import type { Draft } from "./codes.js";
import type { Hit } from "./count-job.js";

/** `hits` has an entry for each response. With `authorOf`, each key point also gets a count of distinct authors. */
export function tally(
  responses: readonly Response[],
  drafts: readonly Draft[],
  hits: readonly (readonly Hit[])[],
  threshold: number,
  authorOf?: (responseId: string) => string,
): Pick<TopicResult, "keyPoints" | "unmatched"> {
  const inTextOrder = [...responses.keys()].sort(
    (a, b) => compare(responses[a]!.text, responses[b]!.text) || compare(responses[a]!.id, responses[b]!.id),
  );
  const matchesOf = drafts.map((): Match[] => []);
  for (const index of inTextOrder) {
    for (const [keyPoint, score, start, end] of hits[index]!) {
      if (score >= threshold) matchesOf[keyPoint]!.push({ responseId: responses[index]!.id, start, end, score });
    }
  }

  const taken = new Set(drafts.map(({ id }) => id));
  let number = 0;
  const nextId = (): string => (taken.has(`kp${++number}`) ? nextId() : `kp${number}`);
  const numbered = drafts
    .map(({ wordings: [text, ...merged], ...draft }, index) => ({
      ...draft,
      text,
      merged,
      index,
      matches: matchesOf[index]!.sort((a, b) => b.score - a.score),
    }))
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

  const ids = new Map(numbered.map(({ index, id }) => [index, id]));
  const byId = new Map(ranked.map((point) => [point.id, { ...point, subtree: new Set<string>() }]));
  for (const { id, matches } of ranked) {
    for (let above = byId.get(id); above; above = above.parent === null ? undefined : byId.get(above.parent)) {
      for (const { responseId } of matches) above.subtree.add(responseId);
    }
  }

  return {
    keyPoints: [...byId.values()].map(
      ({ id, text, stance, parent, theme, label, modelWritten, source, opposes, merged, matches, subtree }) => ({
        ...{ id, text, stance, parent },
        ...(theme !== undefined && { theme }),
        ...((theme !== undefined || label !== null) && { label }),
        ...(modelWritten && { modelWritten }),
        source,
        count: matches.length,
        share: matches.length / Math.max(1, responses.length),
        subtreeCount: subtree.size,
        ...(authorOf && { distinctCount: new Set(matches.map(({ responseId }) => authorOf(responseId))).size }),
        ...(opposes.length > 0 && { opposes }),
        ...(merged.length > 0 && { merged }),
        matches,
      }),
    ),
    unmatched: responses.flatMap(({ id }, index): Unmatched[] => {
      const [nearest] = hits[index]!;
      if (nearest && nearest[1] >= threshold) return [];
      return [{ responseId: id, nearest: nearest ? { keyPointId: ids.get(nearest[0])!, score: nearest[1] } : null }];
    }),
  };
}
