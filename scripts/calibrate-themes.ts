// Writes adapters/theme-calibrations.json, from the dev questions with their labels alone: as they are, with gaps in
// the codebook, and with narrow codes.
// Usage: tsx scripts/calibrate-themes.ts DATA_FOLDER [--texts N] [NAME...]
// --texts is the most responses that are read of each question.

import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { devQuestions, narrowQuestions, withGaps } from "../bench/coded-questions.js";
import { readSurvey } from "../src/assign/survey.js";
import { readTexts } from "../src/assign/themes/fit.js";
import type { Reading } from "../src/assign/themes/read.js";
import {
  chooseThemes,
  evidenceFeatures,
  fitThemeModel,
  scoreThemes,
  surveyFeatures,
} from "../src/assign/themes/scores.js";
import { mean, topIndices } from "../src/core/collections.js";
import { drawSome, seededRandom } from "../src/core/random.js";
import { shippedPath } from "../src/models/adapter.js";
import { type ThemeCalibration, themeCalibrationOf } from "../src/models/calibration.js";
import { loadModels, type Models } from "../src/models/models.js";
import { BASES } from "../src/models/pins.js";
import type { ThemeModels } from "../src/models/presets.js";
import { fitLogistic } from "../src/nn/logistic.js";
import { codebookF1, countError } from "../src/research/metrics/themes.js";

/** From 0.002 to 0.015, it moves F1 by under 0.005. */
const PENALTY = 0.005;
const GRID = [0.25, 0.3, 0.35, 0.4, 0.45, 0.5].flatMap((any) =>
  [0.05, 0.1, 0.15, 0.2, 0.25, 0.3].map((best) => ({ any, best })),
);
/** What a point of count error costs, in points of F1. */
const COUNT_ERROR = 0.2;
/** By the cosines of the standard encoder for themes, 98% of the dev questions' matches are this near the nearest theme. */
const ASK_WITHIN: Partial<Record<string, number>> = { standard: 0.15 };

const load = (name: string): Promise<Models> => loadModels(name, { cache: true });
const MODELS: Record<ThemeModels["calibration"], () => Promise<Models>> = {
  standard: () => load("standard"),
  fast: () => load("fast"),
  multilingual: () => load("multilingual"),
  "plain-encoder": async () => ({ ...(await load(BASES.minilm)), themeEncoder: undefined }),
  "plain-cosine": async () => ({ ...(await load(BASES.minilm)), themeEncoder: undefined, coder: undefined }),
};

const { positionals, values } = parseArgs({ allowPositionals: true, options: { texts: { type: "string" } } });
const [data = ".", ...only] = positionals;
const whole = await devQuestions(data);
const forms = [...whole, ...whole.filter((_, index) => index % 2).map(withGaps), ...(await narrowQuestions(data))];
const questions = forms.map((question) => ({
  ...question,
  rows: values.texts ? drawSome(question.rows, Number(values.texts), seededRandom(1)) : question.rows,
}));
const path = shippedPath("theme-calibrations.json");

for (const name of only.length > 0 ? only : Object.keys(MODELS)) {
  const loaded = await MODELS[name as keyof typeof MODELS]();
  const askWithin = ASK_WITHIN[name];
  const models = { ...loaded, themeCalibration: { ...themeCalibrationOf(loaded), askWithin } };
  const read: { readings: Reading[]; truth: boolean[][]; themes: number }[] = [];
  for (const { topic, rows, codebook } of questions) {
    const responses = rows.map(({ text }, row) => ({ id: String(row), row, text, stance: null, fields: {} }));
    const survey = readSurvey({ topic, responses, skipped: [] }, { models, threshold: 1, monitor: {} });
    const themes = codebook.map(({ label }) => ({ wordings: [label], description: null, examples: [], stance: null }));
    const readings = await readTexts(survey, responses, { question: topic, themes });
    read.push({
      readings,
      themes: themes.length,
      truth: rows.map(({ codes }) => codebook.map(({ label }) => codes.has(label))),
    });
  }
  await models.close();

  const fit = (featuresOf: (reading: Reading, question: number) => (number[] | null)[]): number[] =>
    fitLogistic(
      read.flatMap(({ readings, truth }, question) =>
        readings.flatMap((reading, row) =>
          featuresOf(reading, question).map((features, theme) => ({
            features: features!,
            positive: truth[row]![theme]!,
          })),
        ),
      ),
    ).map((weight) => Number(weight.toFixed(3)));
  const calibration: ThemeCalibration = {
    askWithin,
    evidence: fit(evidenceFeatures),
    survey: [],
    penalty: PENALTY,
    thresholds: GRID[0]!,
  };
  const fitted = read.map(({ readings, themes }) => fitThemeModel(readings, themes, calibration));
  calibration.survey = fit((reading, question) => surveyFeatures(reading, fitted[question]!));

  const scores = read.map(({ readings }, question) =>
    readings.map((reading) => scoreThemes(reading, fitted[question]!)),
  );
  const results = GRID.map((thresholds) => {
    const figures = read.map(({ truth, themes }, question) => {
      const chosen = scores[question]!.map((own) => chooseThemes(own, thresholds));
      const sets = (has: (row: number, theme: number) => boolean) =>
        Array.from({ length: themes }, (_, theme) => new Set([...truth.keys()].filter((row) => has(row, theme))));
      const [ours, theirs] = [
        sets((row, theme) => chosen[row]!.includes(theme)),
        sets((row, theme) => truth[row]![theme]!),
      ];
      return [codebookF1(ours, theirs), countError(ours, theirs)] as const;
    });
    return { f1: mean(figures.map(([f1]) => f1)), error: mean(figures.map(([, error]) => error)) };
  });
  const [best = 0] = topIndices(
    results.map(({ f1, error }) => f1 - COUNT_ERROR * error),
    1,
  );
  calibration.thresholds = GRID[best]!;
  console.log(name, JSON.stringify(calibration), results[best]);
  const all = Object.entries({ ...JSON.parse(readFileSync(path, "utf8")), [name]: calibration });
  writeFileSync(path, `{\n${all.map(([name, own]) => `  "${name}": ${JSON.stringify(own)}`).join(",\n")}\n}\n`);
}
