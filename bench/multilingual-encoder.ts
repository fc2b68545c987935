// Whether tuning the multilingual encoder on English harms German and Chinese, on model-labelled pairs.
// Usage: tsx bench/multilingual-encoder.ts DATA_FOLDER [ADAPTER]

import { groupBy } from "../src/core/collections.js";
import { bootstrap } from "../src/core/statistics.js";
import { averagePrecision, loadEncoder } from "../src/index.js";
import { BASES } from "../src/models/pins.js";
import { gatherEvidence } from "../src/models/score-pairs.js";
import { FOREIGN_TOPICS, readSurveyPairs } from "../src/research/datasets/survey-labels.js";

const [data = ".", adapter = "multilingual"] = process.argv.slice(2);
const all = (await readSurveyPairs(data)).filter(({ label }) => label !== "unsure");
const encoders = [await loadEncoder(BASES.multilingual), await loadEncoder(adapter)];

for (const topic of FOREIGN_TOPICS) {
  const pairs = all.filter((pair) => pair.topic === topic);
  const evidence = await Promise.all(encoders.map((encoder) => gatherEvidence(pairs, { encoder, verifier: null })));
  const precision = (indices: number[], model: number): number =>
    averagePrecision(
      indices.map((i) => ({ score: evidence[model]![i]!.cosine, positive: pairs[i]!.label === "match" })),
    );
  const groups = [...groupBy(pairs.keys(), (i) => pairs[i]!.keyPoint).values()];
  const gain = bootstrap(groups, (drawn) => precision(drawn.flat(), 1) - precision(drawn.flat(), 0));
  const [before, after] = [0, 1].map((model) => precision(groups.flat(), model).toFixed(3));
  console.log(
    `${topic}, ${pairs.length} pairs: average precision ${before} as published, ${after} tuned (gain ${gain.low.toFixed(3)} to ${gain.high.toFixed(3)})`,
  );
}
