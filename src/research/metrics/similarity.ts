// Metrics see a model only as a function from pairs to numbers.

import { chunks, onceEach } from "../../core/collections.js";
import type { Encoder } from "../../models/encoder.js";
import type { Pair } from "../../models/verifier.js";
import { dot, type Vector } from "../../nn/vectors.js";

/** Higher is more alike. */
export type PairScorer = (pairs: readonly Pair[]) => Promise<number[]>;

/** Embeds each text once, however often it is asked. */
export function cosineScorer(encoder: Encoder): PairScorer {
  const known = new Map<string, Vector>();
  return async (pairs) => {
    const texts = pairs.flatMap(({ text, keyPoint }) => [text, keyPoint]);
    const vectors = await onceEach(texts, String, (fresh) => encoder.embed(fresh), known);
    return chunks(vectors, 2).map(([a, b]) => dot(a!, b!));
  };
}

export function cachedScorer(score: PairScorer): PairScorer {
  const known = new Map<string, number>();
  return (pairs) => onceEach(pairs, ({ text, keyPoint }) => JSON.stringify([text, keyPoint]), score, known);
}

/** A row for each text, with its score against each key point. */
export async function scoreTable(
  texts: readonly string[],
  keyPoints: readonly string[],
  score: PairScorer,
): Promise<number[][]> {
  const scores = await score(texts.flatMap((text) => keyPoints.map((keyPoint) => ({ text, keyPoint }))));
  return texts.map((_, row) => scores.slice(row * keyPoints.length, (row + 1) * keyPoints.length));
}
