// What a method is given: one topic's arguments, and models as interfaces.

import { onceEach } from "../../core/collections.js";
import type { Monitor } from "../../core/progress.js";
import type { CrossEncoder } from "../../models/cross-encoder.js";
import type { Encoder } from "../../models/encoder.js";
import type { AspectTagger, Scorer } from "../../models/scorers.js";
import type { Pair } from "../../models/verifier.js";
import type { Vector } from "../../nn/vectors.js";
import { type Argument, textOf } from "./quotations.js";

export interface PaperModels {
  encoder: Encoder;
  crossEncoder: CrossEncoder;
  qualityModel: Scorer;
  aspectModel: AspectTagger;
}

export interface Task {
  topic: string | null;
  /** Ordered by text and then id. */
  args: readonly Argument[];
  /** The most key points that are wanted; null for as many as the method gives. */
  k: number | null;
  models: PaperModels;
  monitor: Monitor;
}

type Texts = readonly { text: string }[];

export function embed({ models, monitor }: Task, items: Texts): Promise<Vector[]> {
  return onceEach(items.map(textOf), String, (texts) => models.encoder.embed(texts, monitor));
}

export function rateQuality({ models, topic, monitor }: Task, items: Texts): Promise<number[]> {
  return onceEach(items.map(textOf), String, (texts) => models.qualityModel.score(texts, topic, monitor));
}

export function scoreMatches({ models, monitor }: Task, pairs: readonly Pair[]): Promise<number[]> {
  const keyOf = ({ text, keyPoint }: Pair): string => `${text}\n${keyPoint}`;
  return onceEach(pairs, keyOf, (fresh) => models.crossEncoder.score(fresh, monitor));
}
