import { type Calibration, matchFeatures, matchScore } from "../models/calibration.js";
import type { Evidence } from "../models/score-pairs.js";
import type { Pair, Verdict } from "../models/verifier.js";
import { fitLogistic } from "../nn/logistic.js";
import { bestThreshold } from "../research/metrics/binary.js";

/** Of the true matches that would be found, the share that may be lost below the floor. */
const LOST_BELOW_FLOOR = 0.02;

export interface LabelledPair extends Pair {
  label: keyof Verdict;
}

/** Fit this on pairs that the models were not trained on. The thresholds maximise F2, F1 and F0.5. */
export function fitCalibration(pairs: readonly (LabelledPair & Evidence)[], lost = LOST_BELOW_FLOOR): Calibration {
  const round = (value: number): number => Math.round(value * 1000) / 1000;
  const examples = pairs.map(({ cosine, verdict, label }) => ({
    features: matchFeatures(cosine, verdict),
    positive: label === "match",
  }));
  const weights = fitLogistic(examples).map(round);
  const judged = pairs.map(({ cosine, verdict, label }) => ({
    score: matchScore(weights, cosine, verdict),
    positive: label === "match",
  }));
  const thresholds = {
    loose: bestThreshold(judged, 2),
    normal: bestThreshold(judged),
    strict: bestThreshold(judged, 0.5),
  };
  const found = pairs.filter((_, i) => judged[i]!.positive && judged[i]!.score >= thresholds.loose);
  const cosines = found.map(({ cosine }) => cosine).sort((a, b) => a - b);
  return { weights, thresholds, floor: round(cosines[Math.floor(lost * cosines.length)] ?? 0) };
}
