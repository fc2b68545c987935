// The texts here are model-written.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  loadArgumentQuality,
  loadAspectTagger,
  loadKeyPointQuality,
  loadStance,
  loadVerifier,
} from "../../src/index.js";
import { readAdapter } from "../../src/models/adapter.js";
import { PINS } from "../../src/models/pins.js";
import { RECIPES } from "../../src/train/recipes/index.js";

test("each shipped adapter has a card, its recipe's settings and a pinned base, and all fit in 25 MB", async () => {
  const names = readdirSync("adapters").filter((name) => statSync(join("adapters", name)).isDirectory());
  expect(names.length).toBeGreaterThanOrEqual(8);
  for (const name of names) {
    const { base, training, ...notes } = await readAdapter(`kpa:${name}`);
    const { description, load, after, role, labels, readsContext, ...settings } = RECIPES.get(name);
    expect(training).toMatchObject({ recipe: name, ...settings });
    expect(notes.readsContext).toBe(readsContext);
    expect(base.revision).toBe(PINS[base.id].commit);
    expect(existsSync(join("adapters", name, "README.md"))).toBe(true);
  }
  const sizes = readdirSync("adapters", { recursive: true }).map((path) => statSync(join("adapters", path)).size);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThan(25e6);
});

test("the verifier gives each of its three verdicts", async () => {
  const verifier = await loadVerifier();
  const texts = [
    "The pool should cost less to get into",
    "The pool water is freezing",
    "Entry to the pool is a bargain",
  ];
  const verdicts = await verifier.verify(
    texts.map((text) => ({ text, keyPoint: "The swimming pool is too expensive" })),
  );
  await verifier.close();
  expect(verdicts.map((verdict) => Object.keys(verdict).find((key) => verdict[key] > 0.5))).toEqual([
    "match",
    "different",
    "opposite",
  ]);
});

test.each([
  [
    "argument quality",
    loadArgumentQuality,
    "Zoos keep wild animals in small cages, which harms their health.",
    "zoos zoos i dunno whatever",
  ],
  ["key point quality", loadKeyPointQuality, "The buses should run later at night", "And also that one as well"],
  ["stance", loadStance, "Caging animals for our amusement is cruel.", "Zoos save endangered species."],
])("%s ranks a clear case", async (_, load, high, low) => {
  const scorer = await load();
  const [first, second] = await scorer.score([high, low], "We should abolish zoos");
  await scorer.close();
  expect(first).toBeGreaterThan(second + 0.25);
});

test("the aspect tagger finds what an argument is about", async () => {
  const tagger = await loadAspectTagger();
  const text = "We should abolish zoos because they cause suffering.";
  const [spans] = await tagger.tag([text]);
  await tagger.close();
  expect(spans.map(({ start, end }) => text.slice(start, end)).join("|")).toMatch(/suffering$/);
});
