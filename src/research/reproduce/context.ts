// What a table is made from, and the ways of running a method that several tables share.

import type { Result } from "../../core/result.js";
import { type LabelledTopic, readArgKp } from "../datasets/argkp.js";
import type { ParaphraseSet } from "../datasets/paraphrases.js";
import { cosineScorer, type PairScorer } from "../metrics/similarity.js";
import { SOFT_SCORERS } from "../metrics/soft.js";
import { isThesisMethod } from "../papers/load.js";
import type { Quotation } from "../papers/quotations.js";
import { type SelectOptions, selectKeyPoints } from "../papers/select.js";
import type { PaperMethod } from "../papers/settings.js";
import type { PaperModels } from "../papers/task.js";
import type { TableModels } from "./models.js";
import type { Sizes } from "./names.js";

export interface Context {
  /** The folder of data sets. */
  data: string;
  /** The folder of the Debate set, if the user has it. */
  debate?: string;
  sizes: Sizes;
  models: TableModels;
  /** The default method. */
  analyze(texts: readonly string[]): Promise<Result>;
  /** Null if there are none, and no language model to write them. */
  paraphrases(): Promise<ParaphraseSet | null>;
}

/** Chooses at most `k` key points, best first. `draw` numbers a resample, and is 0 for a whole topic. */
export type Selector<Chosen = Quotation> = (topic: LabelledTopic, k: number, draw: number) => Promise<Chosen[]>;

export const testTopics = ({ data }: Context): Promise<LabelledTopic[]> => readArgKp(data, "test");

export async function trainAndDevTopics({ data }: Context): Promise<LabelledTopic[]> {
  return [...(await readArgKp(data, "train")), ...(await readArgKp(data, "dev"))];
}

/** A method with the thesis's cross-encoder and the other models that `--method` gives it, unless some are replaced. */
export function selector(
  { models, sizes }: Context,
  method: PaperMethod,
  options: SelectOptions = {},
  replaced: Partial<PaperModels> = {},
): Selector {
  const used = {
    encoder: models.encoder(isThesisMethod(method) ? "thesis-encoder" : "standard"),
    crossEncoder: models.crossEncoder("selector"),
    qualityModel: models.quality,
    aspectModel: models.tagger,
    ...replaced,
  };
  return ({ topic, texts }, k, draw) =>
    selectKeyPoints(method, texts, used, {
      topic,
      k,
      ...(method === "random" && { seed: draw }),
      ...(method === "sf9" && { maxCompared: sizes.phrases }),
      ...(method === "bar-haim" && { maxCandidates: sizes.candidates }),
      ...options,
    });
}

/** The graph summary with the paper's own matcher. */
export function graphSelector(
  context: Context,
  method: "pagerank" | "pagerank-code",
  options: SelectOptions = {},
): Selector {
  const encoder = context.models.encoder("alshomary-matcher");
  return selector(context, method, { topicPrefix: "yes", ...options }, { encoder });
}

/** The four systems that the thesis's chapter 5 compares, all with the stances pooled. */
export const comparedSystems = (context: Context, clustering: SelectOptions = {}) => ({
  SMM: selector(context, "smm", clustering),
  SSF: selector(context, "ssf", clustering),
  Alshomary: graphSelector(context, "pagerank", { stances: "together" }),
  "Bar-Haim": selector(context, "bar-haim", { stances: "together" }),
});

/** Alshomary's matcher, which reads a key point after its topic. */
export function siameseScorer(
  { models }: Context,
  { topic }: LabelledTopic,
  name: "alshomary-matcher" | "alshomary-matcher-margin" = "alshomary-matcher",
): PairScorer {
  const cosine = cosineScorer(models.encoder(name));
  return (pairs) => cosine(pairs.map(({ text, keyPoint }) => ({ text, keyPoint: `${topic} ${keyPoint}` })));
}

/** BLEURT or BARTScore, used as `kpa evaluate` uses it. */
export const softScorer = ({ models }: Context, name: keyof typeof SOFT_SCORERS) =>
  SOFT_SCORERS[name](models.crossEncoder(name).score);
