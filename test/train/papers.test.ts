// The papers' recipes that are not shipped, each run for a few steps on a tiny random model.
import { mkdtempSync, rmSync } from "node:fs";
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

test.each([
  ["roberta", "roberta", "cross-entropy"],
  ["thesis-duplicates", "bert", "cross-entropy"],
  ["alshomary-matcher-margin", "roberta", "margin"],
] as const)("the tables train %s when they first need it, and load it", async (name, base, loss) => {
  const trained: unknown[] = [];
  const tiny = { base: `test/fixtures/tiny/${base}`, epochs: 1, frozenBlocks: 0, maxTokens: 24, batchTokens: 4096 };
  const models = openModels({
    data,
    work: join(data, "work"),
    threads: 1,
    train: async (recipe, _, options) =>
      trained.push((await trainRecipe(recipe, data, { ...options, ...tiny })).training),
  });
  const texts = ["the bus is late", "rent is very high"];
  const [first, second] =
    name === "alshomary-matcher-margin"
      ? (await models.encoder(name).embed(texts)).map(([value]) => value)
      : await models.crossEncoder(name).score(texts.map((text) => ({ text, keyPoint: "bad bus" })));
  await models.close();
  expect(trained).toMatchObject([{ recipe: RECIPE_OF[name], loss }]);
  expect(Math.abs(first! - second!)).toBeGreaterThan(0);
});
