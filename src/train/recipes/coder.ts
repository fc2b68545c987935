// The coder, trained on fully coded questions. Each response is shown with its own codes and the nearest wrong ones.

import { topIndices } from "../../core/collections.js";
import { drawSome, type Random, seededRandom, shuffled } from "../../core/random.js";
import { CODER_OUTPUTS } from "../../models/coder.js";
import { loadEncoder } from "../../models/encoder.js";
import { BASES } from "../../models/pins.js";
import { dot } from "../../nn/vectors.js";
import { type CodedQuestion, readCodedQuestions } from "../../research/datasets/coded-questions.js";
import { dataFile, recipeFile } from "../../research/datasets/files.js";
import { isReserved } from "../../research/datasets/leakage.js";
import { modelText } from "../../text/tidy.js";
import type { Example } from "../examples.js";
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

async function rankThemes(questions: readonly CodedQuestion[]): Promise<RankedResponse[]> {
  const encoder = await loadEncoder("standard");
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

function toExample({ of, text, codes, nearest }: RankedResponse, random: Random): Example {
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

/** `share` says how many of a question's responses an epoch takes. */
async function loadQuestions(
  data: string,
  written: readonly CodedQuestion[],
  share: (question: CodedQuestion) => number,
): ReturnType<Recipe["load"]> {
  const given = await readCodedQuestions(dataFile(data, "themes/train.jsonl"));
  const train = await rankThemes([...given, ...written].filter(({ question }) => !isReserved(question)));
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
  load: (data) => loadQuestions(data, [], () => 1),
};

export const coder: Recipe = {
  ...coderStart,
  description: "Which of a list of labels a response is about, and with what sentiment",
  after: "coder-start",
  epochs: 2,
  rate: 8e-4,
  seed: 2,
  async load(data) {
    const written = await readCodedQuestions(recipeFile("written-themes.jsonl"));
    const share = (question: CodedQuestion): number =>
      written.includes(question) || question.responsesBy === "people" ? 1 : 0.5;
    return loadQuestions(data, written, share);
  },
};
