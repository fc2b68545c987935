// The sides of a debate and the themes of a survey. Each must get a key point, and no theme may take too many.

import { memoize, sum, topIndices } from "../../core/collections.js";
import type { Candidate } from "./candidates.js";
import { NEIGHBOURS, type Statements } from "./statements.js";

/** The most key points in a theme, unless its share of the responses earns it more of the list. */
const MOST_IN_THEME = 4;

export interface Groups {
  count: number;
  /** The groups that a candidate would serve, numbered from 0. */
  of(candidate: Candidate): number[];
  /** Whether a candidate's theme has all that it may among `listed`. */
  isFull(candidate: Candidate, listed: readonly Candidate[]): boolean;
}

/** `themes` holds the ids of each theme's responses, and `places` is the length that the list may have. */
export function findGroups({ all }: Statements, themes: readonly ReadonlySet<string>[], places: number): Groups {
  const sides = ["pro", "con"];
  const counts = all.map(({ responses }) => themes.map((theme) => responses.filter(({ id }) => theme.has(id)).length));
  // Themes may be known for only some of the responses.
  const inAny = all.map(({ responses }) => responses.filter(({ id }) => themes.some((theme) => theme.has(id))).length);

  /** The theme that holds most of the responses near it; -1 for none. */
  const themeOf = memoize(({ cosines }: Candidate): number => {
    const votes = themes.map(() => 0);
    let total = 0;
    for (let i = 0; i < cosines.length && themes.length > 0; i++) {
      if (cosines[i]! < NEIGHBOURS) continue;
      const say = cosines[i]! ** 4;
      total += say * inAny[i]!;
      for (let theme = 0; theme < votes.length; theme++) votes[theme]! += say * counts[i]![theme]!;
    }
    const [best] = topIndices(votes, 1);
    return best !== undefined && votes[best]! > total / 2 ? best : -1;
  });

  const coded = sum(themes.map(({ size }) => size));
  return {
    count: sides.length + themes.length,
    of: (candidate) => [
      ...(candidate.stance === null ? [] : [sides.indexOf(candidate.stance)]),
      ...(themeOf(candidate) < 0 ? [] : [sides.length + themeOf(candidate)]),
    ],
    isFull(candidate, listed) {
      const theme = themeOf(candidate);
      if (theme < 0) return false;
      const inside = listed.filter((other) => other.stance === candidate.stance && themeOf(other) === theme);
      return inside.length >= Math.max(MOST_IN_THEME, Math.floor((places * themes[theme]!.size) / coded));
    },
  };
}
