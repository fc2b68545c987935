// Bar-Haim et al. 2020, "Quantitative Argument Summarization and Beyond": give each argument to the candidate that it
// matches best, rank candidates by their arguments, and drop a candidate that repeats a higher one.

import { chunks, mean, topIndices } from "../../core/collections.js";
import { bySide, findCandidates } from "./candidates.js";
import { whole } from "./quotations.js";
import type { Settings } from "./settings.js";
import { scoreMatches } from "./task.js";

export const barHaim = bySide<Settings<"bar-haim">>(async (task, settings) => {
  const candidates = (await findCandidates(task, settings))
    .sort((a, b) => b.quality - a.quality)
    .slice(0, settings.maxCandidates)
    .map(({ quotation }) => quotation);
  if (candidates.length === 0) return [];
  const pairs = task.args
    .flatMap(whole)
    .flatMap(({ text }) => candidates.map((candidate) => ({ text, keyPoint: candidate.text })));
  const table = chunks(await scoreMatches(task, pairs), candidates.length);

  const rankByMatches = (among: readonly number[]): number[] => {
    const counts = among.map(() => 0);
    for (const row of table) {
      const scores = among.map((candidate) => row[candidate]!);
      const best = scores.indexOf(Math.max(...scores));
      if (scores[best]! > settings.matchThreshold) counts[best]!++;
    }
    return topIndices(counts, counts.length)
      .filter((i) => counts[i]! > 0)
      .map((i) => among[i]!);
  };

  const kept: number[] = [];
  for (const candidate of rankByMatches([...candidates.keys()])) {
    const own = candidates[candidate]!.text;
    const bothWays = kept.flatMap((higher) => [
      { text: own, keyPoint: candidates[higher]!.text },
      { text: candidates[higher]!.text, keyPoint: own },
    ]);
    const similarities = chunks(await scoreMatches(task, bothWays), 2).map(mean);
    if (similarities.every((similarity) => similarity <= settings.maxSimilarity)) kept.push(candidate);
  }
  // Ranking again hands the arguments of dropped candidates on to their best match among the rest.
  return rankByMatches(kept)
    .slice(0, task.k)
    .map((candidate) => candidates[candidate]!);
});
