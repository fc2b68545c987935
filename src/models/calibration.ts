// A match score joins what the two models know: the encoder whether two texts are about the same thing, and the
// verifier whether they say the same about it. It is a logistic regression, fitted on labelled pairs.

import { readFileSync } from "node:fs";
import type { Strictness } from "../core/result.js";
import { sigmoid } from "../nn/vectors.js";
import { shippedPath } from "./adapter.js";
import type { PresetName, ThemeModels } from "./presets.js";
import type { Verdict } from "./verifier.js";

export interface Calibration {
  /** One for each of `matchFeatures`. */
  weights: readonly number[];
  /** The lowest score that counts as a match. */
  thresholds: Readonly<Record<Strictness, number>>;
  /** Pairs below this cosine so seldom match that they aren't worth verifying. */
  floor: number;
}

/** The plain ones are for MiniLM as published: with the tuned verifier, with the published one, and alone. */
export type CalibrationName = PresetName | "plain-encoder" | "plain-both" | "plain-cosine";

/** As scripts/calibrate.ts fitted it. */
export function shippedCalibration(name: CalibrationName): Calibration {
  return (JSON.parse(readFileSync(shippedPath("calibrations.json"), "utf8")) as Record<string, Calibration>)[name]!;
}

/** How a theme's score is made from the models' evidence. assign/themes/scores.ts has the features. */
export interface ThemeCalibration {
  /** The coder is asked only about themes within this cosine of the nearest. Default: no limit. */
  askWithin?: number;
  evidence: readonly number[];
  survey: readonly number[];
  /** Of the ridge regression that is fitted to each survey, for each response. */
  penalty: number;
  /** A response gets every theme that scores `any`, and its best one if that scores `best`. */
  thresholds: { any: number; best: number };
}

/** As scripts/calibrate-themes.ts fitted it. */
export function shippedThemeCalibration(name: ThemeModels["calibration"]): ThemeCalibration {
  const all = JSON.parse(readFileSync(shippedPath("theme-calibrations.json"), "utf8")) as Record<
    string,
    ThemeCalibration
  >;
  return all[name]!;
}

export const themeCalibrationOf = ({ themeCalibration }: { themeCalibration?: ThemeCalibration }): ThemeCalibration =>
  themeCalibration ?? shippedThemeCalibration("plain-cosine");

export function matchFeatures(cosine: number, verdict: Verdict | null): number[] {
  if (!verdict) return [1, cosine];
  const log = (probability: number): number => Math.log(Math.max(probability, 1e-6));
  return [1, cosine, log(verdict.match) - log(verdict.different), log(verdict.match) - log(verdict.opposite)];
}

/** The probability of a match, to four decimals. */
export function matchScore(weights: readonly number[], cosine: number, verdict: Verdict | null): number {
  const logit = matchFeatures(cosine, verdict).reduce((total, feature, i) => total + feature * weights[i]!, 0);
  // A negation has a cosine near 1, which would outweigh any verdict. Without the square, a text that is more likely
  // than not to say the opposite could still reach the normal threshold.
  return Math.round(Math.min(sigmoid(logit), (1 - (verdict?.opposite ?? 0)) ** 2) * 1e4) / 1e4;
}
