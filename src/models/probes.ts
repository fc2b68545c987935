// Logistic regressions on an encoder's vectors, which cost nothing once a text is embedded. scripts/fit-probes.ts fits
// them for the shipped encoders.

import { readFileSync } from "node:fs";
import { sigmoid, type Vector } from "../nn/vectors.js";
import { shippedPath } from "./adapter.js";

/** Each has a weight for each dimension, and then the intercept. */
export interface Probes {
  /** Whether a sentence gives no opinion: "See attached", "Yours faithfully", "I couldn't say". */
  nonAnswer?: readonly number[];
  /** Whether a phrase would do as a theme's label: "bus fares", and not "really need". */
  label?: readonly number[];
  /** Whether a sentence would do as a key point: "Fix the roads", and not "It never works". */
  wording?: readonly number[];
}

/** `adapter` is the source of an encoder's adapter, such as "kpa:encoder-standard". */
export function shippedProbes(adapter: string): Probes | undefined {
  return (JSON.parse(readFileSync(shippedPath("probes.json"), "utf8")) as Record<string, Probes>)[adapter];
}

export const probe = (weights: readonly number[], vector: Vector): number =>
  sigmoid(vector.reduce((total, value, index) => total + value * weights[index]!, weights.at(-1)!));
