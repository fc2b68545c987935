// Writes adapters/probes.json: for each shipped encoder, the logistic regressions of src/models/probes.ts.
// Usage: tsx scripts/fit-probes.ts DATA_FOLDER [ADAPTER...]

import { readFileSync, writeFileSync } from "node:fs";
import { drawSome, seededRandom } from "../src/core/random.js";
import { frequentPhrases } from "../src/discover/themes/labels.js";
import { shipped, shippedPath } from "../src/models/adapter.js";
import { loadEncoder } from "../src/models/encoder.js";
import type { Probes } from "../src/models/probes.js";
import { dot, sigmoid, type Vector } from "../src/nn/vectors.js";
import { isFunctionWord } from "../src/text/lexicon.js";
import { wordKeys } from "../src/text/words.js";
import { givenQuestions, writtenQuestions } from "../src/train/recipes/coder.js";
import { foreignNonAnswers, foreignQuestions } from "../src/train/recipes/multilingual.js";
import { readNonAnswers } from "../src/train/recipes/non-answer-examples.js";
import { readWordingRatings } from "../src/train/recipes/scorers.js";

const WANTED: Record<string, (keyof Probes)[]> = {
  "encoder-standard": ["nonAnswer", "wording"],
  "encoder-accurate": ["nonAnswer", "wording"],
  "encoder-fast": ["nonAnswer", "wording"],
  "encoder-multilingual": ["nonAnswer", "wording"],
  "encoder-themes": ["label"],
  "encoder-themes-multilingual": ["label"],
};
/** Of each class. */
const MOST = 1200;
const DESCENT = { steps: 300, rate: 8, momentum: 0.9, penalty: 1e-4 };

/** By gradient descent, since Newton's method is slow on hundreds of features. */
function fitProbe(yes: readonly Vector[], no: readonly Vector[]): number[] {
  const rows = [...yes, ...no].map((vector) => Float32Array.from([...vector, 1]));
  const weights = new Float32Array(rows[0]!.length);
  const velocity = new Float32Array(weights.length);
  for (let step = 0; step < DESCENT.steps; step++) {
    const gradient = weights.map((weight) => DESCENT.penalty * weight);
    for (const [index, row] of rows.entries()) {
      const error = (sigmoid(dot(row, weights)) - Number(index < yes.length)) / rows.length;
      for (let i = 0; i < row.length; i++) gradient[i]! += error * row[i]!;
    }
    for (let i = 0; i < weights.length; i++) {
      velocity[i] = DESCENT.momentum * velocity[i]! + gradient[i]!;
      weights[i]! -= DESCENT.rate * velocity[i]!;
    }
  }
  return Array.from(weights, (weight) => Number(weight.toFixed(3)));
}

const [data = ".", ...only] = process.argv.slice(2);
const questions = [...(await givenQuestions(data)), ...(await writtenQuestions())];
const random = seededRandom(1);
const some = (texts: readonly string[], most = MOST): string[] => drawSome(new Set(texts), most, random);
const judged = await readNonAnswers(questions);
const labels = questions.flatMap(({ themes }) =>
  themes.flatMap(({ label }) => label.toLowerCase().split(/ ?[/&:,] ?| and /)),
);
const known = new Set(labels);
const phrases = questions.flatMap(({ responses }) => frequentPhrases(responses.map(({ text }) => [text])));
// A middling sentence is put in each class in turn, so the probe estimates the rating.
const rated = drawSome(await readWordingRatings(data), 2 * MOST, seededRandom(2)).map(({ text, rating }, index) => ({
  text,
  good: rating > (index % 2 ? 0.25 : 0.75),
}));
const classes = {
  wording: [true, false].map((wanted) => rated.flatMap(({ text, good }) => (good === wanted ? [text] : []))),
  nonAnswer: [true, false].map((wanted) =>
    some(
      judged.flatMap(({ text, nonAnswer }) => (nonAnswer === wanted ? [text] : [])),
      wanted ? MOST : 2 * MOST,
    ),
  ),
  label: [some(labels), some(phrases.filter((phrase) => !known.has(phrase)))],
};

// No list keeps other languages' words of grammar out of labels, so the probe has to know them.
const [foreign, foreignJudged] = [await foreignQuestions(), await foreignNonAnswers()];
const foreignLabels = foreign.flatMap(({ themes }) => themes.map(({ label }) => label));
const isForeignLabel = (phrase: string): boolean => foreignLabels.some((label) => label.toLowerCase().includes(phrase));
const textsOf = (own: typeof questions): string[] => own.flatMap(({ responses }) => responses.map(({ text }) => text));
const moreForMultilingual = {
  wording: [[], []],
  nonAnswer: [true, false].map((wanted) =>
    foreignJudged.flatMap(({ text, nonAnswer }) => (nonAnswer === wanted ? [text] : [])),
  ),
  label: [
    foreignLabels,
    [
      ...new Set(textsOf(questions).flatMap(wordKeys).filter(isFunctionWord)),
      ...frequentPhrases(textsOf(foreign).map((text) => [text])).filter((phrase) => !isForeignLabel(phrase)),
    ],
  ],
};

const path = shippedPath("probes.json");
for (const name of only.length > 0 ? only : Object.keys(WANTED)) {
  const encoder = await loadEncoder(shipped(name));
  const probes: Probes = {};
  for (const kind of WANTED[name]!) {
    const more = name.endsWith("multilingual") ? moreForMultilingual[kind] : [];
    const [yes, no] = classes[kind].map((own, side) => [...own, ...(more[side] ?? [])]);
    probes[kind] = fitProbe(await encoder.embed(yes!), await encoder.embed(no!));
  }
  await encoder.close();
  writeFileSync(path, `${JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), [shipped(name)]: probes })}\n`);
}
