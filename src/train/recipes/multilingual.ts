// The multilingual preset's verifier, coder and encoder for themes, trained mostly on the examples of the English ones.
// Their base models know many languages, so what they learn in English carries over.

import { drawSome, seededRandom } from "../../core/random.js";
import { BASES } from "../../models/pins.js";
import { type CodedQuestion, readCodedQuestions } from "../../research/datasets/coded-questions.js";
import { dataFile, recipeFile } from "../../research/datasets/files.js";
import { decided } from "../../research/datasets/pairs.js";
import type { Example } from "../examples.js";
import {
  coderStart,
  givenQuestions,
  nonAnswerExample,
  nonAnswerExamples,
  rankThemes,
  toExample,
  writtenQuestions,
} from "./coder.js";
import { surveyPairs, verifierSentences } from "./matching.js";
import { type JudgedText, readNonAnswers } from "./non-answer-examples.js";
import { pairExample, VERDICT_LABELS } from "./pair-examples.js";
import type { Recipe } from "./recipe.js";
import { groupsOf, themeEncoder } from "./theme-encoder.js";

/** In the order of the base model's outputs, so that its head is kept. */
const NLI_LABELS = ["entailment", "neutral", "contradiction"];

function inNliOrder(example: Example): Example {
  if (!("target" in example)) return example;
  return { ...example, target: NLI_LABELS.map((label) => example.target[VERDICT_LABELS.indexOf(label)]!) };
}

/** The lower half of the model, which brings the languages together, is left as it is. */
export const multilingualVerifier: Recipe = {
  ...verifierSentences,
  description: "The verifier of the multilingual preset",
  after: undefined,
  base: BASES.multilingualNli,
  labels: NLI_LABELS,
  frozenBlocks: 6,
  rate: 6e-4,
  maxTokens: 80,
  async load(data) {
    const [{ near, far }, mixed] = [await surveyPairs(data), await verifierSentences.load(data)];
    return {
      train: (random) =>
        [...drawSome(near.train, 3200, random).map(pairExample), ...drawSome(mixed.train(random), 3200, random)].map(
          inNliOrder,
        ),
      dev: drawSome(decided([...near.heldOut, ...far.heldOut]), 220, seededRandom(1))
        .map(pairExample)
        .map(inNliOrder),
    };
  },
};

/** Model-written questions in eleven languages. A theme's description is its label in English. */
export const foreignQuestions = (): Promise<CodedQuestion[]> =>
  readCodedQuestions(recipeFile("written-languages.jsonl"));

export const foreignNonAnswers = async (): Promise<JudgedText[]> =>
  readNonAnswers(await foreignQuestions(), "written-languages-non-answers.csv");

const withEnglishLabels = (question: CodedQuestion): CodedQuestion => ({
  ...question,
  themes: question.themes.map((theme) => ({ ...theme, label: theme.description, description: theme.label })),
});

/** How many responses are taken from each English question. */
const RESPONSES = { people: 30, model: 6, written: 16, dev: 4 };

export const multilingualCoder: Recipe = {
  ...coderStart,
  description: "The coder of the multilingual preset",
  base: BASES.multilingualNli,
  frozenBlocks: 6,
  rank: 8,
  // Small steps, since a short run learns more from many of them.
  batchTokens: 640,
  async load(data) {
    const fixed = seededRandom(1);
    const some = (question: CodedQuestion, count: number): CodedQuestion => ({
      ...question,
      responses: drawSome(question.responses, count, fixed),
    });
    const [given, written, foreign] = [await givenQuestions(data), await writtenQuestions(), await foreignQuestions()];
    const english = [
      ...given.map((own) => some(own, own.responsesBy === "people" ? RESPONSES.people : RESPONSES.model)),
      ...written.map((own) => some(own, RESPONSES.written)),
    ];
    const train = [
      ...(await rankThemes(english)),
      ...(await rankThemes([...foreign, ...foreign.map(withEnglishLabels)], "multilingual")),
    ];
    const dev = (await readCodedQuestions(dataFile(data, "themes/dev.jsonl"))).map((own) => some(own, RESPONSES.dev));
    const [englishNone, foreignNone] = [await nonAnswerExamples(english), await foreignNonAnswers()];
    return {
      train: (random) => [
        ...train.map((own) => toExample(own, random)),
        ...drawSome(englishNone(random), 500, random),
        ...foreignNone.map((own) => nonAnswerExample(own, foreign, random)),
      ],
      dev: (await rankThemes(dev)).map((own) => toExample(own, fixed)),
    };
  },
};

export const multilingualThemeEncoder: Recipe = {
  ...themeEncoder,
  description: "The multilingual preset's encoder for themes",
  base: BASES.multilingual,
  frozenBlocks: 6,
  rank: 8,
  rate: 8e-4,
  async load(data) {
    const [{ train, dev }, foreign] = [await themeEncoder.load(data), await foreignQuestions()];
    const both = [...foreign, ...foreign.map(withEnglishLabels)];
    return { train: (random) => [...train(random), ...groupsOf(both, random), ...groupsOf(both, random)], dev };
  },
};
