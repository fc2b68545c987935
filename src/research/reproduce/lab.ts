// What a table is made from, and the ways of running a method that several tables share.

import type { Result } from "../../core/result.js";
import type { Encoder } from "../../models/encoder.js";
import { type LabelledTopic, readArgKp } from "../datasets/argkp.js";
import { cosineScorer, type PairScorer } from "../metrics/similarity.js";
import { isThesisMethod } from "../papers/load.js";
import type { Quotation } from "../papers/quotations.js";
import { type SelectOptions, selectKeyPoints } from "../papers/select.js";
import type { PaperMethod } from "../papers/settings.js";
import type { Sizes } from "./names.js";
import type { Shelf } from "./shelf.js";

export interface Lab {
  /** The folder of data sets. */
  data: string;
  /** The folder of the Debate set, if the user has it. */
  debate?: string;
  sizes: Sizes;
  shelf: Shelf;
  /** The default method. */
  analyze(texts: readonly string[]): Promise<Result>;
}

/** Chooses at most `k` key points, best first. `draw` numbers a resample, and is 0 for a whole topic. */
export type Selector<Chosen = Quotation> = (topic: LabelledTopic, k: number, draw: number) => Promise<Chosen[]>;

export const testTopics = ({ data }: Lab): Promise<LabelledTopic[]> => readArgKp(data, "test");

export async function trainAndDevTopics({ data }: Lab): Promise<LabelledTopic[]> {
  return [...(await readArgKp(data, "train")), ...(await readArgKp(data, "dev"))];
}

/** A method with the models that `--method` gives it, unless an encoder is named. */
export function selector(
  { shelf, sizes }: Lab,
  method: PaperMethod,
  options: SelectOptions = {},
  encoder: Encoder = shelf.encoder(isThesisMethod(method) ? "thesis-encoder" : "standard"),
): Selector {
  const models = {
    encoder,
    crossEncoder: shelf.crossEncoder("selector"),
    qualityModel: shelf.quality,
    aspectModel: shelf.tagger,
  };
  return ({ topic, texts }, k, draw) =>
    selectKeyPoints(method, texts, models, {
      topic,
      k,
      ...(method === "random" && { seed: draw }),
      ...(method === "sf9" && { maxCompared: sizes.phrases }),
      ...(method === "bar-haim" && { maxCandidates: sizes.candidates }),
      ...options,
    });
}

/** The graph summary with the paper's own matcher. */
export function graphSelector(lab: Lab, method: "pagerank" | "pagerank-code", options: SelectOptions = {}): Selector {
  return selector(lab, method, { topicPrefix: "yes", ...options }, lab.shelf.encoder("alshomary-matcher"));
}

/** The four systems that the thesis's chapter 5 compares, all with the stances pooled. */
export const comparedSystems = (lab: Lab) => ({
  SMM: selector(lab, "smm"),
  SSF: selector(lab, "ssf"),
  Alshomary: graphSelector(lab, "pagerank", { stances: "together" }),
  "Bar-Haim": selector(lab, "bar-haim", { stances: "together" }),
});

/** Alshomary's matcher, which reads a key point after its topic. */
export function siameseScorer({ shelf }: Lab, { topic }: LabelledTopic): PairScorer {
  const cosine = cosineScorer(shelf.encoder("alshomary-matcher"));
  return (pairs) => cosine(pairs.map(({ text, keyPoint }) => ({ text, keyPoint: `${topic} ${keyPoint}` })));
}
