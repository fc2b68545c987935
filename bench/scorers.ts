// The adapters that judge one text, each beside a trivial baseline, on data that none was trained on.
// Usage: tsx bench/scorers.ts DATA_FOLDER

import { groupBy, mean } from "../src/core/collections.js";
import { bootstrap, pearson } from "../src/core/statistics.js";
import {
  binaryScores,
  loadArgumentQuality,
  loadAspectTagger,
  loadKeyPointQuality,
  loadStance,
  type Scorer,
} from "../src/index.js";
import { readArgumentQuality, readAspects } from "../src/research/datasets/arguments.js";
import { readMatches } from "../src/research/datasets/pairs.js";
import { isFunctionWord } from "../src/text/lexicon.js";
import { tidyKeyPoint } from "../src/text/tidy.js";
import { countWords, findWords } from "../src/text/words.js";

const data = process.argv[2]!;

async function scored<Item extends { topic: string; text: string }>(
  items: Item[],
  scorer: Scorer,
): Promise<(Item & { score: number })[]> {
  const results = [];
  for (const [topic, own] of groupBy(items, ({ topic }) => topic)) {
    const scores = await scorer.score(
      own.map(({ text }) => text),
      topic,
    );
    results.push(...own.map((item, i) => ({ ...item, score: scores[i]! })));
  }
  return results;
}

function report<Item>(name: string, items: Item[], measure: (items: Item[]) => number): void {
  const { value, low, high } = bootstrap(items, measure, 300);
  console.log(`${name}: ${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)}) on ${items.length}`);
}

const correlation =
  <Item extends { quality: number }>(predict: (item: Item) => number) =>
  (items: Item[]): number =>
    pearson(
      items.map(predict),
      items.map(({ quality }) => quality),
    );

const test = (await readArgumentQuality(data)).filter(({ split }) => split === "test");
const rated = await scored(test, await loadArgumentQuality());
report(
  "Argument quality, Pearson",
  rated,
  correlation(({ score }) => score),
);
report(
  "  length in characters",
  rated,
  correlation(({ text }) => text.length),
);

const sided = await scored(test, await loadStance());
report("Stance, accuracy", sided, (items) =>
  mean(items.map(({ score, stance }) => Number(score > 0.5 === (stance === "pro")))),
);
report("  always pro", sided, (items) => mean(items.map(({ stance }) => Number(stance === "pro"))));

const keyPoints = [...groupBy(await readMatches(data, "dev"), ({ keyPoint }) => keyPoint).values()].map(([pair]) => ({
  ...pair!,
  text: tidyKeyPoint(pair!.keyPoint),
}));
const judged = await scored(keyPoints, await loadKeyPointQuality());
report(
  "Key point quality, Pearson",
  judged,
  correlation(({ score }) => score),
);
report(
  "  fewest words",
  judged,
  correlation(({ text }) => -countWords(text)),
);

const aspects = await readAspects(data, "test");
const found = await (await loadAspectTagger()).tag(aspects.map(({ text }) => text));
const words = aspects.map(({ text, tags }, i) =>
  findWords(text).map(({ key, start }, j) => ({
    positive: tags[j]! > 0,
    tagged: found[i]!.some((span) => span.start <= start && start < span.end),
    content: !isFunctionWord(key),
  })),
);
const wordF1 = (guess: "tagged" | "content") => (items: typeof words) =>
  binaryScores(
    items.flat().map((word) => ({ positive: word.positive, score: Number(word[guess]) })),
    1,
  ).f1;
report("Aspects, F1 by word", words, wordF1("tagged"));
report("  every content word", words, wordF1("content"));
