// The encoders and the verifier, trained on debates and surveys alike.

import { readTrainingTopics } from "../../datasets/argkp.js";
import { readPerspectrum } from "../../datasets/arguments.js";
import { recipeFile } from "../../datasets/files.js";
import { isReserved } from "../../datasets/leakage.js";
import { decided, readMatches, readPairs, type SurveyPair } from "../../datasets/pairs.js";
import { FOREIGN_TOPICS, readSurveyPairs } from "../../datasets/survey-labels.js";
import { BASES } from "../../models/pins.js";
import { argKpGroups, argKpVerdicts, claimGroups, claimVerdicts } from "./debate-examples.js";
import { keyPointGroups, pairExample, VERDICT_LABELS } from "./pair-examples.js";
import { DEFAULTS, isHeldOut, type Recipe } from "./recipe.js";

/** The held-out pairs give the dev scores of training and the calibration, so matches/dev.csv sets nothing. */
export async function surveyPairs(data: string): Promise<{ train: SurveyPair[]; heldOut: SurveyPair[] }> {
  const real = [...(await readMatches(data, "train")), ...(await readSurveyPairs(data))].filter(
    ({ topic }) => !FOREIGN_TOPICS.includes(topic),
  );
  const written = (await readPairs(recipeFile("written-pairs.csv"))).filter(({ topic }) => !isReserved(topic));
  return {
    train: [...real.filter(({ keyPoint }) => !isHeldOut(keyPoint)), ...written],
    heldOut: real.filter(({ keyPoint }) => isHeldOut(keyPoint)),
  };
}

async function sources(data: string) {
  const claims = (await readPerspectrum(data)).filter(({ topic, split }) => split !== "test" && !isReserved(topic));
  return { surveys: await surveyPairs(data), topics: await readTrainingTopics(data), claims };
}

export const verifier: Recipe = {
  ...DEFAULTS,
  description: "Match, different or opposite, for a text and a key point",
  role: "verifier",
  labels: VERDICT_LABELS,
  base: BASES.nli,
  loss: "cross-entropy",
  epochs: 2,
  rate: 6e-4,
  async load(data) {
    const { surveys, topics, claims } = await sources(data);
    return {
      train: (random) => [
        ...surveys.train.map(pairExample),
        ...topics.flatMap((topic) => argKpVerdicts(topic, random)),
        ...claimVerdicts(claims, random),
      ],
      dev: decided(surveys.heldOut).map(pairExample),
    };
  },
};

export function encoder(base: string, description: string): Recipe {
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
      const { surveys, topics, claims } = await sources(data);
      return {
        train: (random) => [
          ...keyPointGroups(surveys.train.filter(({ quality }) => quality > 0)),
          ...topics.flatMap((topic) => argKpGroups(topic, random)),
          ...claimGroups(claims, random),
        ],
        dev: keyPointGroups(decided(surveys.heldOut), 0),
      };
    },
  };
}
