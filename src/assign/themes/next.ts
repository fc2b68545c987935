// Which responses a person should code next. Each choice is the one that most reduces the uncertainty of the ridge
// regression of teach.ts (Cohn et al. 1996), where the responses whose themes are in doubt count most.

import { sum, topIndices } from "../../core/collections.js";
import { dotTable } from "../../nn/vectors.js";
import type { Reading } from "./read.js";
import { scoreThemes, type ThemeModel, teachingFeatures, untaughtScores } from "./scores.js";
import { PENALTY } from "./teach.js";

/** The most responses to choose among, and the most coded rows to take into account. */
const MOST = { open: 400, coded: 200 };

/** Places in `open`, which is in a random order. */
export function chooseToCode(
  open: readonly Reading[],
  coded: readonly Reading[],
  model: ThemeModel,
  count: number,
): number[] {
  const doubtOf = (reading: Reading): number => sum(scoreThemes(reading, model).map((score) => score * (1 - score)));
  const doubts = open.slice(0, Math.max(MOST.open, count)).map(doubtOf);
  const rows = [...open.slice(0, doubts.length), ...coded.slice(0, MOST.coded)].map((reading) =>
    teachingFeatures(reading, untaughtScores(reading, model), model),
  );
  const table = dotTable(rows, rows);
  const covariance = rows.map((_, row) => table.subarray(row * rows.length, (row + 1) * rows.length));
  const observe = (row: number): void => {
    const own = covariance[row]!.slice();
    for (const [other, cells] of covariance.entries()) {
      const factor = own[other]! / (own[row]! + PENALTY);
      for (let i = 0; i < cells.length; i++) cells[i]! -= factor * own[i]!;
    }
  };
  for (let row = doubts.length; row < rows.length; row++) observe(row);

  const chosen: number[] = [];
  while (chosen.length < Math.min(count, doubts.length)) {
    const gains = doubts.map((doubt, row) => {
      const own = covariance[row]!;
      const reduced = doubts.reduce((total, weight, other) => total + weight * own[other]! ** 2, 0);
      return chosen.includes(row) ? -1 : (doubt * reduced) / (own[row]! + PENALTY);
    });
    chosen.push(topIndices(gains, 1)[0]!);
    observe(chosen.at(-1)!);
  }
  return chosen;
}
