import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { readArgKp } from "../../../src/research/datasets/argkp.js";
import type { Context } from "../../../src/research/reproduce/context.js";
import { TABLES } from "../../../src/research/reproduce/index.js";
import { overReferences } from "../../../src/research/reproduce/intervals.js";
import type { TableName } from "../../../src/research/reproduce/names.js";
import { resample, scoreDraw } from "../../../src/research/reproduce/resample.js";
import type { Table } from "../../../src/research/reproduce/table.js";
import { fakeModels } from "../papers/fakes.js";
import { writeArgKp, writeDebate } from "./data.js";

const data = mkdtempSync(join(tmpdir(), "kpa-reproduce-"));
afterAll(() => rmSync(data, { recursive: true }));
writeArgKp(data);
writeDebate(join(data, "debate"));

const context: Context = {
  data,
  sizes: { draws: 2, crossDraws: 1, phrases: 15, candidates: 100, bartDraws: 1, pairs: 10 },
  analyze: () => Promise.reject(new Error("There is no survey to analyse.")),
  models: {
    encoder: () => fakeModels.encoder,
    crossEncoder: () => fakeModels.crossEncoder,
    quality: fakeModels.qualityModel,
    tagger: fakeModels.aspectModel,
    given: () => false,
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

// The fake cross-encoder says 0.8 of a match, so nothing passes 0.9.
it.each<[TableName, number, string, string, string]>([
  ["encoders", 0, "mpnet, cosine loss", "Mean", "0.425 → 1.000"],
  ["clusterings", 0, "birch", "Test topics", "0.428 → 1.000"],
  ["selection", 0, "SF6 (SMM)", "Topic 1, k = 4", "0.889 → 1.000"],
  ["summaries", 0, "Bar-Haim", "Coverage, %", "37.7 → 100.0"],
  ["summaries", 0, "Alshomary, authors' output", "Coverage, %", "49.1 → n/a"],
  ["left-out", 0, "ssf", "Coverage", "1.000"],
  ["coverage-sets", 0, "BARTScore, best 1", "75% sets", "59.3 → 75.0 ± 0.0"],
  ["coverage-sets", 0, "BERT, best 1, above 0.9", "Draws in order", "0 of 9"],
  ["coverage-sets", 1, "BERT, best 1, above 0.5", "Draws in order", "9 of 9"],
  ["coverage-sets", 0, "BLEURT, best 1", "50% sets", "56.4 → n/a"],
  ["predicted", 0, "SMM", "Coverage by BERT", "35.8 → 0.0"],
  ["pairs", 0, "BERT, best 1, above 0.5", "Accuracy", "77.7 → 100.0"],
  ["pairs", 0, 'Always "no"', "Accuracy", "50.0"],
  ["duplicates", 0, "BERT as a cross-encoder", "Accuracy", "67.6 → 100.0"],
  ["debate", 0, "SMM", "Coverage, %", "72.4 → n/a"],
  ["matching", 0, "Siamese RoBERTa", "First scorer, strict", "0.840 → 1.000"],
  ["graph", 1, "Aspect clustering", "6 in all", "1.000"],
  ["checks", 0, "TF-IDF", "Value", "0.741140 → n/a"],
])("%s[%i] has for %s under %s: %s", async (name, index, row, column, expected) => {
  const tables = await make(name);
  expect(cell(tables[index]!, row, column)).toBe(expected);
  expect(JSON.stringify(tables)).not.toMatch(/NaN|undefined|Infinity/);
});

it("gives random draws the coverage that counting predicts", async () => {
  const [table] = await make("selection");
  const missed = (42 * 41 * 40 * 39) / (56 * 55 * 54 * 53);
  expect(Number(cell(table!, "Random", "Mean"))).toBeCloseTo(1 - missed, 1);
});

it("measures the Debate set when it is given", async () => {
  const [methods, metrics] = await TABLES.debate({ ...context, debate: join(data, "debate") });
  expect(cell(methods!, "SMM", "Coverage, %")).toBe("72.4 → 100.0");
  expect(cell(metrics!, "BERT, best 1, above 0.5", "50% sets")).toBe("70.4 → 50.0 ± 0.0");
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
