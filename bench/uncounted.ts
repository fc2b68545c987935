// Whether what goes uncounted is fair: real opinions that are skipped as non-answers, and the shares of praise and of
// complaints that get no theme. Usage: tsx bench/uncounted.ts DATA_FOLDER

import { groupBy } from "../src/core/collections.js";
import { drawSome, seededRandom } from "../src/core/random.js";
import { loadModels, match } from "../src/index.js";
import { readCodedQuestions } from "../src/research/datasets/coded-questions.js";
import { dataFile, readRows } from "../src/research/datasets/files.js";

const QUESTION = "Why did you give that rating?";
const DRAWN = 600;
const data = process.argv[2] ?? ".";
const model = await loadModels("standard", { cache: true });

const judged: { text: string; nonAnswer: boolean; skipped: boolean }[] = [];
for (const { question, themes, responses } of await readCodedQuestions(dataFile(data, "themes/dev.jsonl"))) {
  const texts = responses.map(({ text }) => text);
  const [topic] = (await match(texts, [], { model, topic: question, codebook: themes.map(({ label }) => label) }))
    .topics;
  const skipped = new Set(topic!.skipped.map(({ text }) => text));
  judged.push(...responses.map(({ text, nonAnswer = false }) => ({ text, nonAnswer, skipped: skipped.has(text) })));
}
for (const [nonAnswer, own] of groupBy(judged, ({ nonAnswer }) => nonAnswer)) {
  const skipped = own.filter(({ skipped }) => skipped).map(({ text }) => text);
  console.log(`${skipped.length} of ${own.length} ${nonAnswer ? "non-answers" : "opinions"} are skipped`);
  if (!nonAnswer) console.log(skipped);
}

const rows = await readRows(dataFile(data, "coded/patient-feedback.csv"), ["topic", "text", "codes", "sentiment"]);
const rated = rows.flatMap(({ cells }) => (cells.topic === QUESTION && cells.codes && cells.sentiment ? [cells] : []));
const drawn = drawSome(rated, DRAWN, seededRandom(1));
const uses = groupBy(
  drawn.flatMap(({ codes }) => codes.replaceAll(" > ", ": ").split("|")),
  String,
);
const codebook = [...uses].flatMap(([label, { length }]) => (length >= 0.015 * DRAWN ? [label] : []));
const responses = drawn.map(({ text, sentiment }) => ({
  text,
  fields: { tone: Number(sentiment) < 3 ? "positive" : Number(sentiment) > 3 ? "negative" : "neutral" },
}));
const [topic] = (await match(responses, [], { model, topic: QUESTION, codebook })).topics;
for (const [tone, own] of groupBy(topic!.responses, ({ fields }) => fields.tone)) {
  const uncoded = own.filter(({ id }) => topic!.uncoded!.includes(id)).length;
  console.log(`${tone}: ${((100 * uncoded) / own.length).toFixed(1)}% of ${own.length} have no theme`);
}
await model.close();
