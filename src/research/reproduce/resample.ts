// One run on a topic swings by several key points on trivial changes, so methods are compared on resamples: the same
// draws of 85% of its arguments for every method.

import { compare, mean } from "../../core/collections.js";
import { drawSome, seededRandom } from "../../core/random.js";
import { countWords } from "../../text/words.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { type Convention, type CoverageScores, labelCoverage, referenceCount } from "../metrics/coverage.js";
import type { Selector } from "./context.js";

const SHARE = 0.85;

/** A key point, and the id of the text that it quotes. */
export interface Quoted {
  text: string;
  responseId: string | null;
}

export interface Scores extends CoverageScores {
  /** In a key point, on average. */
  words: number;
  keyPoints: number;
}

export const drawNumbers = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);

/** Draw 0 is the whole topic. */
export function resample(topic: LabelledTopic, draw: number): LabelledTopic {
  if (draw === 0) return topic;
  const texts = topic.texts.toSorted((a, b) => compare(a.text, b.text) || compare(a.id, b.id));
  return { ...topic, texts: drawSome(texts, Math.round(SHARE * texts.length), seededRandom(draw)) };
}

export function scoreList(topic: LabelledTopic, chosen: readonly Quoted[], convention: Convention = "plain"): Scores {
  const kept = chosen.slice(0, referenceCount(topic, convention));
  const ids = kept.map(({ responseId }) => responseId);
  const words = mean(kept.map(({ text }) => countWords(text))) || 0;
  return { ...labelCoverage(topic, ids, convention), words, keyPoints: kept.length };
}

/** Resamples a topic, has `select` choose as many key points as it has references, and scores them by the labels. */
export async function scoreDraw(topic: LabelledTopic, draw: number, select: Selector<Quoted>): Promise<Scores> {
  return scoreList(topic, await select(resample(topic, draw), referenceCount(topic, "plain"), draw));
}

export function meanScores(all: readonly Scores[]): Scores {
  const of = (name: keyof Scores): number => mean(all.map((scores) => scores[name]));
  const words = mean(all.filter(({ keyPoints }) => keyPoints > 0).map((scores) => scores.words)) || 0;
  return { coverage: of("coverage"), redundancy: of("redundancy"), words, keyPoints: of("keyPoints") };
}
