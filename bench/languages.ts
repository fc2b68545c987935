// The multilingual preset on other languages. docs/languages.md says what each figure is.
// Usage: tsx bench/languages.ts DATA_FOLDER TABLE... [--texts N] [--threads N]
// Tables: matches, translated, people. --texts is how many texts of each people-coded file are read.

import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { mean, topIndices } from "../src/core/collections.js";
import { binaryScores, loadEncoder, loadModels, type Models, match } from "../src/index.js";
import { shippedThemeCalibration } from "../src/models/calibration.js";
import { BASES } from "../src/models/pins.js";
import { scorePairs } from "../src/models/score-pairs.js";
import { dot } from "../src/nn/vectors.js";
import { readRows } from "../src/research/datasets/files.js";
import { decided, readMatches, type SurveyPair } from "../src/research/datasets/pairs.js";
import { FOREIGN_TOPICS, readSurveyPairs } from "../src/research/datasets/survey-labels.js";
import { codebookF1 } from "../src/research/metrics/themes.js";
import { modelText } from "../src/text/tidy.js";
import { devQuestions, labelsAlone, peopleCoded, type Question } from "./coded-questions.js";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { texts: { type: "string" }, threads: { type: "string" } },
});
const [data = ".", ...tables] = positionals;
const threads = values.threads ? Number(values.threads) : undefined;
const multilingual = await loadModels("multilingual", { cache: true, threads });
const standard = await loadModels("standard", { cache: true, threads });

/** Plain cosine gives a response its nearest label, and any other above this. */
const COSINE = 0.5;

/** Model-translated texts, each under the start of its original's SHA-1. `known` is whether there is one. */
async function readTranslations(name: string, read: (text: string) => string = String) {
  const rows = await readRows(fileURLToPath(new URL(`translations/${name}.csv`, import.meta.url)), ["original"]);
  const byHash = new Map(rows.map(({ cells }) => [cells.original, cells]));
  const find = (text: string) => byHash.get(createHash("sha1").update(text).digest("hex").slice(0, 10));
  return {
    known: (text: string): boolean => find(text) !== undefined,
    translate: (text: string, language: string): string => (language === "en" ? text : read(find(text)![language]!)),
  };
}

async function showMatches(name: string, pairs: readonly SurveyPair[], models: Models): Promise<void> {
  const threshold = models.calibration.thresholds.normal;
  const scores = await scorePairs(pairs, models);
  const judged = pairs.map(({ label }, i) => ({ label, score: scores[i]!, positive: label === "match" }));
  const opposites = judged.filter(({ label }) => label === "opposite");
  const accepted = opposites.filter(({ score }) => score >= threshold);
  const { f1, precision, recall } = binaryScores(judged, threshold);
  console.log(
    `  ${name}, ${pairs.length} pairs: F1 ${f1.toFixed(3)}, precision ${precision.toFixed(2)}, recall ${recall.toFixed(2)}, opposites ${accepted.length} of ${opposites.length}`,
  );
}

const codedBy = ({ codebook, rows }: Question): Set<number>[] =>
  codebook.map(({ label }) => new Set([...rows.keys()].filter((row) => rows[row]!.codes.has(label))));

/** `agrees` has an entry for each counted theme that people marked as praise or complaint. */
async function code(question: Question, model: Models): Promise<{ f1: number; agrees: number[] }> {
  const texts = question.rows.map(({ text }) => text);
  const options = { topic: question.topic, model, keepNonAnswers: true, codebook: labelsAlone(question) };
  const themes = (await match(texts, [], options)).topics[0]!.themes!;
  const ours = themes.map(({ matches }) => new Set(matches.map(({ responseId }) => Number(responseId) - 1)));
  const agrees = themes.flatMap(({ label, matches }) =>
    matches.flatMap(({ responseId, sentiment }) => {
      const theirs = question.rows[Number(responseId) - 1]!.codes.get(label);
      return theirs === "positive" || theirs === "negative" ? [Number(sentiment === theirs)] : [];
    }),
  );
  return { f1: codebookF1(ours, codedBy(question)), agrees };
}

async function plainCosine(question: Question): Promise<number> {
  const encoder = await loadEncoder(BASES.multilingual, { threads });
  const labels = await encoder.embed(question.codebook.map(({ label }) => label));
  const texts = await encoder.embed(question.rows.map(({ text }) => text)).finally(encoder.close);
  const cosines = texts.map((text) => labels.map((label) => dot(text, label)));
  const has = (row: number, label: number): boolean =>
    cosines[row]![label]! >= COSINE || topIndices(cosines[row]!, 1)[0] === label;
  return codebookF1(
    labels.map((_, label) => new Set([...cosines.keys()].filter((row) => has(row, label)))),
    codedBy(question),
  );
}

const describe = (scored: readonly { f1: number; agrees: number[] }[]): string => {
  const agrees = scored.flatMap((own) => own.agrees);
  const sentiment = agrees.length > 0 ? `, sentiment ${mean(agrees).toFixed(3)} of ${agrees.length}` : "";
  return `F1 ${mean(scored.map(({ f1 }) => f1)).toFixed(3)}${sentiment}`;
};

const TABLES: Record<string, () => Promise<void>> = {
  async matches() {
    const { known, translate } = await readTranslations("matches", modelText);
    const dev = decided(await readMatches(data, "dev"));
    await showMatches("dev", dev, multilingual);
    const sample = dev.filter(({ text, keyPoint }) => known(text) && known(keyPoint));
    await showMatches("standard, the originals", sample, standard);
    for (const [texts, keyPoints] of ["en en", "de de", "zh zh", "de en", "zh en"].map((both) => both.split(" "))) {
      const pairs = sample.map((pair) => ({
        ...pair,
        text: translate(pair.text, texts!),
        keyPoint: translate(pair.keyPoint, keyPoints!),
      }));
      await showMatches(`${texts} texts, ${keyPoints} key points`, pairs, multilingual);
    }
    const real = decided(await readSurveyPairs(data));
    for (const name of FOREIGN_TOPICS) {
      await showMatches(
        name,
        real.filter(({ topic }) => topic === name),
        multilingual,
      );
    }
  },
  async translated() {
    const { known, translate } = await readTranslations("themes");
    const questions = (await devQuestions(data)).filter(({ topic }) => known(topic));
    const show = async (language: string, model: Models): Promise<void> => {
      const scored = [];
      for (const question of questions) {
        const rows = question.rows
          .filter(({ text }) => known(text))
          .map((row) => ({ ...row, text: translate(row.text, language) }));
        scored.push(await code({ ...question, topic: translate(question.topic, language), rows }, model));
      }
      console.log(`  ${model.name}, ${language}: ${describe(scored)}`);
    };
    await show("en", standard);
    for (const language of ["en", "de", "fr", "es", "zh"]) await show(language, multilingual);
  },
  async people() {
    const uncoded = { ...multilingual, coder: undefined, themeCalibration: shippedThemeCalibration("fast") };
    for (const whole of await peopleCoded(data, { "mobility-de": /./, "restaurants-zh": /./ })) {
      const question = { ...whole, rows: whole.rows.slice(0, Number(values.texts ?? Infinity)) };
      console.log(`  ${question.name}, ${question.rows.length} texts, ${question.codebook.length} codes`);
      console.log(`    plain cosine: F1 ${(await plainCosine(question)).toFixed(3)}`);
      console.log(`    without the coder: F1 ${(await code(question, uncoded)).f1.toFixed(3)}`);
      console.log(`    multilingual: ${describe([await code(question, multilingual)])}`);
    }
  },
};

for (const table of tables) {
  console.log(table);
  await TABLES[table]!();
}
await Promise.all([multilingual.close(), standard.close()]);
