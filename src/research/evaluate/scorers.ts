// The models that can stand in for labels, by the names that --scorer takes, each with the thesis's settings for it.

import { UsageError } from "../../core/errors.js";
import type { ModelRecord } from "../../core/result.js";
import { quote } from "../../core/validate.js";
import { shipped } from "../../models/adapter.js";
import { loadBartScore } from "../../models/bart-score.js";
import type { CacheOptions } from "../../models/cached.js";
import { type CrossEncoder, loadCrossEncoder } from "../../models/cross-encoder.js";
import { type Encoder, loadEncoder, loadFirstTokenEncoder } from "../../models/encoder.js";
import type { LlmOptions } from "../../models/llm/options.js";
import type { LoadedModel, LoadOptions } from "../../models/model.js";
import { loadModels } from "../../models/models.js";
import { scorePairs } from "../../models/score-pairs.js";
import { modelText } from "../../text/tidy.js";
import { cachedScorer, cosineScorer, type PairScorer } from "../metrics/similarity.js";
import { SOFT_SCORERS, type SoftOptions } from "../metrics/soft.js";
import { loadJudge } from "./judge.js";

export interface NamedScorer {
  name: string;
  score: PairScorer;
  /** What a match must score above. Default: nothing, so the best reference matches. */
  threshold?: number;
  /** What a duplicate must score above. Default: redundancy is not measured. */
  duplicateThreshold?: number;
  /** Whether it reads a reference after its topic, as Alshomary's matcher does. */
  readsTopic?: boolean;
  soft?: SoftOptions;
  models?: ModelRecord[];
}

export interface LoadedScorer extends NamedScorer {
  close(): Promise<void>;
}

export interface ScorerOptions extends Omit<LoadOptions, "adapter">, Omit<LlmOptions, "llmRows">, CacheOptions {
  /** On ArgKP, the thesis has a classifier's match score above 0.9, and elsewhere above 0.5. */
  argKp?: boolean;
}

type Load = (model: string | undefined, options: ScorerOptions) => Promise<Omit<LoadedScorer, "name">>;

const parts = ({ record, close }: LoadedModel) => ({ models: [record], close });

function fromEncoder(model: Encoder & LoadedModel, options: ScorerOptions) {
  const score = cosineScorer({ embed: (texts) => model.embed(texts, options) });
  return { ...parts(model), score, duplicateThreshold: 0.7 };
}

function fromPairModel(model: CrossEncoder & LoadedModel, options: ScorerOptions) {
  return { ...parts(model), score: ((pairs) => model.score(pairs, options)) as PairScorer };
}

function needed(model: string | undefined, kind: string): string {
  if (model) return model;
  throw new UsageError(`The scorer ${kind} has no default model. Give ${kind}:FOLDER or ${kind}:HUB-ID.`);
}

const KINDS: Record<string, Load> = {
  cosine: async (model, options) =>
    fromEncoder(await loadEncoder(model ?? shipped("thesis-encoder"), options), options),
  cls: async (model, options) => fromEncoder(await loadFirstTokenEncoder(needed(model, "cls"), options), options),
  async siamese(model, options) {
    return { ...fromEncoder(await loadEncoder(needed(model, "siamese"), options), options), readsTopic: true };
  },
  async "cross-encoder"(model, options) {
    const loaded = await loadCrossEncoder(model ?? shipped("verifier"), options);
    const thresholds = { threshold: options.argKp ? 0.9 : 0.5, duplicateThreshold: 0.5 };
    return { ...fromPairModel(loaded, options), ...(!loaded.regression && thresholds) };
  },
  async matcher(model, options) {
    const models = await loadModels(model, options);
    const threshold = models.calibration.thresholds.normal;
    const score: PairScorer = (pairs) => scorePairs(pairs, models, options);
    return { score, threshold, duplicateThreshold: threshold, models: models.records, close: models.close };
  },
  async bleurt(model, options) {
    const loaded = fromPairModel(await loadCrossEncoder(needed(model, "bleurt"), options), options);
    return { ...loaded, ...SOFT_SCORERS.bleurt(loaded.score) };
  },
  async bartscore(model, options) {
    const loaded = fromPairModel(await loadBartScore(model, options), options);
    return { ...loaded, ...SOFT_SCORERS.bartscore(loaded.score) };
  },
  llm: loadJudge,
};

/** `name` is a kind, or `kind:model` with a preset, hub id or folder. It scores a pair once, however often asked. */
export async function loadScorer(name: string, options: ScorerOptions = {}): Promise<LoadedScorer> {
  const [kind = "", ...rest] = name.split(":");
  if (!Object.hasOwn(KINDS, kind)) {
    throw new UsageError(
      `There is no scorer ${quote(kind)}. Use KIND or KIND:MODEL, with ${Object.keys(KINDS).join(", ")}.`,
    );
  }
  const loaded = await KINDS[kind]!(rest.join(":") || undefined, options);
  const cached = cachedScorer(loaded.score);
  const score: PairScorer = (pairs) =>
    cached(pairs.map((it) => ({ text: modelText(it.text), keyPoint: modelText(it.keyPoint) })));
  return { ...loaded, name, score };
}

/** For pairs whose `keyPoint` is a reference on this topic. */
export function againstReferences({ score, readsTopic }: NamedScorer, topic: string): PairScorer {
  return readsTopic
    ? (pairs) => score(pairs.map((pair) => ({ ...pair, keyPoint: `${topic} ${pair.keyPoint}` })))
    : score;
}
