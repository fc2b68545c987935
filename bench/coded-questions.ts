// The questions that theme benchmarks are scored on: seven that people coded, and the model-labelled dev questions.

import { createHash } from "node:crypto";
import { compare, groupBy } from "../src/core/collections.js";
import type { ThemeInput } from "../src/core/inputs.js";
import { readCodedQuestions } from "../src/research/datasets/coded-questions.js";
import { dataFile, readRows } from "../src/research/datasets/files.js";

const TEXTS = 400;
const LEAST_SHARE = 0.015;
const FILES = {
  "patient-feedback": /^What was good\?|^What could we do better\?/,
  stressors: /./,
  requirements: /./,
  reviews: /./,
};

export interface Question {
  name: string;
  topic: string;
  codebook: ThemeInput[];
  /** Each response's labels, with the sentiment of each where there is one. */
  rows: { text: string; codes: Map<string, string | undefined> }[];
}

/** Of each question, the 400 distinct coded texts with the lowest SHA-1, and the codes that 1.5% of those have. */
export async function peopleCoded(data: string, files: Record<string, RegExp> = FILES): Promise<Question[]> {
  const questions: Question[] = [];
  for (const [file, wanted] of Object.entries(files)) {
    const all = (await readRows(dataFile(data, `coded/${file}.csv`), ["topic", "text", "codes"])).map(
      ({ cells }) => cells,
    );
    const coded = all.filter(({ topic, text, codes }) => wanted.test(topic) && text.trim() !== "" && codes !== "");
    for (const [topic, own] of groupBy(coded, (row) => row.topic)) {
      const rows = [...groupBy(own, ({ text }) => createHash("sha1").update(text).digest("hex"))]
        .sort(([a], [b]) => compare(a, b))
        .slice(0, TEXTS)
        .map(([, [first]]) => {
          const sentiments = /^(?:reviews|restaurants-zh)$/.test(file) ? first!.sentiment!.split("|") : [];
          const codes = first!.codes
            .split("|")
            .map((code, place) => [code.replaceAll(" > ", ": "), sentiments[place]] as const);
          return { text: first!.text, codes: new Map(codes) };
        });
      const uses = groupBy(
        rows.flatMap(({ codes }) => [...codes.keys()]),
        String,
      );
      const labels = [...uses]
        .flatMap(([label, { length }]) => (length >= LEAST_SHARE * rows.length ? [label] : []))
        .sort(compare);
      for (const { codes } of rows) for (const label of codes.keys()) if (!labels.includes(label)) codes.delete(label);
      const name = `${file}: ${topic.split(" ").slice(-4).join(" ")}`;
      questions.push({ name, topic, rows, codebook: labels.map((label) => ({ label })) });
    }
  }
  return questions;
}

/** Their codebooks have descriptions. Non-answers are left out. */
export async function devQuestions(data: string): Promise<Question[]> {
  return (await readCodedQuestions(dataFile(data, "themes/dev.jsonl"))).map(({ name, question, themes, responses }) => {
    const labelOf = new Map(themes.map(({ id, label }) => [id, label]));
    const rows = responses.flatMap(({ text, codes, nonAnswer }) =>
      nonAnswer
        ? []
        : [{ text, codes: new Map(codes.map(({ theme, sentiment }) => [labelOf.get(theme)!, sentiment])) }],
    );
    return { name, topic: question, rows, codebook: themes.map(({ label, description }) => ({ label, description })) };
  });
}

/** Every other dev question that people answered, with its key points as the codes: some 30 near neighbours. */
export async function narrowQuestions(data: string): Promise<Question[]> {
  const real = (await readCodedQuestions(dataFile(data, "themes/dev.jsonl"))).filter(
    ({ responsesBy }) => responsesBy === "people",
  );
  return real
    .filter((_, index) => index % 2 === 0)
    .map(({ name, question, themes, responses }) => {
      const labelOf = new Map(
        themes.flatMap(({ label, keyPoints }) => keyPoints.map(({ id, text }) => [id, `${label}: ${text}`] as const)),
      );
      const rows = responses.flatMap(({ text, codes }) => {
        const own = codes.flatMap(({ keyPoint, sentiment }) =>
          keyPoint ? [[labelOf.get(keyPoint)!, sentiment] as const] : [],
        );
        return own.length > 0 ? [{ text, codes: new Map(own) }] : [];
      });
      return { name, topic: question, rows, codebook: [...labelOf.values()].map((label) => ({ label })) };
    });
}

/** Without every third code, so that some responses have none. */
export const withGaps = (question: Question): Question => ({
  ...question,
  codebook: question.codebook.filter((_, index) => index % 3 !== 1),
});

export const labelsAlone = ({ codebook }: Question): ThemeInput[] => codebook.map(({ label }) => ({ label }));
