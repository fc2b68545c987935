// Step 5 of the default method: two key points that draw the same responses are one key point.

import type { Link } from "./matcher.js";

/** A key point is a duplicate when one larger key point draws this share of its responses. */
const SHARED = 0.6;

/** The ids of the responses that match. */
export function supporters(links: readonly Link[], threshold: number): Set<string> {
  const matched = links.filter(({ score }) => score >= threshold);
  return new Set(matched.flatMap(({ statement }) => statement.occurrences.map(({ responseId }) => responseId)));
}

/** The indices of the key points to keep, largest first: those that are no duplicates and have `least` supporters. */
export function dropDuplicates(links: readonly (readonly Link[])[], threshold: number, least: number): number[] {
  // Overlap is counted by statement. Two points that people tend to make in one breath are still two points.
  const drawn = links
    .map((own, index) => ({
      index,
      size: supporters(own, threshold).size,
      statements: new Set(own.filter(({ score }) => score >= threshold).map(({ statement }) => statement)),
    }))
    .filter(({ size }) => size >= least)
    .sort((a, b) => b.size - a.size || a.index - b.index);
  const kept: typeof drawn = [];
  for (const point of drawn) {
    const shares = ({ statements }: (typeof drawn)[number]): number =>
      supporters(
        links[point.index]!.filter(({ statement }) => statements.has(statement)),
        threshold,
      ).size / point.size;
    if (kept.every((larger) => shares(larger) < SHARED)) kept.push(point);
  }
  return kept.map(({ index }) => index);
}
