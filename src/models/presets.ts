import type { Calibration } from "./calibration.js";

export type PresetName = "standard" | "accurate" | "fast" | "multilingual";

export interface Preset {
  description: string;
  /** A hub id. */
  encoder: string;
  /** A hub id; null where matches come from cosine alone. */
  verifier: string | null;
  englishOnly: boolean;
  /** As `bench/matching.ts` fits it. */
  calibration: Calibration;
}

const MINILM = "sentence-transformers/all-MiniLM-L6-v2";
const NLI = "cross-encoder/nli-deberta-v3-xsmall";

export const PRESETS: Record<PresetName, Preset> = {
  standard: {
    description: "English, every match verified (the default)",
    encoder: MINILM,
    verifier: NLI,
    englishOnly: true,
    calibration: {
      weights: [-4.391, 8.98, 0.338, 0.184],
      thresholds: { loose: 0.17, normal: 0.39, strict: 0.69 },
      floor: 0.38,
    },
  },
  accurate: {
    description: "English, a larger and slower encoder",
    encoder: "sentence-transformers/all-mpnet-base-v2",
    verifier: NLI,
    englishOnly: true,
    calibration: {
      weights: [-3.542, 7.947, 0.343, 0.173],
      thresholds: { loose: 0.21, normal: 0.4, strict: 0.64 },
      floor: 0.304,
    },
  },
  fast: {
    description: "English, no verifier, rougher counts",
    encoder: MINILM,
    verifier: null,
    englishOnly: true,
    calibration: { weights: [-6.373, 10.332], thresholds: { loose: 0.16, normal: 0.36, strict: 0.63 }, floor: 0.38 },
  },
  multilingual: {
    description: "Many languages, no verifier, rougher counts",
    encoder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    verifier: null,
    englishOnly: false,
    calibration: { weights: [-5.553, 9.389], thresholds: { loose: 0.12, normal: 0.41, strict: 0.64 }, floor: 0.295 },
  },
};

export function isPreset(name: string): name is PresetName {
  return Object.hasOwn(PRESETS, name);
}
