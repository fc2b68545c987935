// Adapters that judge one text. All start from the verifier's base model, so they need no other download.

import { groupBy, mean } from "../../core/collections.js";
import { drawSome, seededRandom } from "../../core/random.js";
import { BASES } from "../../models/pins.js";
import {
  type Argument,
  ASPECT_TAGS,
  readArgumentQuality,
  readAspects,
  readPerspectrum,
} from "../../research/datasets/arguments.js";
import { isReserved } from "../../research/datasets/leakage.js";
import { readMatches } from "../../research/datasets/pairs.js";
import { FOREIGN_TOPICS, readSurveyPairs, readSurveyQuality } from "../../research/datasets/survey-labels.js";
import { tidyKeyPoint } from "../../text/tidy.js";
import { DEFAULTS, isHeldOut, type Recipe } from "./recipe.js";

const SCORER = { ...DEFAULTS, base: BASES.nli, rank: 8, frozenBlocks: 4 };

const trainable = ({ topic, split }: Pick<Argument, "topic" | "split">): boolean =>
  split === "train" && !isReserved(topic);

export const argumentQuality: Recipe = {
  ...SCORER,
  description: "The quality of an argument, as IBM-Rank-30k rates it",
  role: "quality",
  // The second score is there only as a second view of the same judgements.
  labels: ["quality", "mace"],
  loss: "regression",
  rate: 8e-4,
  async load(data) {
    const all = await readArgumentQuality(data);
    const example = ({ topic, split, text, quality, mace }: (typeof all)[number], withTopic: boolean) => ({
      ...{ topic, split, first: text, second: withTopic ? topic : undefined },
      target: [quality, 0.5 + mace / 2],
    });
    return {
      // A survey may have no topic to give.
      train: (random) => all.filter(trainable).map((argument) => example(argument, random() < 0.8)),
      dev: all.filter(({ split }) => split === "dev").map((argument) => example(argument, true)),
    };
  },
};

/** English sentences, each rated from 0 to 1 as a key point. */
export async function readWordingRatings(data: string): Promise<{ topic: string; text: string; rating: number }[]> {
  const pairs = [...(await readMatches(data, "train")), ...(await readSurveyPairs(data))];
  const rated = [...pairs.map((pair) => ({ ...pair, text: pair.keyPoint })), ...(await readSurveyQuality(data))];
  const english = rated.filter(({ topic }) => !FOREIGN_TOPICS.includes(topic));
  return [...groupBy(english, ({ text }) => tidyKeyPoint(text))].map(([text, ratings]) => ({
    topic: ratings[0]!.topic,
    text,
    rating: mean(ratings.map(({ quality }) => quality / 2)),
  }));
}

export const keyPointQuality: Recipe = {
  ...SCORER,
  description: "How well a sentence serves as a key point",
  role: "quality",
  labels: ["quality"],
  loss: "regression",
  frozenBlocks: 0,
  epochs: 4,
  batchTokens: 384,
  async load(data) {
    const examples = (await readWordingRatings(data)).map(({ topic, text, rating }) => ({
      topic,
      first: text,
      target: [rating],
    }));
    return {
      train: () => examples.filter(({ first }) => !isHeldOut(first)),
      dev: examples.filter(({ first }) => isHeldOut(first)),
    };
  },
};

export const stance: Recipe = {
  ...SCORER,
  description: "Whether a text is for or against a topic",
  role: "stance",
  labels: ["con", "pro"],
  loss: "cross-entropy",
  async load(data) {
    const [args, claims] = [await readArgumentQuality(data), await readPerspectrum(data)];
    const example = ({ topic, split, text, stance }: Argument) => ({
      ...{ topic, split, first: text, second: topic },
      target: stance === "con" ? [1, 0] : [0, 1],
    });
    const dev = args.filter(({ split }) => split === "dev");
    return {
      train: (random) => [...drawSome(args.filter(trainable), 7000, random), ...claims.filter(trainable)].map(example),
      dev: drawSome(dev, 1000, seededRandom(1)).map(example),
    };
  },
};

export const aspects: Recipe = {
  ...SCORER,
  description: "The aspect phrases of an argument",
  role: "aspects",
  labels: ASPECT_TAGS,
  loss: "cross-entropy",
  rate: 1e-3,
  batchTokens: 512,
  async load(data) {
    const all = await readAspects(data, "train");
    return { train: () => all.filter(trainable), dev: all.filter(({ topic }) => isReserved(topic)) };
  },
};
