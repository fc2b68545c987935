// Whole responses against key points, worded for the verifier as they are in a run.

import { readFile } from "node:fs/promises";
import { sentencesOf } from "../../assign/reader.js";
import { groupBy, topIndices } from "../../core/collections.js";
import { drawSome, type Random, shuffled } from "../../core/random.js";
import type { Encoder } from "../../models/encoder.js";
import type { Verdict } from "../../models/verifier.js";
import { dot } from "../../nn/vectors.js";
import type { CodedQuestion } from "../../research/datasets/coded-questions.js";
import { recipeFile } from "../../research/datasets/files.js";
import { isReserved } from "../../research/datasets/leakage.js";
import { fitsPassage, joinSentences, withQuestion } from "../../text/context.js";
import { modelText } from "../../text/tidy.js";
import type { Example } from "../examples.js";
import { misspell } from "./misspell.js";
import { verdictExample } from "./pair-examples.js";

const LABELS = ["match", "opposite", "different"] as const;
/** One pass made the codes, so a key point that a response lacks may still be made. */
const UNCODED = { match: 0.07, different: 0.93 };
/** Praise against a complaint on the same theme denies it, or is about something else. */
const OTHER_SENTIMENT = { opposite: 0.5, different: 0.5 };
/** Pairs that are further apart are seldom retrieved. */
const LEAST_COSINE = 0.33;

export interface JudgedResponse {
  question: string;
  text: string;
  keyPoint: string;
  verdict: Partial<Verdict>;
}

/** Each label lists places in `keyPoints`. A response has nothing to do with the others. */
export interface HardQuestion {
  question: string;
  keyPoints: string[];
  responses: ({ text: string } & Partial<Record<keyof Verdict, number[]>>)[];
}

/** `chance` is how often the text is misspelt, and how often a short one comes with its question. */
export function passageExample(
  { question, text, keyPoint, verdict }: JudgedResponse,
  chance: { misspelt: number; question: number },
  random: Random,
): Example {
  const passage = joinSentences(sentencesOf(text).map((sentence) => sentence.text));
  const typed = random() < chance.misspelt ? misspell(passage, random) : passage;
  const read = withQuestion(typed, random() < chance.question ? question : null);
  return verdictExample(question, { text: read, keyPoint }, verdict);
}

export async function readHardQuestions(file: string): Promise<HardQuestion[]> {
  const lines = (await readFile(recipeFile(file), "utf8")).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line) as HardQuestion).filter(({ question }) => !isReserved(question));
}

/** A share `padded` of the responses get a neighbour that says nothing about the key point. */
export function hardPairs(
  { question, keyPoints, responses }: HardQuestion,
  padded: number,
  random: Random,
): JudgedResponse[] {
  const concerns = (response: HardQuestion["responses"][number], point: number): boolean =>
    LABELS.some((label) => response[label]?.includes(point));
  return responses.flatMap((response) => {
    const unrelated = [...keyPoints.keys()].filter((point) => !concerns(response, point));
    const labelled = [
      ...LABELS.flatMap((label) => (response[label] ?? []).map((point) => ({ point, label }))),
      ...drawSome(unrelated, Number(random() < 0.2), random).map((point) => ({ point, label: "different" })),
    ];
    return labelled.map(({ point, label }) => {
      const others = responses.filter((other) => other !== response && !concerns(other, point));
      const texts = [response, ...drawSome(others, Number(random() < padded), random)].map(({ text }) => text);
      const text = fitsPassage(texts) ? shuffled(texts, random).join("\n\n") : response.text;
      return { question, text, keyPoint: keyPoints[point]!, verdict: { [label]: 1 } };
    });
  });
}

/** What a response's codes say of the key points: those it makes, those it goes against, and near ones it lacks. */
export type CodedPairs = Record<"made" | "opposed" | "near", JudgedResponse[]>;

/** Near key points are the nearest by `encoder`, or without one, those of the response's own themes. */
export async function codedPairs(
  { question, themes, responses }: CodedQuestion,
  encoder: Encoder | null,
): Promise<CodedPairs[]> {
  const made = groupBy(
    responses.flatMap(({ codes }) => codes.filter(({ opposite }) => !opposite)),
    ({ keyPoint }) => keyPoint,
  );
  const points = themes.flatMap(({ id: theme, keyPoints }) =>
    keyPoints.map(({ id, text }) => {
      const sentiments = new Set(made.get(id)?.map(({ sentiment }) => sentiment));
      return { id, theme, text, sentiment: sentiments.size === 1 ? [...sentiments][0]! : "neutral" };
    }),
  );
  const short = responses.filter(({ text, nonAnswer }) => !nonAnswer && fitsPassage([text]));
  const vectors = await encoder?.embed([...points, ...short].map(({ text }) => modelText(text)));
  return short.map(({ text, codes }, index) => {
    const pair = (point: { text: string }, verdict: Partial<Verdict>): JudgedResponse => ({
      question,
      text,
      keyPoint: point.text,
      verdict,
    });
    const codeOf = ({ id }: { id: string }) => codes.find(({ keyPoint }) => keyPoint === id);
    const sentimentsOn = (theme: string) => codes.filter((code) => code.theme === theme).map((code) => code.sentiment);
    const clashes = ({ theme, sentiment }: (typeof points)[number]): boolean =>
      sentiment !== "neutral" &&
      sentimentsOn(theme).length > 0 &&
      sentimentsOn(theme).every((own) => own !== "neutral" && own !== sentiment);
    const cosines = points.map((point, place) => {
      if (codeOf(point) || clashes(point)) return 0;
      return vectors ? dot(vectors[place]!, vectors[points.length + index]!) : sentimentsOn(point.theme).length;
    });
    return {
      made: points
        .filter((point) => codeOf(point) && !codeOf(point)!.opposite)
        .map((point) => pair(point, { match: 0.96, different: 0.04 })),
      opposed: points.flatMap((point) => {
        if (codeOf(point)) return codeOf(point)!.opposite ? [pair(point, { opposite: 1 })] : [];
        return clashes(point) ? [pair(point, OTHER_SENTIMENT)] : [];
      }),
      near: topIndices(cosines, 2).flatMap((place) =>
        cosines[place]! >= LEAST_COSINE ? [pair(points[place]!, UNCODED)] : [],
      ),
    };
  });
}
