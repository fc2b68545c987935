// Soft precision, recall and F1 (Li et al. 2023): how like its nearest reference a key point is, and the other way.

import { mean } from "../../core/collections.js";
import type { BinaryScores } from "./binary.js";
import type { Group } from "./groups.js";
import { type PairScorer, scoreTable } from "./similarity.js";

export interface SoftOptions {
  /** For recall, score each pair again with the reference first, as Li et al.'s code does. Default: false. */
  bothWays?: boolean;
  /** Applied to a group's mean. Default: none. */
  rescale?: (score: number) => number;
}

/** How Li et al.'s code brings a BARTScore, which is a log-probability, between 0 and 1. */
export const rescaleBartScore = (score: number): number => Math.tanh(Math.exp(score / 2 + 1.3));

/** The same scorer, with the two texts of each pair exchanged. */
export const turnedRound =
  (score: PairScorer): PairScorer =>
  (pairs) =>
    score(pairs.map(({ text, keyPoint }) => ({ text: keyPoint, keyPoint: text })));

/** How Li et al. use each model. In a pair `keyPoint` is the reference, which BLEURT reads first. */
export const SOFT_SCORERS = {
  bleurt: (score) => ({ score: turnedRound(score), soft: { bothWays: true } }),
  bartscore: (score) => ({ score, soft: { bothWays: true, rescale: rescaleBartScore } }),
} satisfies Record<string, (score: PairScorer) => { score: PairScorer; soft: SoftOptions }>;

/** Precision and recall are means over groups, in which one without key points scores 0. F1 is their harmonic mean. */
export async function softScores(
  groups: readonly Group[],
  score: PairScorer,
  { bothWays = false, rescale = (value) => value }: SoftOptions = {},
): Promise<BinaryScores> {
  const meanBest = (table: number[][]): number => rescale(mean(table.map((row) => Math.max(...row))));
  let [precision, recall] = [0, 0];
  for (const { keyPoints, references } of groups) {
    if (keyPoints.length === 0 || references.length === 0) continue;
    const table = await scoreTable(keyPoints, references, score);
    const turned = bothWays
      ? await scoreTable(references, keyPoints, score)
      : references.map((_, column) => table.map((row) => row[column]!));
    precision += meanBest(table) / groups.length;
    recall += meanBest(turned) / groups.length;
  }
  return { precision, recall, f1: precision > 0 && recall > 0 ? (2 * precision * recall) / (precision + recall) : 0 };
}
