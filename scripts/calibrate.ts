// Writes adapters/calibrations.json, from pairs that no adapter was trained on and that are in no dev split.
// Usage: tsx scripts/calibrate.ts DATA_FOLDER [NAME...]

import { writeFileSync } from "node:fs";
import { memoize } from "../src/core/collections.js";
import { drawSome, seededRandom } from "../src/core/random.js";
import { loadEncoder, loadVerifier } from "../src/index.js";
import { shipped, shippedPath } from "../src/models/adapter.js";
import { cachedEncoder, cachedVerifier } from "../src/models/cached.js";
import { type Calibration, type CalibrationName, shippedCalibration } from "../src/models/calibration.js";
import { BASES } from "../src/models/pins.js";
import { gatherEvidence } from "../src/models/score-pairs.js";
import { readLeftOutTopics } from "../src/research/datasets/argkp.js";
import { decided } from "../src/research/datasets/pairs.js";
import { FOREIGN_TOPICS, readSurveyPairs } from "../src/research/datasets/survey-labels.js";
import { modelText } from "../src/text/tidy.js";
import { fitCalibration, type LabelledPair } from "../src/train/calibrate.js";
import { otherSidePairs } from "../src/train/other-side.js";
import { surveyPairs } from "../src/train/recipes/matching.js";

const MODELS: Record<CalibrationName, [encoder: string, verifier: string | null]> = {
  standard: ["standard", shipped("verifier")],
  accurate: ["accurate", shipped("verifier")],
  fast: ["fast", shipped("verifier")],
  multilingual: ["multilingual", shipped("verifier-multilingual")],
  "plain-encoder": [BASES.minilm, shipped("verifier")],
  "plain-both": [BASES.minilm, BASES.nli],
  "plain-cosine": [BASES.minilm, null],
};

/** The share of true matches that `fast` leaves below its floor, so that the verifier has less to read. */
const FAST_LOSES = 0.2;

const [data = ".", ...only] = process.argv.slice(2);
const { near, far } = await surveyPairs(data);
const surveys = decided([...near.heldOut, ...far.heldOut]);
const debates = (await readLeftOutTopics(data)).filter(({ split }) => split === "train");
// The held-out survey pairs answer questions that the models were trained on. These topics are new to them.
const unseen = drawSome(
  debates.flatMap(({ texts, references }) =>
    texts.flatMap(({ text, labels }) =>
      references.flatMap(({ id, text: keyPoint }): LabelledPair[] =>
        labels.has(id) ? [{ text: modelText(text), keyPoint, label: labels.get(id) ? "match" : "different" }] : [],
      ),
    ),
  ),
  surveys.length,
  seededRandom(1),
);

// Presets share a verifier, and through the cache, its verdicts.
const verifierOf = memoize(async (source: string) => cachedVerifier(await loadVerifier(source), { cache: true }));

async function fit(name: CalibrationName): Promise<Calibration> {
  const encoder = await cachedEncoder(await loadEncoder(MODELS[name][0]), { cache: true });
  const verifier = MODELS[name][1] ? await verifierOf(MODELS[name][1]) : null;
  if (name === "multilingual") {
    // Unrelated texts are closer in other languages than in English, so English pairs alone would set the bar too low.
    const foreign = decided(await readSurveyPairs(data)).filter(({ topic }) => FOREIGN_TOPICS.includes(topic));
    const english = drawSome(surveys, foreign.length, seededRandom(1));
    const opposed = drawSome(await otherSidePairs(debates, encoder), foreign.length / 5, seededRandom(1));
    return fitCalibration(await gatherEvidence([...foreign, ...english, ...opposed], { encoder, verifier }));
  }
  // Surveys hold too few opposites to show how much that verdict should weigh.
  const pairs = [...surveys, ...unseen, ...(verifier ? await otherSidePairs(debates, encoder) : [])];
  return fitCalibration(await gatherEvidence(pairs, { encoder, verifier }), name === "fast" ? FAST_LOSES : undefined);
}

const lines: string[] = [];
for (const name of Object.keys(MODELS) as CalibrationName[]) {
  const calibration = only.length === 0 || only.includes(name) ? await fit(name) : shippedCalibration(name);
  lines.push(`  "${name}": ${JSON.stringify(calibration)}`);
}
writeFileSync(shippedPath("calibrations.json"), `{\n${lines.join(",\n")}\n}\n`);
