// Writes adapters/choosing.json, the numbers that key points are chosen by. Each step starts from the file as it is.
// Usage: tsx scripts/fit-choosing.ts DATA_FOLDER CACHE_FOLDER [form|cover|same-point|list]...

import { writeFileSync } from "node:fs";
import { readDevQuestions, scoreAutomaticList, toSurvey } from "../bench/labelled-questions.js";
import { mean, memoize, onceEach } from "../src/core/collections.js";
import { seededRandom } from "../src/core/random.js";
import type { Candidate } from "../src/discover/key-points/candidates.js";
import { type Choice, choose } from "../src/discover/key-points/choose.js";
import { prepareChoice } from "../src/discover/key-points/find.js";
import { createSearch } from "../src/discover/key-points/objective.js";
import { type Objective, shippedParameters } from "../src/discover/key-points/parameters.js";
import { compareWithEarlier, samePoint } from "../src/discover/key-points/same-point.js";
import { formFeatures } from "../src/discover/key-points/wording.js";
import { shippedPath } from "../src/models/adapter.js";
import { loadModels } from "../src/models/models.js";
import { fitLogistic } from "../src/nn/logistic.js";
import { type LabelledTopic, readLeftOutTopics } from "../src/research/datasets/argkp.js";
import { binaryScores } from "../src/research/metrics/binary.js";
import { labelCoverage, referencesOf } from "../src/research/metrics/coverage.js";
import { resample } from "../src/research/reproduce/resample.js";
import { readWordingRatings } from "../src/train/recipes/scorers.js";

/** Resamples of each debate. bench/coverage.ts scores on others. */
const DRAWS = [101, 102, 103, 104, 105, 106];
/** The labels say nothing of how a key point reads, so its rating counts too, and so does a repeated point. */
const WORTH = { rating: 0.3, redundancy: 0.5 };
const STEPS = 100;
/** For each number that `cover` fits: its range, and the usual size of a step. */
const RANGES: Partial<Record<keyof Objective, [low: number, high: number, step: number]>> = {
  coverFrom: [0, 0.35, 0.08],
  coverTo: [0.45, 1, 0.12],
  crowding: [0.5, 1, 0.15],
  ownResponse: [0.1, 1, 0.25],
  wording: [0.5, 2, 0.3],
  restating: [3, 8, 2],
};

const [data = ".", cache = ".", ...only] = process.argv.slice(2);
const parameters = shippedParameters();
// The labelled responses hold no non-answers for the coder to find.
const models = { ...(await loadModels("standard", { cache, threads: 1 })), coder: undefined };
const quality = await models.scorer("key-point-quality");
const ratings = new Map<string, number>();
const rate = (texts: readonly string[]) => onceEach(texts, String, (fresh) => quality.score(fresh, null), ratings);
const [debates, surveys] = [await readLeftOutTopics(data), await readDevQuestions(data)];
const rounded = (value: number): number => Number(value.toFixed(3));

/** A debate gets as many key points as it has references, and a survey an automatic number. */
const prepare = memoize(async (draw: number): Promise<{ topic: LabelledTopic; choice: Choice }[]> => {
  const prepared = [];
  for (const topic of draw === 0 ? surveys : debates) {
    const survey = toSurvey(resample(topic, draw), models);
    const request = {
      given: [],
      k: draw === 0 ? null : topic.references.length,
      scorer: async () => ({ score: rate }),
    };
    prepared.push({ topic, choice: await prepareChoice(survey, request, parameters) });
  }
  return prepared;
});

/** The mean of two figures: coverage of the debates, and F1 on the surveys. */
async function score(
  draws: readonly number[],
  select: (choice: Choice, topic: LabelledTopic) => Promise<Candidate[]>,
): Promise<{ total: number; summary: string }> {
  const rows: { debate: boolean; main: number; redundancy: number; rating: number; length: number }[] = [];
  for (const draw of [0, ...draws]) {
    for (const { topic, choice } of await prepare(draw)) {
      const chosen = await select(choice, topic);
      const ids = chosen.map(({ draft }) => draft.source!.responseId);
      const { coverage, redundancy } = labelCoverage(topic, ids, "plain", ids.length);
      const rating = mean(await rate(chosen.map(({ text }) => text)));
      const main = draw === 0 ? scoreAutomaticList(topic, ids).f1 : coverage;
      rows.push({ debate: draw > 0, main, redundancy, rating, length: ids.length });
    }
  }
  const kinds = [true, false].map((debate) => {
    const own = rows.filter((row) => row.debate === debate);
    const of = (key: "main" | "redundancy" | "rating" | "length"): number => rounded(mean(own.map((row) => row[key])));
    return {
      [debate ? "coverage" : "f1"]: of("main"),
      redundancy: of("redundancy"),
      rating: of("rating"),
      length: of("length"),
    };
  });
  const total = mean(
    kinds.map(
      ({ coverage, f1, redundancy, rating }) =>
        (coverage ?? f1!) + WORTH.rating * rating - WORTH.redundancy * redundancy,
    ),
  );
  return { total, summary: `${rounded(total)} ${JSON.stringify(kinds)}` };
}

const steps: Record<string, () => Promise<void>> = {
  async form() {
    const examples = (await readWordingRatings(data)).flatMap(({ text, rating }) =>
      [0.25, 0.75].map((bar) => ({ features: formFeatures(text), positive: rating > bar })),
    );
    parameters.form = fitLogistic(examples).map(rounded);
  },

  /** A random search, on the vectors and the quality model alone. */
  async cover() {
    const random = seededRandom(1);
    const measure = (objective: Objective) =>
      score(DRAWS, async (choice, { references }) => {
        const search = createSearch({ ...choice, objective });
        const likely = choice.candidates.filter(({ estimate }) => estimate >= 0.4);
        await search.rate(likely);
        return search.best(likely, references.length);
      });
    let best = await measure(parameters.objective);
    console.log(best.summary);
    for (let step = 0; step < STEPS; step++) {
      const objective = { ...parameters.objective };
      for (const [name, [low, high, size]] of Object.entries(RANGES)) {
        const key = name as keyof Objective;
        if (random() < 0.5)
          objective[key] = rounded(Math.min(high, Math.max(low, objective[key] + (2 * random() - 1) * size)));
      }
      const next = await measure(objective);
      if (next.total <= best.total) continue;
      [best, parameters.objective] = [next, objective];
      console.log(step, best.summary, JSON.stringify(objective));
    }
  },

  /** On the pairs that choosing would compare, where each quoted response makes one reference. */
  async "same-point"() {
    const examples: { features: number[]; positive: boolean; topic: LabelledTopic }[] = [];
    for (const draw of [0, DRAWS[0]!]) {
      for (const { topic, choice } of await prepare(draw)) {
        const made = ({ draft }: Candidate): string[] =>
          referencesOf(topic, topic.texts.find(({ id }) => id === draft.source!.responseId)!);
        const search = createSearch({ ...choice, objective: parameters.objective });
        const labelled = choice.candidates.filter((candidate) => made(candidate).length === 1);
        const picks = await search.propose(labelled, Math.ceil(1.5 * topic.references.length));
        const compared = await compareWithEarlier(choice.survey, choice.statements, picks.map(search.trialOf), 0);
        for (const [own, { near }] of compared.entries()) {
          for (const { other, features } of near)
            examples.push({ features, positive: made(picks[own]!)[0] === made(picks[other]!)[0], topic });
        }
      }
    }
    const heldOut = [...debates, ...surveys].flatMap((topic) => {
      const weights = fitLogistic(examples.filter((example) => example.topic !== topic));
      const own = examples.filter((example) => example.topic === topic);
      return own.map(({ features, positive }) => ({ score: samePoint(features, weights), positive }));
    });
    console.log(`${examples.length} pairs, each question held out in turn:`, binaryScores(heldOut, 0.5));
    parameters.samePoint = fitLogistic(examples).map(rounded);
  },

  /** The whole method, with the verifier. */
  async list() {
    for (const [key, values] of [
      ["verifier", [0.2, 0.4, 0.6]],
      ["leastGain", [0.2, 0.3, 0.4]],
    ] as const) {
      let best = Number.NEGATIVE_INFINITY;
      for (const value of values) {
        const objective = { ...parameters.objective, [key]: value };
        const { total, summary } = await score(DRAWS.slice(0, 2), async (choice) =>
          (await choose({ ...choice, ...parameters, objective })).map(({ wordings }) => wordings[0]!),
        );
        console.log(key, value, summary);
        if (total > best) [best, parameters.objective] = [total, objective];
      }
    }
  },
};

for (const name of only.length > 0 ? only : Object.keys(steps)) {
  await steps[name]!();
  const lines = Object.entries(parameters).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  writeFileSync(shippedPath("choosing.json"), `{\n${lines.join(",\n")}\n}\n`);
}
await models.close();
