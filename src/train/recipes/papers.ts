// The models of the two papers. They train LoRA adapters where the papers tuned every weight, and for fewer epochs.

import { drawSome, type Random, seededRandom } from "../../core/random.js";
import { BASES } from "../../models/pins.js";
import { type LabelledTopic, readArgKp, readTrainingTopics } from "../../research/datasets/argkp.js";
import { paraphrasePairs, readParaphrases } from "../../research/datasets/paraphrases.js";
import { type DuplicatePair, duplicatePairs } from "../../research/metrics/duplicates.js";
import { modelText } from "../../text/tidy.js";
import type { Example } from "../examples.js";
import { argKpGroups } from "./debate-examples.js";
import { DEFAULTS, type Recipe } from "./recipe.js";

const ROBERTA = "FacebookAI/roberta-base";
const PAPER = { ...DEFAULTS, rank: 8, frozenBlocks: 6, rate: 1e-3, batchTokens: 768 };

function onArgKp(examples: (topic: LabelledTopic, random: Random) => Example[]): Recipe["load"] {
  return async (data) => {
    const topics = await readTrainingTopics(data);
    return {
      train: (random) => topics.flatMap((topic) => examples(topic, random)),
      dev: (await readArgKp(data, "dev")).flatMap((topic) => examples(topic, seededRandom(1))),
    };
  };
}

export function thesisEncoder(loss: "cosine" | "softmax"): Recipe {
  return {
    ...PAPER,
    description: `Khosravani's encoder: mpnet on ArgKP's pairs, with ${loss === "cosine" ? loss : "contrastive"} loss`,
    role: "encoder",
    labels: [],
    base: BASES.mpnet,
    loss,
    epochs: loss === "cosine" ? 2 : 1,
    load: onArgKp((topic, random) => argKpGroups(topic, random, 0)),
  };
}

export const thesisCrossEncoder: Recipe = {
  ...PAPER,
  description: "Khosravani's cross-encoder: BERT on ArgKP's pairs",
  role: "cross-encoder",
  labels: ["different", "match"],
  base: BASES.bert,
  loss: "cross-entropy",
  // The thesis applies its thresholds to the probabilities as training left them.
  calibrated: false,
  // An epoch is 300 pairs of each topic, about a third of them, so this makes three passes.
  epochs: 9,
  load: onArgKp(({ topic, texts, references }, random) => {
    const pairs = texts.flatMap(({ text, labels }) =>
      references
        .filter(({ id }) => labels.has(id))
        .map(({ id, text: second }) => ({
          topic,
          first: modelText(text),
          second,
          target: labels.get(id) ? [0, 1] : [1, 0],
        })),
    );
    return drawSome(pairs, 300, random);
  }),
};

export const thesisCrossEncoderRoberta: Recipe = {
  ...thesisCrossEncoder,
  description: "Khosravani's other cross-encoder: RoBERTa on ArgKP's pairs",
  base: ROBERTA,
};

const toExample = ({ text, keyPoint, positive }: DuplicatePair, topic: string): Example => ({
  topic,
  first: modelText(text),
  second: modelText(keyPoint),
  target: positive ? [0, 1] : [1, 0],
});

/** Tells two arguments that share a key point from two that don't (thesis, 4.7.2 and 4.7.4). */
export function thesisDuplicates(negatives: "same-topic" | "other-topic"): Recipe {
  const examples = (topics: readonly LabelledTopic[], seed: number): Example[] => {
    const topicOf = new Map(topics.flatMap(({ topic, texts }) => texts.map(({ text }) => [text, topic] as const)));
    return duplicatePairs(topics, { negatives, perTopic: 150, seed }).map((pair) =>
      toExample(pair, topicOf.get(pair.text)!),
    );
  };
  return {
    ...thesisCrossEncoder,
    description: `Khosravani's duplicate classifier: BERT on pairs of arguments, with ${negatives} negatives`,
    // The thesis goes on from its matcher for the harder pairs, and gives the easier ones a single epoch.
    ...(negatives === "same-topic" ? { after: "thesis-cross-encoder", epochs: 8 } : { epochs: 1 }),
    async load(data) {
      const topics = await readTrainingTopics(data);
      return {
        train: (random) => examples(topics, Math.floor(random() * 2 ** 31)),
        dev: examples(await readArgKp(data, "dev"), 1),
      };
    },
  };
}

/** The thesis trains this one on Quora's pairs of questions (4.7.1). Its data folder is the work folder of `kpa reproduce`. */
export const thesisParaphrases: Recipe = {
  ...thesisCrossEncoder,
  description: "Khosravani's paraphrase classifier: BERT on model-written paraphrases of arguments",
  epochs: 5,
  async load(data) {
    const paraphrases = (await readParaphrases(data)).paraphrases.filter(({ split }) => split === "train");
    return {
      train: (random) => paraphrasePairs(paraphrases, random).map((pair) => toExample(pair, pair.topic)),
      dev: [],
    };
  },
};

export const alshomaryMatcher: Recipe = {
  ...PAPER,
  description: "Alshomary's siamese RoBERTa, which reads a key point after its topic",
  role: "encoder",
  labels: [],
  base: ROBERTA,
  loss: "logistic",
  maxTokens: 70,
  load: onArgKp((topic, random) => {
    const references = topic.references.map((keyPoint) => ({ ...keyPoint, text: `${topic.topic} ${keyPoint.text}` }));
    return argKpGroups({ ...topic, references }, random, 0);
  }),
};

export const alshomaryMatcherMargin: Recipe = {
  ...alshomaryMatcher,
  description: "Alshomary's siamese RoBERTa, with the margin form of contrastive loss",
  loss: "margin",
};
