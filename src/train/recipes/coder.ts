// The coder, trained on fully coded questions. Each response is shown with its own codes and the nearest wrong ones.

import { embedAll } from "../../assign/reader.js";
import { topIndices } from "../../core/collections.js";
import { drawSome, type Random, seededRandom, shuffled } from "../../core/random.js";
import { CODER_OUTPUTS, NON_ANSWER } from "../../models/coder.js";
import { loadEncoder } from "../../models/encoder.js";
import { BASES } from "../../models/pins.js";
import { productTable } from "../../nn/products.js";
import { dot } from "../../nn/vectors.js";
import { type CodedQuestion, readCodedQuestions } from "../../research/datasets/coded-questions.js";
import { dataFile, recipeFile } from "../../research/datasets/files.js";
import { isReserved } from "../../research/datasets/leakage.js";
import { modelText } from "../../text/tidy.js";
import type { Example } from "../examples.js";
import { type JudgedText, readNonAnswers } from "./non-answer-examples.js";
import { DEFAULTS, type Recipe } from "./recipe.js";

/** How often an example is changed in each way, so that the model meets what users will give it. */
const CHANCE = {
  noQuestion: 0.35,
  descriptions: 0.15,
  lowerLabels: 0.25,
  slashes: 0.3,
  bareText: 0.12,
  lostCode: 0.06,
};
const LABELS = { least: 4, most: 9 };
const DEV_RESPONSES = 25;

interface RankedResponse {
  of: CodedQuestion;
  text: string;
  codes: CodedQuestion["responses"][number]["codes"];
  /** The question's themes, nearest first. */
  nearest: CodedQuestion["themes"];
}

export async function rankThemes(questions: readonly CodedQuestion[], preset = "standard"): Promise<RankedResponse[]> {
  const encoder = await loadEncoder(preset);
  const ranked: RankedResponse[] = [];
  for (const of of questions) {
    const texts = of.responses.map(({ text }) => modelText(text));
    const vectors = await encoder.embed([...texts, ...of.themes.map(({ label }) => label)]);
    for (const [index, { codes }] of of.responses.entries()) {
      const cosines = vectors.slice(texts.length).map((label) => dot(label, vectors[index]!));
      const nearest = topIndices(cosines, cosines.length).map((theme) => of.themes[theme]!);
      ranked.push({ of, text: texts[index]!, codes, nearest });
    }
  }
  await encoder.close();
  return ranked;
}

export function toExample({ of, text, codes, nearest }: RankedResponse, random: Random): Example {
  const happens = (change: keyof typeof CHANCE): boolean => random() < CHANCE[change];
  const sentimentOf = (id: string) => codes.find(({ theme }) => theme === id)?.sentiment;
  const [described, lower, slashes] = [happens("descriptions"), happens("lowerLabels"), happens("slashes")];
  const right = nearest.filter(({ id }) => sentimentOf(id) && !happens("lostCode"));
  const size = LABELS.least + Math.floor(random() * (described ? 3 : LABELS.most - LABELS.least + 1));
  const room = Math.max(3, size - right.length);
  const wrong = drawSome(nearest.filter(({ id }) => !sentimentOf(id)).slice(0, room + 2), room, random);
  const themes = shuffled([...right, ...wrong], random);
  return {
    topic: of.question,
    question: happens("noQuestion") ? null : of.question,
    text: happens("bareText") ? text.toLowerCase().replace(/[.,!;:'’]/g, "") : text,
    labels: themes.map(({ label, description }) => {
      const joined = slashes ? label.replace(/ (?:&|and) /g, "/") : label;
      return (lower ? joined.toLowerCase() : joined) + (described ? ` (${description})` : "");
    }),
    classes: themes.map(({ id }) => CODER_OUTPUTS.indexOf(sentimentOf(id) ?? "absent")),
  };
}

const trainable = async (path: string): Promise<CodedQuestion[]> =>
  (await readCodedQuestions(path)).filter(({ question }) => !isReserved(question));

export const givenQuestions = (data: string): Promise<CodedQuestion[]> =>
  trainable(dataFile(data, "themes/train.jsonl"));

export const writtenQuestions = (): Promise<CodedQuestion[]> => trainable(recipeFile("written-themes.jsonl"));

/** `share` says how many of a question's responses an epoch takes. */
async function loadQuestions(
  data: string,
  questions: readonly CodedQuestion[],
  share: (question: CodedQuestion) => number,
): ReturnType<Recipe["load"]> {
  const train = await rankThemes(questions);
  const fixed = seededRandom(1);
  const dev = (await readCodedQuestions(dataFile(data, "themes/dev.jsonl"))).map((question) => ({
    ...question,
    responses: drawSome(question.responses, DEV_RESPONSES, fixed),
  }));
  return {
    train: (random) => train.filter(({ of }) => random() < share(of)).map((own) => toExample(own, random)),
    dev: (await rankThemes(dev)).map((own) => toExample(own, fixed)),
  };
}

export const coderStart: Recipe = {
  ...DEFAULTS,
  description: "The first stage of the coder, on questions with well-worded labels",
  role: "coder",
  labels: [...CODER_OUTPUTS],
  base: BASES.nli,
  loss: "cross-entropy",
  frozenBlocks: 2,
  rate: 1e-3,
  maxTokens: 320,
  load: async (data) => loadQuestions(data, await givenQuestions(data), () => 1),
};

/** Every non-answer, and the real answers that are most like one. */
export async function nonAnswerExamples(questions: readonly CodedQuestion[]): Promise<(random: Random) => Example[]> {
  const encoder = await loadEncoder("standard");
  const judged = await embedAll(await readNonAnswers(questions), encoder).finally(encoder.close);
  const [none, real] = [judged.filter(({ nonAnswer }) => nonAnswer), judged.filter(({ nonAnswer }) => !nonAnswer)];
  const table = await productTable(
    real.map(({ vector }) => vector),
    none.map(({ vector }) => vector),
  );
  const likeness = real.map(({ question }, row) =>
    question === null ? 1 : Math.max(...table.subarray(row * none.length, (row + 1) * none.length)),
  );
  const hard = topIndices(likeness, 1.3 * none.length).map((row) => real[row]!);
  return (random) =>
    [...none, ...hard, ...drawSome(real, 0.2 * none.length, random)].map((own) =>
      nonAnswerExample(own, questions, random),
    );
}

/** A text that was written for no question is shown under one of `questions`. */
export function nonAnswerExample(
  { text, question, nonAnswer }: JudgedText,
  questions: readonly CodedQuestion[],
  random: Random,
): Example {
  return {
    topic: question ?? "",
    question: random() < 0.5 ? null : (question ?? drawSome(questions, 1, random)[0]!.question),
    text,
    labels: [NON_ANSWER],
    classes: [CODER_OUTPUTS.indexOf(nonAnswer ? "neutral" : "absent")],
    weight: 2,
  };
}

export const coder: Recipe = {
  ...coderStart,
  description: "Which of a list of labels a response is about, and with what sentiment",
  after: "coder-start",
  epochs: 2,
  rate: 8e-4,
  seed: 2,
  async load(data) {
    const [given, written] = await Promise.all([givenQuestions(data), writtenQuestions()]);
    // The first stage has shown it the given questions, whose written responses are the tidiest.
    const share = (question: CodedQuestion): number =>
      written.includes(question) ? 1 : question.responsesBy === "people" ? 0.8 : 0.4;
    const { train, dev } = await loadQuestions(data, [...given, ...written], share);
    const nonAnswers = await nonAnswerExamples([...given, ...written]);
    return { train: (random) => [...train(random), ...nonAnswers(random), ...nonAnswers(random)], dev };
  },
};
