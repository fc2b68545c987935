// The papers' recipes that are not shipped, each run for a few steps on a tiny random model.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { seededRandom } from "../../src/core/random.js";
import { openModels } from "../../src/research/reproduce/models.js";
import { RECIPE_OF } from "../../src/research/reproduce/names.js";
import type { Labelled } from "../../src/train/examples.js";
import { RECIPES } from "../../src/train/recipes/index.js";
import { trainRecipe } from "../../src/train/train.js";
import { writeArgKp } from "../research/reproduce/data.js";

const data = mkdtempSync(join(tmpdir(), "kpa-papers-"));
afterAll(() => rmSync(data, { recursive: true }));
writeArgKp(data);

const work = join(data, "work");
mkdirSync(work);
const paraphrases = [
  ["We should ban phones", "train", "rent"],
  ["We should ban phones", "train", "bus"],
  ["Social media should be regulated", "test", "road"],
  ["Social media should be regulated", "test", "park"],
].map(([topic, split, word]) => ({ topic, split, text: `bad ${word}`, references: [word], paraphrase: `no ${word}` }));
writeFileSync(join(work, "paraphrases.json"), JSON.stringify({ model: "mock", paraphrases }));

test("every model that the tables train has a recipe", () => {
  expect(Object.values(RECIPE_OF).filter((recipe) => !RECIPES.has(recipe))).toEqual([]);
});

test.each([
  ["thesis-duplicates", 0],
  ["thesis-duplicates-other-topic", 300],
])("%s has as many duplicates as other pairs, and %i across topics", async (name, across) => {
  const { train } = await RECIPES.get(name)!.load(data);
  const pairs = train(seededRandom(1)) as Labelled[];
  // The hundreds of a school's number are its topic, and the third topic is never trained on.
  const topicOf = (text = ""): number => Math.floor(Number(/\d+/.exec(text)![0]) / 100);
  expect([pairs.length, pairs.filter(({ target }) => target[1] === 1).length]).toEqual([600, 300]);
  expect(pairs.filter(({ first, second }) => topicOf(first) !== topicOf(second))).toHaveLength(across);
  expect(new Set(pairs.flatMap(({ first, second }) => [topicOf(first), topicOf(second)]))).toEqual(new Set([0, 1]));
});

function tinyModels(base: string, trained: unknown[] = []) {
  const tiny = { base: `test/fixtures/tiny/${base}`, epochs: 1, frozenBlocks: 0, maxTokens: 24, batchTokens: 4096 };
  return openModels({
    ...{ data, work, threads: 1 },
    use: { bert: tiny.base, "bert-first-token": tiny.base },
    train: async (recipe, folder, options) =>
      trained.push((await trainRecipe(recipe, folder, { ...options, ...tiny })).training),
  });
}

test.each([
  ["roberta", "roberta", "cross-entropy"],
  ["thesis-duplicates", "bert", "cross-entropy"],
  ["thesis-paraphrases", "bert", "cross-entropy"],
  ["alshomary-matcher-margin", "roberta", "margin"],
] as const)("the tables train %s when they first need it, and load it", async (name, base, loss) => {
  const trained: unknown[] = [];
  const models = tinyModels(base, trained);
  const texts = ["the bus is late", "rent is very high"];
  const [first, second] =
    name === "alshomary-matcher-margin"
      ? (await models.encoder(name).embed(texts)).map(([value]) => value)
      : await models.crossEncoder(name).score(texts.map((text) => ({ text, keyPoint: "bad bus" })));
  await models.close();
  const before = name === "thesis-duplicates" ? [{ recipe: "thesis-cross-encoder" }] : [];
  expect(trained).toMatchObject([...before, { recipe: RECIPE_OF[name], loss, temperature: 1 }]);
  expect(Math.abs(first! - second!)).toBeGreaterThan(0);
});

test("the paraphrase classifier learns from the training topics alone", async () => {
  const { train } = await RECIPES.get("thesis-paraphrases")!.load(work);
  expect((train(seededRandom(1)) as Labelled[]).map(({ first, second, target }) => [first, second, target[1]])).toEqual(
    [
      ["bad rent", "no rent", 1],
      ["bad rent", "no bus", 0],
      ["bad bus", "no bus", 1],
      ["bad bus", "no rent", 0],
    ],
  );
  await expect(RECIPES.get("thesis-paraphrases")!.load(data)).rejects.toThrow(/paraphrases.json is missing.*--llm/);
});

test("each seed and each pooling of an encoder has its own vectors", async () => {
  const trained: unknown[] = [];
  const models = tinyModels("bert", trained);
  const vectors = [];
  for (const [name, seed] of [["thesis-encoder", 2], ["thesis-encoder", 3], ["bert"], ["bert-first-token"]] as const)
    vectors.push(String(await models.encoder(name, seed).embed(["the bus is late"])));
  await models.close();
  expect(trained).toMatchObject([2, 3].map((seed) => ({ recipe: "thesis-encoder", seed })));
  expect(new Set(vectors).size).toBe(4);
});
