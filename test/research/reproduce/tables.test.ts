import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { mean } from "../../../src/core/collections.js";
import { readArgKp } from "../../../src/research/datasets/argkp.js";
import type { PairScorer } from "../../../src/research/metrics/similarity.js";
import type { Context } from "../../../src/research/reproduce/context.js";
import { TABLES } from "../../../src/research/reproduce/index.js";
import { overReferences } from "../../../src/research/reproduce/intervals.js";
import type { ModelName, TableName } from "../../../src/research/reproduce/names.js";
import { resample, scoreDraw } from "../../../src/research/reproduce/resample.js";
import type { Table } from "../../../src/research/reproduce/table.js";
import { fakeModels } from "../papers/fakes.js";
import { SIZES, writeArgKp, writeAuthorsOutput, writeDebate } from "./data.js";

const data = mkdtempSync(join(tmpdir(), "kpa-reproduce-"));
afterAll(() => rmSync(data, { recursive: true }));
writeArgKp(data);
writeAuthorsOutput(data);
writeDebate(join(data, "debate"));

/** A match scores 0.95 on pride, 0.85 where the text says "really", and otherwise 0.8. */
const matcher: PairScorer = async (pairs) =>
  (await fakeModels.crossEncoder.score(pairs)).map((score, i) => {
    const { text } = pairs[i]!;
    return score < 0.5 ? score : /pride/.test(text) ? 0.95 : /really/.test(text) ? 0.85 : score;
  });
const onlyPride: PairScorer = async (pairs) =>
  pairs.map(({ text, keyPoint }) => Number(/pride/.test(text) && /pride/.test(keyPoint)));
/** Right only if the reference comes first. */
const bleurt: PairScorer = async (pairs) =>
  (await matcher(pairs)).map((score, i) => (pairs[i]!.text.startsWith("It is about") ? score : 0));
const OTHERS: Partial<Record<ModelName, PairScorer>> = {
  roberta: onlyPride,
  "thesis-duplicates": onlyPride,
  "thesis-duplicates-other-topic": async (pairs) => pairs.map(() => 1),
  bleurt,
};

const context: Context = {
  data,
  sizes: { draws: 2, crossDraws: 1, seeds: 2, phrases: 15, candidates: 100, bartDraws: 1, pairs: 400 },
  analyze: () => Promise.reject(new Error("There is no survey to analyse.")),
  paraphrases: async () => null,
  models: {
    encoder: () => fakeModels.encoder,
    crossEncoder: (name) => ({ score: OTHERS[name] ?? matcher }),
    quality: fakeModels.qualityModel,
    tagger: fakeModels.aspectModel,
    given: (name) => name === "bleurt",
    close: async () => {},
  },
};

const made = new Map<TableName, Table[]>();
async function make(name: TableName): Promise<Table[]> {
  if (!made.has(name)) made.set(name, await TABLES[name](context));
  return made.get(name)!;
}

function cell({ header, rows }: Table, row: string, column: string): string | undefined {
  return rows.find(([name]) => name === row)?.[header.indexOf(column)];
}

// Each answer is worked out from the counts in data.ts.
it.each<[TableName, number, string, string, string]>([
  // Clusters of 28, 14, 10 and 4. Of 1,540 pairs, 400 share a class, 520 a cluster and 360 both: 224.9 / 324.9.
  ["encoders", 0, "mpnet, cosine loss", "Mean", "0.425 → 0.692"],
  ["clusterings", 0, "birch", "Test topics", "0.692"],
  // One of the four clusters repeats comfort, and none is bullying's.
  ["selection", 0, "SF6 (SMM)", "Topic 1, k = 4", "0.889 → 0.750"],
  ["summaries", 0, "SMM", "Repeats, %", "2.46 → 16.67"],
  ["summaries", 0, "Bar-Haim", "Coverage, %", "37.7 → 75.0"],
  ["summaries", 0, "Alshomary, authors' output", "Coverage, %", "49.1 → 50.0"],
  ["summaries", 0, "Alshomary, authors' output", "Repeats, %", "3.41 → 33.33"],
  // A key point of 7 words shares one with a reference of 4, which gives 2 / 11: one reference in four, or in two a side.
  ["summaries", 0, "Alshomary, authors' output", "ROUGE-1", "0.195 → 0.045"],
  ["checks", 0, "Alshomary et al.", "Value", "0.204207 → 0.090909"],
  ["left-out", 0, "ssf", "Coverage", "0.750"],
  ["graph", 1, "Aspect clustering", "7 in all", "0.750"],
  // No argument is given to bullying, and only pride passes 0.9.
  ["coverage-sets", 0, "BARTScore, best 1", "100% sets", "60.3 → 75.0 ± 0.0"],
  ["coverage-sets", 0, "BLEURT, best 1", "100% sets", "66.3 → 75.0 ± 0.0"],
  ["coverage-sets", 0, "BERT, best 1, above 0.9", "100% sets", "83.2 → 25.0 ± 0.0"],
  ["coverage-sets", 1, "RoBERTa, best 1, above 0.5", "100% sets", "72.2 → 25.0 ± 0.0"],
  ["predicted", 0, "SMM", "Coverage by BERT", "35.8 → 25.0"],
  // 44 true matches, 8 false ones, 12 missed and 48 rightly refused.
  ["pairs", 0, "BERT, best 1, above 0.5", "Accuracy", "77.7 → 82.1"],
  ["pairs", 0, "BERT, best 1, above 0.5", "F1", "81.5"],
  ["pairs", 0, "RoBERTa, best 1, above 0.5", "Accuracy", "80.3 → 62.5"],
  // 91 of the 400 duplicates are on pride, and the 400 other pairs are all refused.
  ["duplicates", 0, "BERT, trained on such pairs", "Accuracy", "67.6 → 61.4"],
  ["duplicates", 0, "BERT, negatives from other topics, on dev", "Accuracy", "88.0 → 50.0"],
  // The better half of the pro side is 8 misses and then 6 tied hits, so 6 / 14. The con side is all hits.
  ["matching", 0, "BERT", "First scorer, strict", "0.714"],
  ["matching", 0, "BERT", "Final scorer, strict", "0.592"],
])("%s[%i] has for %s under %s: %s", async (name, index, row, column, expected) => {
  const tables = await make(name);
  expect(cell(tables[index]!, row, column)).toBe(expected);
  expect(JSON.stringify(tables)).not.toMatch(/NaN|undefined|Infinity/);
});

it("gives random draws the coverage that counting predicts", async () => {
  const [table] = await make("selection");
  const missed = SIZES.map((size) => [0, 1, 2, 3].reduce((chance, i) => (chance * (56 - size - i)) / (56 - i), 1));
  expect(Math.abs(Number(cell(table!, "Random", "Mean")) - (1 - mean(missed)))).toBeLessThan(0.015);
});

it("changes one part of SMM at a time, and gives the spread of its coverage", async () => {
  // Clusters of 20 on cost with 4 on comfort, and of the other arguments by key point.
  const sharper = {
    async embed(texts) {
      const renamed = texts.map((text) => text.replace("cost really", "bullying").replace("freedom", "cost"));
      // Odd and even schools differ a little, so that each cluster can be split.
      const vectors = await fakeModels.encoder.embed(renamed);
      return vectors.map((vector, i) => Float32Array.of(...vector, (Number(/\d+/.exec(texts[i])![0]) % 2) / 100));
    },
  };
  const onlyFreedom = async (pairs) => pairs.map(({ text }) => Number(/freedom/.test(text)));
  const [changes, spread] = await TABLES.ablation({
    ...context,
    models: {
      ...context.models,
      encoder: (name, seed) => (name === "thesis-encoder" && seed === undefined ? sharper : fakeModels.encoder),
      crossEncoder: (name) => ({ score: name === "roberta" ? onlyFreedom : matcher }),
    },
  });
  const row = (name: string) =>
    ["Mean", "Resampled", "Clusters", "Picks by labels"].map((column) => cell(changes!, name, column));
  expect(row("None")).toEqual(["0.677 → 1.000", "1.000", "4.0", "1.000"]);
  expect(row("Encoder: mpnet, not tuned")).toEqual(["0.750", "0.750", "4.0", "0.750"]);
  expect(row("Cross-encoder: RoBERTa")).toEqual(["0.750", "0.750", "4.0", "1.000"]);
  expect(cell(changes!, "Clusters: two a reference", "Clusters")).toBe("8.0");
  // A member of the mixed cluster repeats comfort 4 times in 24, and that loses one reference of four.
  expect(Number(cell(changes!, "None", "Picks by chance"))).toBeCloseTo(1 - 4 / 24 / 4, 2);
  expect(spread!.rows[0]).toEqual(["The encoder's seed", "2", "0.750", "0.875", "1.000", "2"]);
  expect(spread!.rows[3]).toEqual(["The best of 11 picks by chance", "100", "1.000", "1.000", "1.000", "100"]);
});

it("fits judges on paraphrases, and tries them on real duplicates", async () => {
  const paraphrases = ["train", "test"].flatMap((split) =>
    ["cost", "pride", "comfort"].map((subject) => ({
      ...{ topic: split, split, text: `It is about ${subject}`, references: [subject] },
      paraphrase: subject === "comfort" ? "it is about comfort!" : `We care about ${subject}`,
    })),
  );
  const [likeness, judges] = await TABLES.paraphrases({
    ...context,
    paraphrases: async () => ({ model: "Small", paraphrases }),
    models: { ...context.models, crossEncoder: () => ({ score: onlyPride }) },
  });
  expect(likeness!.rows[0]).toEqual(["An argument and its paraphrase", "2", "0.64 → 0.50", "1.00"]);
  expect(likeness!.notes.join()).toMatch(/by Small.*Of 6 replies, 2 only copied/);
  expect(judges!.rows[2]!.slice(0, 4)).toEqual(["Tuned cosine", "0.50", "100.0", "0.0"]);
  // 91 of the 400 real duplicates are on pride, and the 400 other pairs are all refused.
  expect(judges!.rows[3]!.slice(1)).toEqual(["0.50", "75.0", "0.0", "53.9 → 61.4"]);

  const [missing] = await make("paraphrases");
  expect([missing!.rows[0]![1], missing!.notes]).toEqual(["53.9 → n/a", [expect.stringContaining("--llm")]]);
});

it("measures the Debate set when it is given, and otherwise says why it can't", async () => {
  const [methods, metrics] = await TABLES.debate({ ...context, debate: join(data, "debate") });
  expect(cell(methods!, "SMM", "Coverage, %")).toBe("72.4 → 75.0");
  expect(cell(metrics!, "BERT, best 1, above 0.5", "100% sets")).toBe("82.1 → 75.0 ± 0.0");
  const [missing] = await make("debate");
  expect([cell(missing!, "SMM", "Coverage, %"), missing!.notes]).toEqual([
    "72.4 → n/a",
    [expect.stringContaining("--debate")],
  ]);
});

it("calls a model that the user gave a stand-in", async () => {
  const [table] = await TABLES.pairs({
    ...context,
    models: { ...context.models, given: (name) => name === "roberta" },
  });
  expect(table!.rows.map(([name]) => name!.split(",")[0]).slice(1, 3)).toEqual(["BERT", "RoBERTa's stand-in"]);
});

it("says where to get a file that only some rows need", async () => {
  const [table] = await TABLES.austin(context);
  expect(table!.rows).toEqual([["48 → n/a", "65.1 → n/a", ""]]);
  expect(table!.notes.join()).toMatch(/surveys\/austin.csv.*debater-eap-tutorial/);
});

it("keeps a topic's wording as text in a chart", async () => {
  const [table] = await make("encoders");
  expect(table!.charts!["tuning.svg"]).toContain("Vaccines for &lt;all&gt; &amp; sundry");
});

it("gives every selector the same draws, whatever the order of the rows", async () => {
  const [topic] = await readArgKp(data, "test");
  const drawn = resample(topic!, 1).texts;
  expect(drawn).toHaveLength(48);
  expect(resample({ ...topic!, texts: topic!.texts.toReversed() }, 1).texts).toEqual(drawn);
  expect(resample(topic!, 2).texts).not.toEqual(drawn);

  const scores = await scoreDraw(topic!, 1, async ({ texts }, k) => {
    expect([texts, k]).toEqual([drawn, 4]);
    return ["0_0", "0_1", "1_0", "1_1", "2_0"].map((id) => ({ text: "Two words", responseId: `arg_0_${id}` }));
  });
  expect(scores).toEqual({ coverage: 0.5, redundancy: 2 / 6, words: 2, keyPoints: 4 });
});

it("centres an interval over references on the mean of the topics", async () => {
  const [first, second] = await readArgKp(data, "test");
  const topics = [first!, { ...second!, references: second!.references.slice(0, 2) }];
  const { value, low, high } = overReferences(topics, [0.25, 1], "plain");
  expect(value).toBeCloseTo(0.625);
  expect(low < value && value < high).toBe(true);
});
