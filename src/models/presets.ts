export type PresetName = "standard" | "accurate" | "fast" | "multilingual";

export interface Preset {
  description: string;
  /** A hub id. */
  encoder: string;
  /** A hub id; null where matches come from cosine alone. */
  verifier: string | null;
}

const MINILM = "sentence-transformers/all-MiniLM-L6-v2";
const NLI = "cross-encoder/nli-deberta-v3-xsmall";

export const PRESETS: Record<PresetName, Preset> = {
  standard: { description: "English, every match verified (the default)", encoder: MINILM, verifier: NLI },
  accurate: {
    description: "English, a larger and slower encoder",
    encoder: "sentence-transformers/all-mpnet-base-v2",
    verifier: NLI,
  },
  fast: { description: "English, no verifier, rougher counts", encoder: MINILM, verifier: null },
  multilingual: {
    description: "Many languages, no verifier, rougher counts",
    encoder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    verifier: null,
  },
};

export function isPreset(name: string): name is PresetName {
  return Object.hasOwn(PRESETS, name);
}
