import { onceEach } from "../core/collections.js";
import type { Monitor } from "../core/progress.js";
import { dot } from "../nn/vectors.js";
import { type Calibration, matchScore } from "./calibration.js";
import type { Encoder } from "./encoder.js";
import type { Pair, Verdict, Verifier } from "./verifier.js";

/** What the models say about a pair. */
export interface Evidence {
  cosine: number;
  verdict: Verdict | null;
}

/** A match score, and how surely the text says the opposite. */
export interface Judgement {
  score: number;
  opposite: number;
}

export interface Scoring {
  verifier: Verifier | null;
  calibration: Calibration;
}

async function addCosines<Item extends Pair>(
  pairs: readonly Item[],
  encoder: Encoder,
  monitor: Monitor,
): Promise<(Item & { cosine: number })[]> {
  const texts = pairs.flatMap(({ text, keyPoint }) => [text, keyPoint]);
  const vectors = await onceEach(texts, String, (distinct) => encoder.embed(distinct, monitor));
  return pairs.map((pair, i) => ({ ...pair, cosine: dot(vectors[2 * i]!, vectors[2 * i + 1]!) }));
}

export async function gatherEvidence<Item extends Pair>(
  pairs: readonly Item[],
  { encoder, verifier }: { encoder: Encoder; verifier: Verifier | null },
  monitor: Monitor = {},
): Promise<(Item & Evidence)[]> {
  const measured = await addCosines(pairs, encoder, monitor);
  const verdicts = await verifier?.verify(pairs, monitor);
  return measured.map((pair, i) => ({ ...pair, verdict: verdicts?.[i] ?? null }));
}

/** For each pair, the probability that the text makes the key point. */
export async function scorePairs(
  pairs: readonly Pair[],
  models: Scoring & { encoder: Encoder },
  monitor: Monitor = {},
): Promise<number[]> {
  const judged = await judgePairs(await addCosines(pairs, models.encoder, monitor), models, monitor);
  return judged.map(({ score }) => score);
}

export async function judgePairs(
  pairs: readonly (Pair & { cosine: number })[],
  { verifier, calibration }: Scoring,
  monitor: Monitor = {},
): Promise<Judgement[]> {
  const verdicts = await verifier?.verify(
    pairs.map(({ text, keyPoint }) => ({ text, keyPoint })),
    monitor,
  );
  return pairs.map(({ cosine }, i) => {
    const verdict = verdicts?.[i] ?? null;
    return { score: matchScore(calibration.weights, cosine, verdict), opposite: verdict?.opposite ?? 0 };
  });
}
