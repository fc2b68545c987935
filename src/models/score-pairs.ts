import { onceEach } from "../collections.js";
import { dot } from "../nn/vectors.js";
import type { Monitor } from "../progress.js";
import { type Calibration, matchScore } from "./calibration.js";
import type { Encoder } from "./encoder.js";
import type { Pair, Verdict, Verifier } from "./verifier.js";

/** What the models say about a pair. */
export interface Evidence {
  cosine: number;
  verdict: Verdict | null;
}

export async function gatherEvidence<Item extends Pair>(
  pairs: readonly Item[],
  { encoder, verifier }: { encoder: Encoder; verifier: Verifier | null },
  monitor: Monitor = {},
): Promise<(Item & Evidence)[]> {
  const texts = pairs.flatMap(({ text, keyPoint }) => [text, keyPoint]);
  const vectors = await onceEach(texts, String, (distinct) => encoder.embed(distinct, monitor));
  const verdicts = await verifier?.verify(pairs, monitor);
  return pairs.map((pair, i) => ({
    ...pair,
    cosine: dot(vectors[2 * i]!, vectors[2 * i + 1]!),
    verdict: verdicts?.[i] ?? null,
  }));
}

/** For each pair, the probability that the text makes the key point. */
export async function scorePairs(
  pairs: readonly Pair[],
  models: { encoder: Encoder; verifier: Verifier | null; calibration: Calibration },
  monitor: Monitor = {},
): Promise<number[]> {
  const evidence = await gatherEvidence(pairs, models, monitor);
  return evidence.map(({ cosine, verdict }) => matchScore(models.calibration.weights, cosine, verdict));
}
