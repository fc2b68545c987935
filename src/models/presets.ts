import { BASES } from "./pins.js";

export type PresetName = "standard" | "accurate" | "fast" | "multilingual";

/** Which of the shipped adapters "encoder-themes" and "coder" read themes. Without the coder there is no sentiment. */
export interface ThemeModels {
  encoder: boolean;
  coder: boolean;
  calibration: "standard" | "fast" | "multilingual" | "plain-encoder" | "plain-cosine";
}

export interface Preset {
  description: string;
  /** A hub id. */
  encoder: string;
  /** The shipped adapter for the encoder; null where it runs as published. */
  adapter: string | null;
  /** A hub id; null where matches come from cosine alone. The coder has the same base. */
  verifier: string | null;
  /** The shipped adapter for the verifier. Default: "verifier". */
  verifierAdapter?: string;
  themes: ThemeModels;
  englishOnly: boolean;
}

export const PRESETS: Record<PresetName, Preset> = {
  standard: {
    description: "English, every match verified (the default)",
    encoder: BASES.minilm,
    adapter: "encoder-standard",
    verifier: BASES.nli,
    themes: { encoder: true, coder: true, calibration: "standard" },
    englishOnly: true,
  },
  accurate: {
    description: "English, a larger and slower encoder",
    encoder: BASES.mpnet,
    adapter: "encoder-accurate",
    verifier: BASES.nli,
    themes: { encoder: true, coder: true, calibration: "standard" },
    englishOnly: true,
  },
  fast: {
    description: "English, no verifier, rougher counts",
    encoder: BASES.minilm,
    adapter: "encoder-fast",
    verifier: null,
    themes: { encoder: true, coder: false, calibration: "fast" },
    englishOnly: true,
  },
  multilingual: {
    description: "Many languages, every match verified, slower",
    encoder: BASES.multilingual,
    adapter: "encoder-multilingual",
    verifier: BASES.multilingualNli,
    verifierAdapter: "verifier-multilingual",
    themes: { encoder: false, coder: false, calibration: "multilingual" },
    englishOnly: false,
  },
};

export function isPreset(name: string): name is PresetName {
  return Object.hasOwn(PRESETS, name);
}
