// How many names and street addresses --publish masks, in model-written sentences that mark them as {name} and <address>.
// Usage: tsx bench/masking.ts [SENTENCES.txt]
// masking/dev.txt is for choosing rules and thresholds, and masking/test.txt, the default, only for the final figure.

import { readFileSync } from "node:fs";
import { loadEntityTagger } from "../src/models/entities.js";
import { foundIn, mask, passageOf } from "../src/report/publish/mask.js";
import { findNames } from "../src/report/publish/names.js";

const path = process.argv[2] ?? new URL("masking/test.txt", import.meta.url);
const sentences = readFileSync(path, "utf8")
  .trim()
  .split("\n")
  .map((line) => ({
    text: line.replace(/[{}<>]/g, ""),
    marked: [...line.matchAll(/[{<]([^}>]*)/g)].map(({ 0: whole, index }, at) => ({
      kind: whole.startsWith("{") ? "name" : "address",
      start: index - 2 * at,
      end: index - 2 * at + whole.length - 1,
    })),
  }));

const tagger = await loadEntityTagger({ threads: 1 });
// Each sentence stands alone, with no other responses to learn from.
const find = await findNames(
  sentences.map(({ text }) => passageOf(text)),
  [],
  tagger,
);
await tagger.close();

const tallies = new Map<string, [hits: number, total: number]>();
function count(name: string, isHit: boolean): void {
  const [hits, total] = tallies.get(name) ?? [0, 0];
  tallies.set(name, [hits + Number(isHit), total + 1]);
}
for (const { text, marked } of sentences) {
  const within = (spans: { start: number; end: number }[], at: number): boolean =>
    spans.some(({ start, end }) => start <= at && at < end);
  const found = foundIn(passageOf(text), find);
  const words = [...text.matchAll(/[\p{L}\p{N}]+/gu)].map(({ index }) => index);
  // One word left showing makes a miss.
  const hits = marked.map((span) => words.every((at) => !within([span], at) || within(found, at)));
  const extra = words.filter((at) => !within(marked, at)).map((at) => within(found, at));
  if (marked.length > 0) count("Sentences wholly masked", !hits.includes(false));
  for (const [at, { kind }] of marked.entries()) {
    count(kind === "name" ? "Names" : "Addresses", hits[at]!);
    if (text === text.toLowerCase()) count("Of both, those in lower case", hits[at]!);
  }
  for (const isMasked of extra) count("Other words masked", isMasked);
  if (hits.includes(false) || extra.includes(true))
    console.log(`${hits.includes(false) ? "missed" : "extra "}  ${mask(passageOf(text), find)}`);
}
for (const [name, [hits, total]] of tallies)
  console.log(`${name}: ${hits} of ${total} (${((100 * hits) / total).toFixed(1)}%)`);
