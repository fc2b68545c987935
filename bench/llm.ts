// What a language model changes. docs/llm.md says what each figure is.
// Usage: tsx bench/llm.ts DATA_FOLDER TABLE... [--people] [--only PATTERN] [--llm URL --llm-model NAME] [--threads N]
// Tables for a real model: codebook, found, reworded. For stand-ins that know the right codes: taught, noisy, drafted.

import { hash } from "node:crypto";
import { parseArgs } from "node:util";
import { groupBy, mean } from "../src/core/collections.js";
import { seededRandom } from "../src/core/random.js";
import type { Result } from "../src/core/result.js";
import {
  analyze,
  evaluate,
  type LlmOptions,
  loadModels,
  loadScorer,
  match,
  readArgKp,
  resultSubmission,
} from "../src/index.js";
import { codebookF1, themeF1 } from "../src/research/metrics/themes.js";
import { type MockRequest, startMockLlm } from "../test/support/mock-llm.js";
import { devQuestions, labelsAlone, peopleCoded, type Question } from "./coded-questions.js";

const text = { type: "string" } as const;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { people: { type: "boolean" }, only: text, llm: text, "llm-model": text, threads: text },
});
const [data = ".", ...tables] = positionals;
const only = new RegExp(values.only ?? "");
const threads = Number(values.threads) || undefined;
const model = await loadModels(undefined, { cache: true, threads });
const real = { llm: values.llm, llmModel: values["llm-model"], llmTimeout: 300, cache: true, onWarning: console.error };
const ROWS = 100;

type Figures = Record<string, number>;

const textsOf = ({ rows }: Question): string[] => rows.map((row) => row.text);
const optionsOf = ({ topic }: Question) => ({ topic, model, keepNonAnswers: true });
const count = (question: Question, options = {}) =>
  match(textsOf(question), [], { ...optionsOf(question), codebook: labelsAlone(question), ...options });
const find = (question: Question, options = {}) => analyze(textsOf(question), { ...optionsOf(question), ...options });

function score(
  metric: typeof themeF1,
  { topics }: Result,
  { codebook, rows }: Question,
  isScored = (_: string) => true,
): number {
  const scored = (places: number[]) => new Set(places.filter((row) => isScored(rows[row]!.text)));
  return metric(
    topics[0]!.themes!.map(({ matches }) => scored(matches.map(({ responseId }) => Number(responseId) - 1))),
    codebook.map(({ label }) => scored([...rows.keys()].filter((row) => rows[row]!.codes.has(label)))),
  );
}

/** Runs with a stand-in that drafts the question's own codebook, and codes as `code` does with the right codes. */
async function withStandIn(
  { rows, codebook }: Question,
  run: (options: LlmOptions) => Promise<Result>,
  code = (right: string[], _: MockRequest): string[] => right,
): Promise<Result> {
  const mock = await startMockLlm((request) => {
    if (request.kind === "draft") return { themes: codebook };
    if (request.kind !== "code") return { keyPoint: request.data.quote };
    const right = [...rows.find((row) => row.text === request.data.response)!.codes.keys()];
    // Before its draft, it is tested on the local themes, whose labels it doesn't know.
    const isOwn = request.names.every((name) => codebook.some(({ label }) => label === name));
    const asRight = (name: string): boolean => right.includes(meanings.get(name)!);
    return {
      codes: isOwn
        ? code(
            right.filter((name) => request.names.includes(name)),
            request,
          )
        : request.names.filter(asRight),
    };
  });
  return run(mock.options).finally(mock.close);
}

/** For each local theme's label, the code that most of its responses have. */
let meanings = new Map<string, string>();
const isTaught = ({ topics }: Result): number => Number(topics[0]!.modelCoded !== undefined);

const BY_QUESTION: Record<string, (question: Question) => Promise<Figures>> = {
  async codebook(question) {
    const [without, own] = [await count(question), await count(question, real)];
    return {
      without: score(codebookF1, without, question),
      with: score(codebookF1, own, question),
      passed: isTaught(own),
    };
  },
  async found(question) {
    const [without, own] = [await find(question), await find(question, real)];
    const { themes = [] } = own.topics[0]!;
    console.error(
      themes.map(({ label, wordings, modelWritten }) => (modelWritten ? `${wordings?.[0] ?? ""} → ${label}` : label)),
    );
    const named = themes.filter(({ modelWritten }) => modelWritten).length;
    return {
      without: score(themeF1, without, question),
      with: score(themeF1, own, question),
      passed: isTaught(own),
      themes: themes.length,
      named,
    };
  },
  async taught(question): Promise<Figures> {
    const learnFrom = question.rows.slice(0, ROWS).map((row) => ({ text: row.text, codes: [...row.codes.keys()] }));
    const results = {
      untaught: await count(question),
      "learn-from": await count(question, { learnFrom }),
      teacher: await withStandIn(question, (llm) => count(question, llm)),
    };
    const { modelCoded = [] } = results.teacher.topics[0]!;
    const coded = new Set([...learnFrom, ...modelCoded].map((row) => row.text));
    const figures = Object.entries(results).flatMap(([name, result]) => [
      [name, score(codebookF1, result, question)],
      [`${name}, other rows`, score(codebookF1, result, question, (own) => !coded.has(own))],
    ]);
    return { ...Object.fromEntries(figures), passed: isTaught(results.teacher), "rows kept": modelCoded.length };
  },
  /** A share of its answers are one code drawn at random: afresh each time, or always the same for one response. */
  async noisy(question) {
    const figures: Figures = { untaught: score(codebookF1, await count(question), question) };
    for (const [share, repeats] of [
      [0.2, false],
      [0.5, false],
      [1, false],
      [0.5, true],
      [1, true],
    ] as const) {
      const afresh = seededRandom(Number.parseInt(hash("sha1", question.name).slice(0, 7), 16));
      const result = await withStandIn(
        question,
        (llm) => count(question, llm),
        (right, { names, data: { response } }) => {
          const random = repeats ? seededRandom(Number.parseInt(hash("sha1", response).slice(0, 7), 16)) : afresh;
          return random() < share ? [names.toSorted()[Math.floor(random() * names.length)]!] : right;
        },
      );
      const name = `${100 * share}%${repeats ? " repeated" : ""}`;
      Object.assign(figures, { [name]: score(codebookF1, result, question), [`${name} passed`]: isTaught(result) });
    }
    return figures;
  },
  async drafted(question) {
    const without = await find(question);
    meanings = new Map(
      without.topics[0]!.themes!.map(({ label, matches }) => {
        const codes = matches.flatMap(({ responseId }) => [...question.rows[Number(responseId) - 1]!.codes.keys()]);
        return [label, [...groupBy(codes, String)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? ""];
      }),
    );
    const own = await withStandIn(question, (llm) => find(question, { ...llm, llmRows: 0 }));
    const kept = own.topics[0]!.themes!.filter(({ modelWritten }) => modelWritten);
    return {
      ...{ without: score(themeF1, without, question), with: score(themeF1, own, question) },
      "themes kept": kept.length / question.codebook.length,
      "descriptions kept": kept.filter(({ description }) => description).length / kept.length,
    };
  },
};

/** On ArgKP's dev topics, with as many key points as references. */
async function reworded(): Promise<[string, Figures][]> {
  const cosine = await loadScorer("cosine", { threads });
  const rows: [string, Figures][] = [];
  for (const labelled of (await readArgKp(data, "dev")).filter(({ topic }) => only.test(topic))) {
    const { topic, texts, references } = labelled;
    const responses = texts.map(({ id, text, stance }) => ({ id, text, stance }));
    const options = { topic, model, themes: 0, k: references.length };
    const results = {
      quoted: await analyze(responses, options),
      reworded: await analyze(responses, { ...options, ...real }),
    };
    const submissions = Object.entries(results).map(([name, result]) => resultSubmission(name, result));
    const { systems } = await evaluate(submissions, [labelled], { scorers: [cosine] });
    const figures = systems
      .filter(({ name }) => name in results)
      .flatMap(({ name, scores }) =>
        ["rouge.1", "rouge.2", "rouge.L", "cosine.soft-f1"].map((id) => [`${id} ${name}`, scores[id]]),
      );
    const kept = results.reworded.topics[0]!.keyPoints.filter(({ label }) => label);
    console.error(kept.map((point) => `${point.text} → ${point.label}`));
    rows.push([topic, { ...Object.fromEntries(figures), "key points": references.length, kept: kept.length }]);
  }
  await cosine.close();
  return rows;
}

async function byQuestion(table: string): Promise<[string, Figures][]> {
  const rows: [string, Figures][] = [];
  for (const question of await (values.people ? peopleCoded : devQuestions)(data))
    if (only.test(question.name)) rows.push([question.name, await BY_QUESTION[table]!(question)]);
  return rows;
}

for (const table of tables) {
  const rows = await (table === "reworded" ? reworded() : byQuestion(table));
  const columns = Object.keys(rows[0]![1]);
  const means = columns.map((column) => [column, mean(rows.map(([, own]) => own[column]!).filter(Number.isFinite))]);
  console.log(table);
  for (const [name, figures] of [...rows, ["mean", Object.fromEntries(means)] as [string, Figures]])
    console.log(
      `  ${name.padEnd(48)}${columns.map((column) => `${column} ${figures[column]!.toFixed(3)}`).join(" | ")}`,
    );
}
await model.close();
