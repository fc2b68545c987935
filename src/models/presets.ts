import { BASES } from "./pins.js";

export type PresetName = "standard" | "accurate" | "fast" | "multilingual";

/** The shipped adapters that read themes. Without the coder there is no sentiment. */
export interface ThemeModels {
  /** Null where the encoder for key points serves. */
  encoder: string | null;
  coder: string | null;
  calibration: "standard" | "fast" | "multilingual" | "plain-encoder" | "plain-cosine";
}

export interface Preset {
  description: string;
  /** A hub id. */
  encoder: string;
  /** The shipped adapter for the encoder; null where it runs as published. */
  adapter: string | null;
  /** A hub id. The coder has the same base. */
  verifier: string | null;
  /** The shipped adapter for the verifier. Default: "verifier". */
  verifierAdapter?: string;
  /** Whether a model rates the wording of key points. Default: it does with the standard verifier, whose base it shares. */
  judgesWording?: boolean;
  themes: ThemeModels;
  /** The least scores of the probe and of the coder for a non-answer, where the usual ones don't suit. */
  nonAnswerScores?: { probe: number; coder: number };
  englishOnly: boolean;
}

export const PRESETS: Record<PresetName, Preset> = {
  standard: {
    description: "English, with sentiment (the default)",
    encoder: BASES.minilm,
    adapter: "encoder-standard",
    verifier: BASES.nli,
    themes: { encoder: "encoder-themes", coder: "coder", calibration: "standard" },
    englishOnly: true,
  },
  accurate: {
    description: "English, a larger and slower encoder",
    encoder: BASES.mpnet,
    adapter: "encoder-accurate",
    verifier: BASES.nli,
    themes: { encoder: "encoder-themes", coder: "coder", calibration: "standard" },
    englishOnly: true,
  },
  fast: {
    description: "English, no sentiment, misses more",
    encoder: BASES.minilm,
    adapter: "encoder-fast",
    verifier: BASES.nli,
    judgesWording: false,
    themes: { encoder: "encoder-themes", coder: null, calibration: "fast" },
    englishOnly: true,
  },
  multilingual: {
    description: "Many languages, slower",
    encoder: BASES.multilingual,
    adapter: "encoder-multilingual",
    verifier: BASES.multilingualNli,
    verifierAdapter: "verifier-multilingual",
    themes: { encoder: "encoder-themes-multilingual", coder: "coder-multilingual", calibration: "multilingual" },
    // This coder is seldom sure, so the probe has to be.
    nonAnswerScores: { probe: 0.85, coder: 0.5 },
    englishOnly: false,
  },
};

export function isPreset(name: string): name is PresetName {
  return Object.hasOwn(PRESETS, name);
}
