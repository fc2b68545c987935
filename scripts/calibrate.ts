// Writes adapters/calibrations.json, from the survey pairs that no adapter was trained on.
// Usage: tsx scripts/calibrate.ts DATA_FOLDER

import { writeFileSync } from "node:fs";
import { decided } from "../src/datasets/pairs.js";
import { loadEncoder, loadVerifier } from "../src/index.js";
import { shipped, shippedPath } from "../src/models/adapter.js";
import type { CalibrationName } from "../src/models/calibration.js";
import { BASES } from "../src/models/pins.js";
import { gatherEvidence } from "../src/models/score-pairs.js";
import { memoize } from "../src/nn/layers.js";
import { fitCalibration } from "../src/train/calibrate.js";
import { surveyPairs } from "../src/train/recipes/matching.js";

const MODELS: Record<CalibrationName, [encoder: string, verifier: string | null]> = {
  standard: ["standard", shipped("verifier")],
  accurate: ["accurate", shipped("verifier")],
  fast: ["fast", null],
  multilingual: ["multilingual", null],
  "plain-encoder": [BASES.minilm, shipped("verifier")],
  "plain-both": [BASES.minilm, BASES.nli],
  "plain-cosine": [BASES.minilm, null],
};

const pairs = decided((await surveyPairs(process.argv[2]!)).heldOut);
const verdictsOf = memoize(async (source: string) => (await loadVerifier(source)).verify(pairs));
const lines: string[] = [];
for (const [name, [encoder, source]] of Object.entries(MODELS)) {
  const verifier = source ? { verify: () => verdictsOf(source) } : null;
  const evidence = await gatherEvidence(pairs, { encoder: await loadEncoder(encoder), verifier });
  lines.push(`  "${name}": ${JSON.stringify(fitCalibration(evidence))}`);
}
writeFileSync(shippedPath("calibrations.json"), `{\n${lines.join(",\n")}\n}\n`);
