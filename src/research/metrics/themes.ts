// How well themes agree with a person's codes. Each theme or code is the set of the responses that it holds.

import { sum } from "../../core/collections.js";
import { UsageError } from "../../core/errors.js";

export type ResponseSets<Id> = readonly ReadonlySet<Id>[];

export function overlap<Id>(a: ReadonlySet<Id>, b: ReadonlySet<Id>): number {
  let shared = 0;
  for (const id of a) if (b.has(id)) shared++;
  return shared;
}

const total = <Id>(sets: ResponseSets<Id>): number => sum(sets.map(({ size }) => size));

function requireSameCodes<Id>(ours: ResponseSets<Id>, theirs: ResponseSets<Id>): void {
  if (ours.length === theirs.length) return;
  throw new UsageError(
    `Ours has ${ours.length} codes and theirs ${theirs.length}. Give a set for each code in both, in the same order.`,
  );
}

/** Micro F1 over pairs of a response and a code. `ours[i]` and `theirs[i]` are the same code. */
export function codebookF1<Id>(ours: ResponseSets<Id>, theirs: ResponseSets<Id>): number {
  requireSameCodes(ours, theirs);
  return (2 * sum(ours.map((own, i) => overlap(own, theirs[i]!)))) / (total(ours) + total(theirs) || 1);
}

/** The sum over codes of |our count − theirs|, over the sum of theirs. `ours[i]` and `theirs[i]` are the same code. */
export function countError<Id>(ours: ResponseSets<Id>, theirs: ResponseSets<Id>): number {
  requireSameCodes(ours, theirs);
  return sum(ours.map(({ size }, i) => Math.abs(size - theirs[i]!.size))) / (total(theirs) || 1);
}

export interface ThemePair {
  /** Indices into ours and theirs. */
  theme: number;
  code: number;
  shared: number;
}

/** Pairs each theme with at most one code, largest overlap first. Of equal overlaps, the earlier theme and code win. */
export function pairThemes<Id>(ours: ResponseSets<Id>, theirs: ResponseSets<Id>): ThemePair[] {
  const candidates = ours
    .flatMap((own, theme) => theirs.map((other, code) => ({ theme, code, shared: overlap(own, other) })))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared);
  const pairs: ThemePair[] = [];
  for (const pair of candidates)
    if (!pairs.some(({ theme, code }) => theme === pair.theme || code === pair.code)) pairs.push(pair);
  return pairs;
}

/**
 * For themes that were found without the codebook: twice the overlap of the pairs, over the sizes of all themes and all
 * codes. A duplicate, a missing theme and a catch-all each lower it.
 */
export function themeF1<Id>(ours: ResponseSets<Id>, theirs: ResponseSets<Id>): number {
  return (2 * sum(pairThemes(ours, theirs).map(({ shared }) => shared))) / (total(ours) + total(theirs) || 1);
}
