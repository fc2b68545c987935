// Fits each preset's calibration on matches/train.csv, and scores it on matches/dev.csv in int8 and fp32.
// Usage: tsx bench/matching.ts DATA_FOLDER [PRESET...]

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { mean } from "../src/collections.js";
import { binaryScores } from "../src/metrics/binary.js";
import { matchScore } from "../src/models/calibration.js";
import { loadModels } from "../src/models/models.js";
import { modelText } from "../src/text/tidy.js";
import { fitCalibration, gatherEvidence, type LabelledPair } from "../src/train/calibrate.js";

const [data = "../shared/data", ...presets] = process.argv.slice(2);

function readPairs(split: string): LabelledPair[] {
  return parse<Record<string, string>>(readFileSync(join(data, "matches", `${split}.csv`)), { columns: true })
    .filter((row) => row.label !== "unsure" && row.key_point_quality !== "0")
    .map((row) => ({
      text: modelText(row.text!),
      keyPoint: modelText(row.key_point!),
      label: row.label as LabelledPair["label"],
    }));
}

for (const preset of presets.length > 0 ? presets : ["standard"]) {
  const shipped = await loadModels(preset);
  const calibration = fitCalibration(await gatherEvidence(readPairs("train"), shipped));
  console.log(preset, JSON.stringify(calibration));
  for (const models of [shipped, await loadModels(preset, { precision: "fp32" })]) {
    const judged = (await gatherEvidence(readPairs("dev"), models)).map(({ cosine, verdict, label }) => ({
      score: matchScore(calibration.weights, cosine, verdict),
      positive: label === "match",
      label,
    }));
    const threshold = calibration.thresholds.normal;
    const opposites = mean(
      judged.filter(({ label }) => label === "opposite").map(({ score }) => +(score >= threshold)),
    );
    console.log(models.runtime.precision, { ...binaryScores(judged, threshold), opposites });
    await models.close();
  }
}
