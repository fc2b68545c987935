// Step 5 of the default method: how key points stand to each other. One implies another if the verifier says so and
// its responses match the other too. Implying both ways makes a duplicate; one way, a more specific point.

import { sameSide } from "../assign/codes.js";
import type { Embedded } from "../assign/reader.js";
import { topIndices } from "../core/collections.js";
import { dot } from "../nn/vectors.js";
import type { Matcher } from "./matcher.js";
import type { Statement } from "./statements.js";

/** How many of the nearest key points each is compared with. */
const NEIGHBOURS = 5;
const IMPLIES = 0.45;
/** A much smaller point is put under a larger one on less evidence: few small points would fit anywhere else. Its wording or its statements must still speak for it. */
const SMALL = { ratio: 3, implies: 0.22, says: 0.55, shared: 0.2 };
/** A point that implies a larger one is its duplicate if the larger implies it this much in return. */
const IMPLIED_BACK = 0.3;
const SAME = 0.7;
const OPPOSED = 0.7;
const SHARED_BY_OPPOSITES = 0.25;
/** For the verdict and the cosine together. */
const DIRECT = 1.36;

export interface Relations {
  /** From 0 to 1: how surely whoever makes the first point also makes the second. */
  implies(specific: number, general: number): number;
  /** The same, by the two wordings alone. */
  says(specific: number, general: number): number;
  /** The share of the first point's statements that match the second too. */
  shared(specific: number, general: number): number;
  /** How surely each denies the other. */
  denies(a: number, b: number): number;
  /** For each point, those that say the opposite. */
  opposed: number[][];
}

/** `matched` holds each point's matching statements. Without it, the wording alone decides. */
export async function relate(
  points: readonly Embedded[],
  matcher: Matcher,
  matched?: readonly ReadonlyMap<Statement, number>[],
): Promise<Relations> {
  const near = points.map((point, a) =>
    topIndices(
      points.map((other, b) => (a === b ? -2 : dot(point.vector, other.vector))),
      Math.min(NEIGHBOURS, points.length - 1),
    ),
  );
  const pairs = points.flatMap((_, a) =>
    points.flatMap((_, b) =>
      (near[a]!.includes(b) || near[b]!.includes(a)) && matcher.isNear(points[a]!, points[b]!) ? [[a, b] as const] : [],
    ),
  );
  const judgements = await matcher.judge(pairs.map(([a, b]) => [points[a]!, points[b]!]));
  const judged = new Map(pairs.map((pair, index) => [pair.join(), judgements[index]!]));

  const says: Relations["says"] = (a, b) =>
    sameSide(points[a]!, points[b]!) ? (judged.get(`${a},${b}`)?.score ?? 0) : 0;

  // By statement, not by response: two points that people tend to make in one breath are still two points.
  const shared: Relations["shared"] = (a, b) => {
    const own = [...(matched?.[a]?.keys() ?? [])].filter(({ cut }) => !cut);
    return own.filter((statement) => matched![b]!.has(statement)).length / (own.length || 1);
  };
  const denies: Relations["denies"] = (a, b) =>
    Math.min(judged.get(`${a},${b}`)?.opposite ?? 0, judged.get(`${b},${a}`)?.opposite ?? 0);

  return {
    ...{ says, shared, denies },
    implies(a, b) {
      if (!judged.has(`${a},${b}`) || !sameSide(points[a]!, points[b]!)) return 0;
      return matched?.[a]?.size ? (says(a, b) + shared(a, b)) / 2 : says(a, b);
    },
    opposed: points.map((_, a) => [...points.keys()].filter((b) => denies(a, b) >= OPPOSED)),
  };
}

/**
 * The opposites that are shown as such. To the verifier, nearly any two points from the two sides of a debate are
 * opposed, so there only the closest pair on one subject counts.
 */
export function linkOpposites(points: readonly Embedded[], { opposed, denies, shared }: Relations): number[][] {
  const directness = (a: number, b: number): number => denies(a, b) + dot(points[a]!.vector, points[b]!.vector);
  const kept = opposed.map((others, a) => {
    const { stance } = points[a]!;
    const apart = others.filter((b) => Math.max(shared(a, b), shared(b, a)) < SHARED_BY_OPPOSITES);
    if (stance === null) return apart;
    const across = apart.filter((b) => points[b]!.stance !== stance && directness(a, b) >= DIRECT);
    return across.sort((b, c) => directness(a, c) - directness(a, b)).slice(0, 1);
  });
  return kept.map((others, a) => others.filter((b) => kept[b]!.includes(a)));
}

const isUnder = ({ implies }: Relations, specific: number, general: number): boolean =>
  implies(specific, general) >= IMPLIES;

export const isSame = ({ implies }: Relations, a: number, b: number): boolean =>
  Math.min(implies(a, b), implies(b, a)) >= SAME;

export const isReworded = ({ says }: Relations, a: number, b: number): boolean =>
  Math.min(says(a, b), says(b, a)) >= SAME;

export const isDuplicate = (relations: Relations, smaller: number, larger: number): boolean =>
  (isUnder(relations, smaller, larger) && relations.implies(larger, smaller) >= IMPLIED_BACK) ||
  isUnder(relations, larger, smaller) ||
  isReworded(relations, smaller, larger);

export interface Nesting {
  /** From general to specific. */
  order: readonly number[];
  /** Points that may be given children, but no parent. */
  roots?: readonly number[];
  /** Each point's count. */
  sizes?: readonly number[];
}

/** Each point's parent, in two levels. */
export function nest({ implies, says, shared }: Relations, { order, roots = [], sizes }: Nesting): Map<number, number> {
  const parents = new Map<number, number>();
  const top = [...roots];
  for (const point of order) {
    const needed = (general: number): number =>
      sizes &&
      sizes[general]! >= SMALL.ratio * sizes[point]! &&
      (says(point, general) >= SMALL.says || shared(point, general) >= SMALL.shared)
        ? SMALL.implies
        : IMPLIES;
    const [parent] = top
      .filter((general) => implies(point, general) >= needed(general) && says(point, general) >= SMALL.implies)
      .sort((a, b) => implies(point, b) - implies(point, a));
    if (parent === undefined) top.push(point);
    else parents.set(point, parent);
  }
  return parents;
}
