// Coverage of the codes that people gave patient feedback, against random draws and BERTopic. Each key point is
// credited with one code of the answer that it quotes, and k is the number of codes that 1% of answers hold.
// Usage: tsx bench/patients.ts DATA_FOLDER WORK_FOLDER DRAWS [QUESTION...]

import { groupBy, mean } from "../src/core/collections.js";
import { drawSome, seededRandom } from "../src/core/random.js";
import { analyze, loadModels } from "../src/index.js";
import type { LabelledTopic } from "../src/research/datasets/argkp.js";
import { dataFile, readRows } from "../src/research/datasets/files.js";
import { singleCreditCoverage } from "../src/research/metrics/coverage.js";
import { drawNumbers, resample } from "../src/research/reproduce/resample.js";
import { skipReason } from "../src/text/non-answers.js";
import { startPeer } from "./peer.js";

const RANDOM_LISTS = 100;
const [data = ".", work = ".", draws, ...asked] = process.argv.slice(2);
const rows = await readRows(dataFile(data, "coded/patient-feedback.csv"), ["id", "topic", "text", "codes"]);

function labelled(question: string): LabelledTopic {
  const texts = rows
    .filter(({ cells }) => cells.topic.startsWith(question) && skipReason(cells.text) === null)
    .map(({ cells: { id, text, codes } }) => ({
      id,
      text,
      stance: null,
      labels: new Map(
        codes
          .split("|")
          .filter(Boolean)
          .map((code) => [code, true]),
      ),
    }));
  const codes = [
    ...groupBy(
      texts.flatMap(({ labels }) => [...labels.keys()]),
      String,
    ),
  ];
  const common = codes.filter(([, uses]) => uses.length >= 0.01 * texts.length);
  return { topic: question, split: "test", texts, references: common.map(([id]) => ({ id, text: id, stance: null })) };
}

const model = await loadModels("standard", { cache: work });
const peer = startPeer("bench/topics.py");
for (const topic of (asked.length > 0 ? asked : ["What was good?", "What could we do better?"]).map(labelled)) {
  const k = topic.references.length;
  const scores: Record<string, number[]> = { kpa: [], BERTopic: [], random: [] };
  for (const draw of drawNumbers(Number(draws))) {
    const { texts } = resample(topic, draw);
    const { keyPoints } = (await analyze(texts, { model, topic: topic.topic, k })).topics[0]!;
    scores.kpa!.push(
      singleCreditCoverage(
        topic,
        keyPoints.map(({ source }) => source!.responseId),
      ),
    );
    const chosen = await peer.ask<number[]>({ texts: texts.map(({ text }) => text), k, seed: draw });
    if (chosen.length < k) console.log(`BERTopic found only ${chosen.length} topics in draw ${draw}.`);
    scores.BERTopic!.push(
      singleCreditCoverage(
        topic,
        chosen.map((index) => texts[index]!.id),
      ),
    );
    const random = seededRandom(draw);
    const lists = Array.from({ length: RANDOM_LISTS }, () => drawSome(texts, k, random).map(({ id }) => id));
    scores.random!.push(mean(lists.map((ids) => singleCreditCoverage(topic, ids))));
  }
  const figures = Object.entries(scores).map(
    ([name, own]) => `${name} ${mean(own).toFixed(3)} (${own.map((score) => score.toFixed(2)).join(" ")})`,
  );
  console.log(`${topic.topic} ${topic.texts.length} answers, k = ${k}: ${figures.join(", ")}`);
}
peer.close();
await model.close();
