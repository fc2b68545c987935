// The models' matches for a topic's key points. Each count is kept, so an undo brings back the figures that it had.

import type { KeyPoint, Match, TopicResult, Unmatched } from "../core/result.js";
import { type List, type Wording, wordingsOf } from "./list.js";

/** What the models made of one list of wordings. */
export interface Count {
  keyPoints: Pick<KeyPoint, "id" | "text" | "stance" | "matches">[];
  unmatched: Unmatched[];
}

/** A topic's last count, with those before it, newest first. */
export interface Counts extends Count {
  earlier?: Count[];
}

/** How many earlier counts are kept. A wording older than these has to be counted again. */
const KEPT = 20;

export function withCount(counts: Counts | null, count: Count): Counts {
  if (!counts) return count;
  const { earlier = [], ...last } = counts;
  return { ...count, earlier: [last, ...earlier].slice(0, KEPT) };
}

const keyOf = ({ id, text, stance }: Pick<Wording, "id" | "text" | "stance">): string =>
  JSON.stringify([id, text, stance]);

/** A result doesn't say which of a key point's wordings drew a match, so the first is given them all. */
const countIn = ({ keyPoints, unmatched }: TopicResult): Count => ({
  keyPoints: keyPoints.flatMap((point) =>
    wordingsOf(point).map((wording, place) => ({ ...wording, matches: place === 0 ? point.matches : [] })),
  ),
  unmatched,
});

export interface Matches {
  /** Whether exactly this list was counted. */
  isCounted: boolean;
  unmatched: Unmatched[];
  /** A wording that was never counted is stale, and keeps the matches of its last words that were. */
  of(wording: Wording): { matches: Match[]; stale: boolean };
}

/** Key points compete for responses, so matches come from the count whose list was most like this one. */
export function matchesFor(list: List, draft: TopicResult, counts: Counts | null): Matches {
  const wanted = [...list.points.values()].flatMap(({ wordings }) => wordings.map(keyOf));
  const ranked = [...(counts ? [counts, ...(counts.earlier ?? [])] : []), countIn(draft)]
    .map(({ keyPoints, unmatched }) => {
      const byWording = new Map(keyPoints.map((point) => [keyOf(point), point.matches]));
      return { byWording, unmatched, missing: wanted.filter((key) => !byWording.has(key)).length };
    })
    .sort((a, b) => a.missing - b.missing || (a.missing === 0 ? a.byWording.size - b.byWording.size : 0));
  const find = (key: string): Match[] | undefined =>
    ranked.find(({ byWording }) => byWording.has(key))?.byWording.get(key);
  const best = ranked[0]!;
  return {
    isCounted: best.missing === 0 && best.byWording.size === wanted.length,
    unmatched: best.unmatched,
    of(wording) {
      const found = [wording.text, ...wording.earlier].map((text) => find(keyOf({ ...wording, text })));
      return { matches: found.find(Boolean) ?? [], stale: !found[0] };
    },
  };
}
