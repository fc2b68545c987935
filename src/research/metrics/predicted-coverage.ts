// Coverage and redundancy where no labels say what a key point matches, so a model does (Khosravani, chapter 4).

import { compare, topIndices } from "../../core/collections.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import type { Judged } from "./binary.js";
import { bleu } from "./bleu.js";
import { allPairs } from "./coverage.js";
import { predictMatches } from "./predict.js";
import { type PairScorer, scoreTable } from "./similarity.js";

export interface Assignment {
  /** A match must score above this. Default: none, so the best always match. */
  threshold?: number | null;
  /** The most references that one key point can match; null for no limit. Default: 1. */
  limit?: number | null;
}

/** The indices of the references that a key point with these scores matches. */
export function assignReferences(scores: readonly number[], { threshold, limit = 1 }: Assignment = {}): number[] {
  return topIndices(scores, limit ?? scores.length).filter((index) => scores[index]! > (threshold ?? -Infinity));
}

/** From a row of scores for each key point. */
export function tableCoverage(table: readonly (readonly number[])[], assignment: Assignment = {}): number {
  return new Set(table.flatMap((row) => assignReferences(row, assignment))).size / (table[0]?.length || 1);
}

/** The share of references that are assigned a key point. Stance plays no part, and the list is not cut. */
export async function predictedCoverage(
  keyPoints: readonly string[],
  references: readonly string[],
  score: PairScorer,
  assignment: Assignment = {},
): Promise<number> {
  return tableCoverage(await scoreTable(keyPoints, references, score), assignment);
}

/** Assigns a key point by its BLEU against the labelled texts of each reference, less any text that holds it. */
export function bleuCoverage(
  topic: LabelledTopic,
  keyPoints: readonly string[],
  limit: number | null = 1,
  options: { smoothed?: boolean } = {},
): number {
  const table = keyPoints.map((keyPoint) => {
    const quoted = keyPoint.trim().toLowerCase();
    const others = topic.texts.filter(({ text }) => !text.toLowerCase().includes(quoted));
    return topic.references.map(({ id }) =>
      bleu(
        keyPoint,
        others.filter(({ labels }) => labels.get(id)).map(({ text }) => text),
        options,
      ),
    );
  });
  return tableCoverage(table, { threshold: 0, limit });
}

/** The share of pairs of key points that score above the threshold. The higher-ranked one is the pair's `keyPoint`. */
export async function predictedRedundancy(
  keyPoints: readonly string[],
  score: PairScorer,
  threshold = 0.7,
): Promise<number> {
  const scores = await score(allPairs(keyPoints).map(([keyPoint, text]) => ({ text, keyPoint })));
  return scores.filter((value) => value > threshold).length / (scores.length || 1);
}

/** Every labelled pair, with a score of 1 where the text is assigned to the reference and 0 where it is not. */
export async function judgeAssignments(
  topics: readonly LabelledTopic[],
  score: PairScorer,
  assignment: Assignment = {},
): Promise<Judged[]> {
  const judged: Judged[] = [];
  for (const topic of topics) {
    const predictions = await predictMatches([topic], score);
    for (const { id, labels } of topic.texts) {
      const own = Object.entries(predictions[id]!).sort(([a], [b]) => compare(a, b));
      const scores = own.map(([, value]) => value);
      const assigned = assignReferences(scores, assignment).map((index) => own[index]![0]);
      for (const [reference, positive] of labels)
        judged.push({ score: Number(assigned.includes(reference)), positive });
    }
  }
  return judged;
}
