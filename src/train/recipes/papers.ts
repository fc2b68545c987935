// The models of the two papers. They train LoRA adapters where the papers tuned every weight, and for fewer epochs.

import { drawSome, type Random, seededRandom } from "../../core/random.js";
import { BASES } from "../../models/pins.js";
import { type LabelledTopic, readArgKp, readTrainingTopics } from "../../research/datasets/argkp.js";
import { modelText } from "../../text/tidy.js";
import type { Example } from "../examples.js";
import { argKpGroups } from "./debate-examples.js";
import { DEFAULTS, type Recipe } from "./recipe.js";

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
  // An epoch is 300 pairs of each topic, about a third of them.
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

export const alshomaryMatcher: Recipe = {
  ...PAPER,
  description: "Alshomary's siamese RoBERTa, which reads a key point after its topic",
  role: "encoder",
  labels: [],
  base: "FacebookAI/roberta-base",
  loss: "logistic",
  maxTokens: 70,
  load: onArgKp((topic, random) => {
    const references = topic.references.map((keyPoint) => ({ ...keyPoint, text: `${topic.topic} ${keyPoint.text}` }));
    return argKpGroups({ ...topic, references }, random, 0);
  }),
};
