// A test of a redundancy metric (Khosravani, 4.7): can it tell two texts that share a reference from two that don't?

import { compare, topIndices } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import { drawSome, seededRandom } from "../../core/random.js";
import type { Pair } from "../../models/verifier.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import type { Judged } from "./binary.js";
import { allPairs, referencesOf } from "./coverage.js";
import type { PairScorer } from "./similarity.js";

export interface DuplicatePair extends Pair {
  positive: boolean;
}

export interface DuplicateOptions {
  /** Where the second text of a negative pair is from. Default: "same-topic", which is harder. */
  negatives?: "same-topic" | "other-topic";
  /** The most pairs of each kind from one topic. Default: 500. */
  perTopic?: number;
  /** Default: 1. */
  seed?: number;
}

/** The texts that match a reference, each with the ids of those it matches, in an order that ignores the rows'. */
export function matchedTexts(topic: LabelledTopic): { text: string; references: string[] }[] {
  return topic.texts
    .map((own) => ({ text: own.text, references: referencesOf(topic, own) }))
    .filter(({ references }) => references.length > 0)
    .sort((a, b) => compare(a.text, b.text));
}

/** As many negative pairs as positive ones. Texts that match no reference are left out. */
export function duplicatePairs(topics: readonly LabelledTopic[], options: DuplicateOptions = {}): DuplicatePair[] {
  const { negatives = "same-topic", perTopic = 500, seed = 1 } = options;
  const random = seededRandom(seed);
  const pools = topics.toSorted((a, b) => compare(a.topic, b.topic)).map(matchedTexts);
  const drawn = pools.flatMap((pool) => {
    const within = allPairs(pool).map(([a, b]) => {
      return { text: a.text, keyPoint: b.text, positive: a.references.some((id) => b.references.includes(id)) };
    });
    const across = (): DuplicatePair[] =>
      drawSome(pools.filter((other) => other !== pool).flat(), perTopic, random).flatMap((b) =>
        pool.map((a) => ({ text: a.text, keyPoint: b.text, positive: false })),
      );
    const same = within.filter(({ positive }) => positive);
    const different = negatives === "same-topic" ? within.filter(({ positive }) => !positive) : across();
    const count = Math.min(perTopic, same.length, different.length);
    return [...drawSome(same, count, random), ...drawSome(different, count, random)];
  });
  if (drawn.length > 0) return drawn;
  throw new KpaError(`These labels give no pairs of both kinds with ${negatives} negatives. Use more topics or texts.`);
}

export async function judgeDuplicates(pairs: readonly DuplicatePair[], score: PairScorer): Promise<Judged[]> {
  const scores = await score(pairs);
  return pairs.map(({ positive }, i) => ({ positive, score: scores[i]! }));
}

/** The share that is judged rightly when a score above the threshold means yes. */
export function accuracy(items: readonly Judged[], threshold: number): number {
  return items.filter(({ score, positive }) => score > threshold === positive).length / (items.length || 1);
}

/** Halfway between the two neighbouring scores that part the items most accurately. */
export function mostAccurateThreshold(items: readonly Judged[]): number {
  const scores = [...new Set(items.map(({ score }) => score))].sort((a, b) => a - b);
  const between = scores.map((score, i) => (score + (scores[i + 1] ?? score)) / 2);
  const accuracies = between.map((threshold) => accuracy(items, threshold));
  return between[topIndices(accuracies, 1)[0]!]!;
}

/** Stretches the scores to run from 0 to 1. The thesis normalises its cosines, and doesn't say how. */
export function minMax(items: readonly Judged[]): Judged[] {
  const low = items.reduce((least, { score }) => Math.min(least, score), Infinity);
  const high = items.reduce((most, { score }) => Math.max(most, score), -Infinity);
  return items.map((item) => ({ ...item, score: (item.score - low) / (high - low || 1) }));
}

/** Accuracy at 0, 0.1, … 1. */
export function thresholdSweep(items: readonly Judged[]): { threshold: number; accuracy: number }[] {
  return Array.from({ length: 11 }, (_, i) => ({ threshold: i / 10, accuracy: accuracy(items, i / 10) }));
}
