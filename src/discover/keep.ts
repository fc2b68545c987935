// Which of the key points that were tried are kept.

import type { Draft } from "../assign/codes.js";
import type { Embedded } from "../assign/reader.js";
import { groupBy, mean, topIndices } from "../core/collections.js";
import type { Stance } from "../core/result.js";
import { isDuplicate, isSame, type Relations } from "./relations.js";
import { type Statement, voicesOf } from "./statements.js";

/** With an automatic number. A summary must stay short. */
export const MOST_KEY_POINTS = 48;
/** Tens of thousands of responses make more points that are worth a line. */
export const MOST_IN_LARGE_SURVEY = 60;
/** A later key point displaces an earlier one only if it alone accounts for this many times as many responses. */
const HEAD_START = 6;

/** A key point must be the best match of this share of its statements. A vague one only borrows from its neighbours. */
const LEAST_OWN = 0.5;
const MOST_BORROWED = 0.4;
const CLEAR_LEAD = 0.1;

/** How far a key point's mean score must be on the way from the threshold to 1. */
const FIRM = 0.32;

export interface Tried {
  draft: Draft;
  embedded: Embedded;
  /** The statement that it quotes; null for a given key point. */
  origin: Statement | null;
  round: number;
  /** With their scores. */
  matched: Map<Statement, number>;
  /** The responses that match it, with one for a whole campaign. */
  voices: Set<string>;
}

/** How many key points to try in a round. Larger surveys make more points. */
export function automaticCount(responses: number, round: number): number {
  return Math.ceil(Math.min(32, Math.ceil(Math.sqrt(responses))) * 0.8 ** round);
}

/** With an automatic number, a point that fewer responses make is not a key point. Each side is measured by its own size. */
export function leastSupport(
  voices: readonly { stance: Stance | null }[],
  share: number,
): (side: Stance | null) => number {
  const sides = groupBy(voices, ({ stance }) => stance);
  return (side) => {
    const size = sides.get(side)?.length ?? 0;
    return size <= 5 ? 1 : Math.max(size < 200 ? 2 : 3, Math.ceil(share * size));
  };
}

/**
 * Drops duplicates and points with too little support. In a list that is not `crowded`, points are far apart already and
 * a replacement is seldom better, so only one that says just the same as another is dropped.
 */
export function keepDistinct(
  points: readonly Tried[],
  relations: Relations,
  least: (side: Stance | null) => number,
  crowded: boolean,
): Tried[] {
  const kept = [...points.keys()].filter((index) => !points[index]!.origin);
  const found = [...points.entries()]
    .filter(([, { origin }]) => origin)
    .sort(([, a], [, b]) => b.voices.size - a.voices.size);
  for (const [index, { draft, matched }] of found) {
    const responses = voicesOf([...matched.keys()]);
    const repeats = (other: number): boolean => (crowded ? isDuplicate : isSame)(relations, index, other);
    const own = [...matched].filter(([statement, score]) =>
      kept.every((other) => score > (points[other]!.matched.get(statement) ?? 0)),
    );
    if (
      responses.size >= least(draft.stance) &&
      (!crowded || own.length >= LEAST_OWN * matched.size) &&
      !kept.some(repeats)
    )
      kept.push(index);
  }
  const distinct = kept.map((index) => points[index]!);
  return crowded ? withoutBorrowers(distinct) : distinct;
}

/** Drops, worst first, the points whose statements mostly fit another point clearly better, even a smaller one. */
function withoutBorrowers(points: readonly Tried[]): Tried[] {
  const borrowed = ({ matched, origin }: Tried): number =>
    origin
      ? mean(
          [...matched].map(([statement, score]) =>
            Number(points.some((other) => (other.matched.get(statement) ?? 0) > score + CLEAR_LEAD)),
          ),
        )
      : 0;
  const shares = points.map(borrowed);
  const [worst] = topIndices(shares, 1);
  return worst !== undefined && shares[worst]! > MOST_BORROWED
    ? withoutBorrowers(points.toSpliced(worst, 1))
    : [...points];
}

/** A key point that nearly all its statements only just match has no real following, and many of those matches are wrong. */
export function isFirm({ origin, matched }: Tried, threshold: number): boolean {
  const scores = [...matched].flatMap(([statement, score]) => (statement === origin || score === 1 ? [] : [score]));
  return (
    !origin || origin.occurrences.length > 1 || scores.length < 3 || mean(scores) >= threshold + FIRM * (1 - threshold)
  );
}

/** Drops the point that adds least, until `count` are left. Given points stay, and so does the last one of a side. */
export function keepBest(points: readonly Tried[], count: number): Tried[] {
  const kept = [...points];
  while (kept.length > count) {
    const claims = groupBy(
      kept.flatMap(({ voices }) => [...voices]),
      String,
    );
    const sides = groupBy(kept, ({ draft }) => draft.stance);
    const worth = ({ voices, round, draft }: Tried): number => {
      const alone = [...voices].filter((voice) => claims.get(voice)!.length === 1).length;
      const last = draft.stance !== null && sides.get(draft.stance)!.length === 1;
      return (last ? 1e9 : 0) + (alone + 0.25 * (voices.size - alone)) * (round === 0 ? HEAD_START : 1);
    };
    const [weakest] = kept.filter(({ origin }) => origin).sort((a, b) => worth(a) - worth(b));
    if (!weakest) break;
    kept.splice(kept.indexOf(weakest), 1);
  }
  return kept;
}
