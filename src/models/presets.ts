import { BASES } from "./pins.js";

export type PresetName = "standard" | "accurate" | "fast" | "multilingual";

export interface Preset {
  description: string;
  /** A hub id. */
  encoder: string;
  /** The shipped adapter for the encoder; null where it runs as published. */
  adapter: string | null;
  /** A hub id, which runs with the adapter "verifier"; null where matches come from cosine alone. */
  verifier: string | null;
  /** The shipped adapter that reads themes and sentiment; null where themes come from cosine alone. */
  coder: string | null;
  englishOnly: boolean;
}

export const PRESETS: Record<PresetName, Preset> = {
  standard: {
    description: "English, every match verified (the default)",
    encoder: BASES.minilm,
    adapter: "encoder-standard",
    verifier: BASES.nli,
    coder: "coder",
    englishOnly: true,
  },
  accurate: {
    description: "English, a larger and slower encoder",
    encoder: BASES.mpnet,
    adapter: "encoder-accurate",
    verifier: BASES.nli,
    coder: "coder",
    englishOnly: true,
  },
  fast: {
    description: "English, no verifier, rougher counts",
    encoder: BASES.minilm,
    adapter: "encoder-fast",
    verifier: null,
    coder: null,
    englishOnly: true,
  },
  multilingual: {
    description: "Many languages, no verifier, rougher counts",
    encoder: BASES.multilingual,
    adapter: "encoder-multilingual",
    verifier: null,
    coder: null,
    englishOnly: false,
  },
};

export function isPreset(name: string): name is PresetName {
  return Object.hasOwn(PRESETS, name);
}
