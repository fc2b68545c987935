// How themes agree with a person's codes. docs/research/themes.md says what each figure is.
// Usage: tsx bench/themes.ts DATA_FOLDER people|dev TABLE... [--model NAME] [--released FOLDER]
// Tables: codebook, cosine, released, descriptions, taught, chosen, found, bertopic.

import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { tallyThemes, type UncountedTheme } from "../src/assign/themes/tally.js";
import { groupBy, mean, topIndices } from "../src/core/collections.js";
import type { CodedRow } from "../src/core/inputs.js";
import { drawSome, seededRandom } from "../src/core/random.js";
import type { Match } from "../src/core/result.js";
import { analyze, loadEncoder, loadModels, match, openCoding } from "../src/index.js";
import { BASES } from "../src/models/pins.js";
import { dot } from "../src/nn/vectors.js";
import { codebookF1, countError, themeF1 } from "../src/research/metrics/themes.js";
import { countWords } from "../src/text/words.js";
import { devQuestions, labelsAlone, peopleCoded, type Question } from "./coded-questions.js";
import { startPeer } from "./peer.js";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { model: { type: "string" }, released: { type: "string" } },
});
const [data = ".", set, ...tables] = positionals;
const questions = await (set === "dev" ? devQuestions : peopleCoded)(data);
const model = await loadModels(values.model, { cache: true });

/** Taught models are scored on the rows after these. */
const KEPT_FOR_TEACHING = 100;
/** Plain cosine gives a response its nearest label, and any other above this. */
const COSINE = 0.5;

type Figures = Record<string, number>;
type Sets = Set<number>[];

const textsOf = ({ rows }: Question): string[] => rows.map(({ text }) => text);
const optionsOf = ({ topic }: Question) => ({ topic, model, keepNonAnswers: true });
const membersOf = (lines: readonly { matches: readonly Match[] }[]): Sets =>
  lines.map(({ matches }) => new Set(matches.map(({ responseId }) => Number(responseId) - 1)));
const codedBy = ({ codebook, rows }: Question): Sets =>
  codebook.map(({ label }) => new Set([...rows.keys()].filter((row) => rows[row]!.codes.has(label))));
const toCoded = ({ text, codes }: Question["rows"][number]): CodedRow => ({ text, codes: [...codes.keys()] });

function agreement(ours: Sets, question: Question, scored: (row: number) => boolean = () => true): Figures {
  const [a, b] = [ours, codedBy(question)].map((sets) => sets.map((own) => new Set([...own].filter(scored))));
  return { F1: codebookF1(a!, b!), "count error": countError(a!, b!) };
}

/** Counts as a run does, for the app's way of coding. */
function tallied(themes: readonly UncountedTheme[], { rows }: Question): Sets {
  const responses = rows.map(({ text }, row) => ({ id: String(row + 1), row, text, stance: null, fields: {} }));
  return membersOf(tallyThemes(themes, { responses, keyPoints: [] }).themes);
}

const TABLES: Record<string, (question: Question) => Promise<Figures>> = {
  async codebook(question) {
    const { topics } = await match(textsOf(question), [], { ...optionsOf(question), codebook: labelsAlone(question) });
    const agrees = topics[0]!.themes!.flatMap(({ label, matches }) =>
      matches.flatMap(({ responseId, sentiment }) => {
        const theirs = question.rows[Number(responseId) - 1]!.codes.get(label);
        return theirs === "positive" || theirs === "negative" ? [Number(sentiment === theirs)] : [];
      }),
    );
    return { ...agreement(membersOf(topics[0]!.themes!), question), sentiment: mean(agrees) };
  },
  async descriptions(question) {
    const { topics } = await match(textsOf(question), [], { ...optionsOf(question), codebook: question.codebook });
    return agreement(membersOf(topics[0]!.themes!), question);
  },
  async cosine(question) {
    const encoder = await loadEncoder(BASES.minilm);
    const labels = await encoder.embed(question.codebook.map(({ label }) => label));
    const cosines = (await encoder.embed(textsOf(question))).map((text) => labels.map((label) => dot(text, label)));
    await encoder.close();
    const has = (row: number, code: number): boolean =>
      cosines[row]![code]! >= COSINE || topIndices(cosines[row]!, 1)[0] === code;
    return agreement(
      labels.map((_, code) => new Set([...cosines.keys()].filter((row) => has(row, code)))),
      question,
    );
  },
  async released(question) {
    const old: typeof import("../src/index.js") = await import(pathToFileURL(`${values.released}/dist/index.js`).href);
    const labels = question.codebook.map(({ label }) => label);
    const [topic] = (await old.match(textsOf(question), labels, { topic: question.topic, keepNonAnswers: true }))
      .topics;
    return agreement(
      membersOf(labels.map((label) => topic!.keyPoints.find(({ text }) => text === label.trim())!)),
      question,
    );
  },
  async taught(question) {
    const coding = await openCoding(textsOf(question), labelsAlone(question), optionsOf(question));
    const figures = [0, 30, 100].flatMap((size) => {
      const { themes, reliability } = coding.count(question.rows.slice(0, size).map(toCoded));
      const own = agreement(tallied(themes, question), question, (row) => row >= KEPT_FOR_TEACHING);
      const estimate = reliability && { "estimate's error": Math.abs((reliability.f1 ?? 0) - own.F1!) };
      return Object.entries({ ...own, ...estimate }).map(([name, value]) => [`${name}, ${size}`, value]);
    });
    return Object.fromEntries(figures);
  },
  /** Each draw keeps 60 rows back to score on, and codes among the others. */
  async chosen(question) {
    if (question.rows.length < 170) return {};
    const coding = await openCoding(textsOf(question), labelsAlone(question), optionsOf(question));
    const draws = [1, 2, 3].map((seed): Figures => {
      const order = drawSome(question.rows.keys(), question.rows.length, seededRandom(seed));
      const held = new Set(order.slice(0, 60));
      const score = (coded: readonly CodedRow[]) => {
        const { themes, reliability } = coding.count(coded);
        return {
          f1: agreement(tallied(themes, question), question, (row) => held.has(row)).F1!,
          estimate: reliability?.f1 ?? 0,
        };
      };
      const random = (size: number) => score(order.slice(60, 60 + size).map((row) => toCoded(question.rows[row]!)));
      const coded: CodedRow[] = [];
      const exclude = new Set([...held].map((row) => String(row + 1)));
      while (coded.length < 60)
        coded.push(
          ...coding.next(coded, 10, exclude).map(({ responseId }) => toCoded(question.rows[Number(responseId) - 1]!)),
        );
      const { f1, estimate } = score(coded);
      return {
        none: score([]).f1,
        "60 chosen": f1,
        "60 random": random(60).f1,
        "100 random": random(100).f1,
        "estimate less true": estimate - f1,
      };
    });
    return meansOf(draws);
  },
  async found(question) {
    const themes = (await analyze(textsOf(question), optionsOf(question))).topics[0]!.themes!;
    console.error(`${question.name}: ${themes.map(({ label, count }) => `${label} ${count}`).join(", ")}`);
    const words = mean(themes.map(({ label }) => countWords(label)));
    return { "theme F1": themeF1(membersOf(themes), codedBy(question)), themes: themes.length, "words a label": words };
  },
  async bertopic(question) {
    const encoder = await loadEncoder(BASES.minilm, { precision: "fp32" });
    const vectors = (await encoder.embed(textsOf(question)).finally(encoder.close)).map((vector) => [...vector]);
    peer ??= startPeer("bench/bertopic-themes.py");
    const topics = await peer.ask<number[]>({ texts: textsOf(question), vectors });
    const sets = [...groupBy(topics.keys(), (row) => topics[row]!)].flatMap(([topic, rows]) =>
      topic < 0 ? [] : [new Set(rows)],
    );
    return { "theme F1": themeF1(sets, codedBy(question)), themes: sets.length };
  },
};

function meansOf(all: readonly Figures[]): Figures {
  const values = all.flatMap((figures) => Object.entries(figures)).filter(([, value]) => !Number.isNaN(value));
  return Object.fromEntries(
    [...groupBy(values, ([name]) => name)].map(([name, own]) => [name, mean(own.map(([, value]) => value))]),
  );
}

let peer = undefined as ReturnType<typeof startPeer> | undefined;
for (const table of tables) {
  const rows: [string, Figures][] = [];
  for (const question of questions) rows.push([question.name, await TABLES[table]!(question)]);
  rows.push(["mean", meansOf(rows.map(([, figures]) => figures))]);
  console.log(table);
  for (const [name, figures] of rows) {
    const cells = Object.entries(figures).flatMap(([column, value]) =>
      Number.isNaN(value) ? [] : [`${column} ${value.toFixed(3)}`],
    );
    if (cells.length > 0) console.log(`  ${name.padEnd(48)}${cells.join(" | ")}`);
  }
}
peer?.close();
await model.close();
