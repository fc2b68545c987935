// The encoders and the verifier, trained on debates and surveys alike.

import { drawSome, type Random, seededRandom } from "../../core/random.js";
import { loadEncoder } from "../../models/encoder.js";
import { BASES } from "../../models/pins.js";
import { readTrainingTopics } from "../../research/datasets/argkp.js";
import { readPerspectrum } from "../../research/datasets/arguments.js";
import { readCodedQuestions } from "../../research/datasets/coded-questions.js";
import { readModelLabelledTopics } from "../../research/datasets/debate-labels.js";
import { dataFile, recipeFile } from "../../research/datasets/files.js";
import { isReserved } from "../../research/datasets/leakage.js";
import { decided, readMatches, readPairs, type SurveyPair } from "../../research/datasets/pairs.js";
import { FOREIGN_TOPICS, readSurveyPairs } from "../../research/datasets/survey-labels.js";
import type { Example } from "../examples.js";
import {
  type CodedPairs,
  codedPairs,
  hardPairs,
  type JudgedResponse,
  passageExample,
  readHardQuestions,
} from "./context-examples.js";
import { argKpGroups, argKpMisses, argKpVerdicts, claimGroups, claimVerdicts } from "./debate-examples.js";
import { fillFrames, readFrames } from "./frame-examples.js";
import { keyPointGroups, pairExample, strangerVerdicts, VERDICT_LABELS, withStrangers } from "./pair-examples.js";
import { DEFAULTS, isHeldOut, type Recipe } from "./recipe.js";
import { fillToneFrames, readToneFrames } from "./tone-examples.js";

/** The held-out pairs give the dev scores of training and the calibration, so matches/dev.csv sets nothing. */
export async function surveyPairs(
  data: string,
): Promise<Record<"near" | "far", { train: SurveyPair[]; heldOut: SurveyPair[] }>> {
  const real = [...(await readMatches(data, "train")), ...(await readSurveyPairs(data))].filter(
    ({ topic }) => !FOREIGN_TOPICS.includes(topic),
  );
  const written = (await readPairs(recipeFile("written-pairs.csv"))).filter(({ topic }) => !isReserved(topic));
  const split = (pairs: SurveyPair[], more: SurveyPair[] = []) => ({
    train: [...pairs.filter(({ keyPoint }) => !isHeldOut(keyPoint)), ...more],
    heldOut: pairs.filter(({ keyPoint }) => isHeldOut(keyPoint)),
  });
  return { near: split(real, written), far: split(await readSurveyPairs(data, "far-pairs")) };
}

async function sources(data: string) {
  const claims = (await readPerspectrum(data)).filter(({ topic, split }) => split !== "test" && !isReserved(topic));
  return { ...(await surveyPairs(data)), topics: await readTrainingTopics(data), claims };
}

export const verifierStart: Recipe = {
  ...DEFAULTS,
  description: "The first stage of the verifier, on pairs that are close",
  role: "verifier",
  labels: VERDICT_LABELS,
  base: BASES.nli,
  loss: "cross-entropy",
  epochs: 2,
  rate: 6e-4,
  async load(data) {
    const { near, topics, claims } = await sources(data);
    return {
      train: (random) => [
        ...near.train.map(pairExample),
        ...topics.flatMap((topic) => argKpVerdicts(topic, random)),
        ...claimVerdicts(claims, random),
      ],
      dev: decided(near.heldOut).map(pairExample),
    };
  },
};

/** After the first stage alone, it takes any two texts of one tone with no word in common for a match. */
export const verifierSentences: Recipe = {
  ...verifierStart,
  description: "The second stage of the verifier, on far pairs as well",
  after: "verifier-start",
  epochs: 1,
  rate: 4e-4,
  seed: 2,
  async load(data) {
    const { near, far, topics } = await sources(data);
    return {
      train(random) {
        const some = <Item>(items: Item[], share: number): Item[] => items.filter(() => random() < share);
        const earlier = [...near.train.map(pairExample), ...topics.flatMap((topic) => argKpVerdicts(topic, random))];
        const isOpposite = (example: Example): boolean => "target" in example && example.target[0]! > 0.5;
        return [
          ...far.train.map(pairExample),
          ...strangerVerdicts(some(near.train, 0.1), random),
          ...some(
            topics.flatMap((topic) => argKpMisses(topic, random)),
            0.15,
          ),
          ...earlier.filter((example) => random() < (isOpposite(example) ? 0.4 : 0.24)),
        ];
      },
      dev: decided([...near.heldOut, ...far.heldOut]).map(pairExample),
    };
  },
};

/** What the stages that read passages draw on. */
async function passageSources(data: string) {
  const { near, far, topics } = await sources(data);
  const [frames, hard] = [await readFrames(), await readHardQuestions("written-hard-cases.jsonl")];
  const questions = await readCodedQuestions(dataFile(data, "themes/train.jsonl"));
  const [real, written]: [CodedPairs[], CodedPairs[]] = [[], []];
  const standard = await loadEncoder("standard");
  for (const question of questions.filter(({ question }) => !isReserved(question))) {
    if (question.responsesBy === "people") real.push(...(await codedPairs(question, standard)));
    else written.push(...(await codedPairs(question, null)));
  }
  await standard.close();
  const fixed = seededRandom(1);
  return {
    dev: [
      ...drawSome(decided([...near.heldOut, ...far.heldOut]), 400, fixed).map(pairExample),
      ...hard
        .filter(({ question }) => isHeldOut(question))
        .flatMap((own) => hardPairs(own, 0, fixed))
        .map((pair) => passageExample(pair, { misspelt: 0, question: 1 }, fixed)),
    ],
    /** One epoch of every source. */
    draw(random: Random): Example[] {
      const some = <Item>(items: Item[], share: number): Item[] => items.filter(() => random() < share);
      const draw = (all: CodedPairs[], kind: keyof CodedPairs, count: number): JudgedResponse[] =>
        drawSome(
          all.flatMap((own) => drawSome(own[kind], kind === "near" ? 2 : 1, random)),
          count,
          random,
        );
      const read = (pairs: JudgedResponse[], misspelt: number, question: number): Example[] =>
        pairs.map((pair) => passageExample(pair, { misspelt, question }, random));
      const hardOnes = (padded: number): JudgedResponse[] =>
        hard.filter(({ question }) => !isHeldOut(question)).flatMap((own) => hardPairs(own, padded, random));
      const framed = Array.from({ length: 300 }, () => fillFrames(frames, random))
        .flat()
        .map(({ label, ...pair }) => ({ ...pair, question: "", verdict: { [label]: 1 } }));
      return [
        ...read(hardOnes(0), 0, 1),
        ...read(hardOnes(0.35), 0.2, 0.8),
        ...read(framed, 0.1, 0),
        ...read([...draw(real, "made", 2300), ...draw(real, "near", 3100), ...draw(real, "opposed", 400)], 0.04, 0.6),
        ...read(
          [...draw(written, "made", 1100), ...draw(written, "near", 700), ...draw(written, "opposed", 700)],
          0.15,
          0.6,
        ),
        ...[...some(near.train, 0.27), ...some(far.train, 0.15)].map(pairExample),
        ...drawSome(
          topics.flatMap((topic) => argKpVerdicts(topic, random)),
          1900,
          random,
        ),
      ];
    },
    ...{ near, topics },
  };
}

/** The earlier stages read single sentences. This one reads them among their neighbours, and under their question. */
export const verifierPassages: Recipe = {
  ...verifierSentences,
  description: "The third stage of the verifier, on sentences in their context",
  after: "verifier-sentences",
  readsContext: true,
  rate: 6e-4,
  seed: 3,
  async load(data) {
    const { draw, dev } = await passageSources(data);
    return { train: draw, dev };
  },
};

/** After three stages it still takes sarcasm and wishes for praise, and a subject for any claim about it. */
export const verifier: Recipe = {
  ...verifierPassages,
  description: "Match, different or opposite, for a text in its context and a key point",
  after: "verifier-passages",
  rate: 5e-4,
  seed: 4,
  async load(data) {
    const { draw, dev, near, topics } = await passageSources(data);
    const [tones, misses] = [await readToneFrames(), await readHardQuestions("written-near-misses.jsonl")];
    return {
      train: (random) => [
        ...[
          ...Array.from({ length: 330 }, () => fillToneFrames(tones, random)).flat(),
          ...[...misses, ...misses].flatMap((own) => hardPairs(own, 0, random)),
        ].map((pair) => passageExample(pair, { misspelt: 0.03, question: 1 }, random)),
        ...drawSome(draw(random), 3500, random),
        ...drawSome(near.train, 2200, random).map(pairExample),
        ...drawSome(
          topics.flatMap((topic) => argKpVerdicts(topic, random)),
          900,
          random,
        ),
      ],
      dev,
    };
  },
};

/** `surveyShare` is how much of the survey data an epoch takes. `moreDebates` adds the model-labelled ones. */
export function encoder(base: string, description: string, { surveyShare = 1, moreDebates = true } = {}): Recipe {
  return {
    ...DEFAULTS,
    description,
    role: "encoder",
    labels: [],
    base,
    // The softmax loss ranks worse, and crowds every cosine within a topic above 0.8.
    loss: "logistic",
    rate: 8e-4,
    async load(data) {
      const { near, far, topics, claims } = await sources(data);
      const debates = moreDebates ? await readModelLabelledTopics(data) : [];
      const groups = keyPointGroups([...near.train, ...far.train].filter(({ quality }) => quality > 0));
      return {
        train: (random) => [
          ...withStrangers(groups, random).filter(() => random() < surveyShare),
          ...[...topics, ...debates].flatMap((topic) => argKpGroups(topic, random)),
          ...claimGroups(claims, random),
        ],
        dev: keyPointGroups(decided([...near.heldOut, ...far.heldOut]), 0),
      };
    },
  };
}
