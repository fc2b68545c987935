// How well each preset tells a match from a near miss, as it ships.
// Usage: tsx bench/matching.ts DATA_FOLDER [--fp32] [--test] [PRESET...]
// --test adds mean average precision on ArgKP's test split, which is for final figures only.

import { parseArgs } from "node:util";
import { groupBy } from "../src/core/collections.js";
import { bootstrap, type Estimate, wilson } from "../src/core/statistics.js";
import { binaryScores, loadModels } from "../src/index.js";
import { gatherEvidence, scorePairs } from "../src/models/score-pairs.js";
import { readArgKp } from "../src/research/datasets/argkp.js";
import { decided, readMatches } from "../src/research/datasets/pairs.js";
import { meanAveragePrecision } from "../src/research/metrics/map.js";
import { predictMatches } from "../src/research/metrics/predict.js";
import { otherSidePairs } from "../src/train/other-side.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { fp32: { type: "boolean" }, test: { type: "boolean" } },
});
const [data = ".", ...presets] = positionals;
const show = ({ value, low, high }: Estimate): string =>
  `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;

for (const preset of presets.length > 0 ? presets : ["standard"]) {
  const models = await loadModels(preset, { precision: values.fp32 ? "fp32" : "int8", cache: true });
  const { thresholds, floor } = models.calibration;
  const accepted = (scores: number[], threshold = thresholds.normal): string =>
    `${show(wilson(scores.filter((score) => score >= threshold).length / scores.length, scores.length))} of ${scores.length}`;
  console.log(`${preset}, ${models.runtime.precision}`);

  const pairs = decided(await readMatches(data, "dev"));
  const scores = await scorePairs(pairs, models);
  const judged = pairs.map((pair, i) => ({ ...pair, score: scores[i]!, positive: pair.label === "match" }));
  const byKeyPoint = [...groupBy(judged, ({ keyPoint }) => keyPoint).values()];
  const opposites = judged.filter(({ label }) => label === "opposite").map(({ score }) => score);
  for (const [level, threshold] of Object.entries(thresholds)) {
    const { precision, recall } = binaryScores(judged, threshold);
    const f1 = bootstrap(byKeyPoint, (groups) => binaryScores(groups.flat(), threshold).f1);
    console.log(
      `  ${level}: precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, F1 ${show(f1)}, opposites ${accepted(opposites, threshold)}`,
    );
  }

  const measured = await gatherEvidence(judged, { encoder: models.encoder, verifier: null });
  const nearOnly = measured.map((pair) => ({ ...pair, score: pair.cosine >= floor ? pair.score : 0 }));
  console.log(
    `  normal, with no match below the cosine floor: F1 ${binaryScores(nearOnly, thresholds.normal).f1.toFixed(3)}`,
  );

  const otherSide = await otherSidePairs(await readArgKp(data, "dev"), models.encoder);
  console.log(`  ArgKP dev, the other side's nearest key point: ${accepted(await scorePairs(otherSide, models))}`);

  if (values.test) {
    const topics = await readArgKp(data, "test");
    const predictions = await predictMatches(topics, (asked) => scorePairs(asked, models));
    console.log("  ArgKP test, mAP:", meanAveragePrecision(topics, predictions));
  }
  await models.close();
}
