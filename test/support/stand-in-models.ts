// Models that answer from tables, for tests that must control a cosine or a verdict.

import type { Models } from "../../src/models/models.js";
import type { Verdict } from "../../src/models/verifier.js";
import { normalize } from "../../src/nn/vectors.js";

export const FLOOR = 0.45;

/** `vectors` holds each text's direction. Any other text is unrelated to all of those. */
export function standInModels(
  vectors: Record<string, readonly number[]>,
  verdictOf: (text: string, keyPoint: string) => keyof Verdict,
): Models {
  const width = Object.values(vectors)[0].length;
  const vectorOf = (text: string) =>
    normalize(Float32Array.from(text in vectors ? [...vectors[text], 0] : [...Array(width).fill(0), 1]));
  return {
    name: "stand-in",
    encoder: { embed: async (texts) => texts.map(vectorOf) },
    verifier: {
      verify: async (pairs) =>
        pairs.map(({ text, keyPoint }) => ({
          ...{ match: 0.001, different: 0.001, opposite: 0.001 },
          [verdictOf(text, keyPoint)]: 0.998,
        })),
    },
    calibration: { weights: [-4, 6, 0.65, 0.1], thresholds: { loose: 0.2, normal: 0.4, strict: 0.7 }, floor: FLOOR },
    englishOnly: false,
    judgesWording: false,
    scorer: () => Promise.reject(new Error("The stand-in models have no scorer.")),
    records: [],
    runtime: { backend: "native", precision: "fp32" },
    close: async () => {},
  };
}
