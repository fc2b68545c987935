// What can be known of `kpa reproduce` without loading it: its tables, models and sizes.

export const TABLE_NAMES = [
  "encoders",
  "clusterings",
  "selection",
  "ablation",
  "summaries",
  "left-out",
  "coverage-sets",
  "predicted",
  "pairs",
  "duplicates",
  "paraphrases",
  "debate",
  "matching",
  "graph",
  "checks",
  "austin",
] as const;

export type TableName = (typeof TABLE_NAMES)[number];

export const ENCODERS = [
  "minilm",
  "mpnet",
  "bert",
  "bert-first-token",
  "standard",
  "thesis-encoder",
  "thesis-encoder-contrastive",
  "alshomary-matcher",
  "alshomary-matcher-margin",
] as const;
/** "selector" is the one that the methods call: the thesis's, unless the user gives another. */
export const CROSS_ENCODERS = [
  "selector",
  "verifier",
  "thesis-cross-encoder",
  "roberta",
  "thesis-duplicates",
  "thesis-duplicates-other-topic",
  "thesis-paraphrases",
  "bartscore",
] as const;
/** Used only if the user gives them. */
export const OPTIONAL_MODELS = ["bleurt"] as const;
export const MODEL_NAMES = [...ENCODERS, ...CROSS_ENCODERS, ...OPTIONAL_MODELS, "argument-quality", "aspects"] as const;

export type ModelName = (typeof MODEL_NAMES)[number];

/** The recipe of each model that is not shipped. */
export const RECIPE_OF: Partial<Record<ModelName, string>> = {
  "thesis-encoder-contrastive": "thesis-encoder-contrastive",
  "thesis-cross-encoder": "thesis-cross-encoder",
  roberta: "thesis-cross-encoder-roberta",
  "thesis-duplicates": "thesis-duplicates",
  "thesis-duplicates-other-topic": "thesis-duplicates-other-topic",
  "thesis-paraphrases": "thesis-paraphrases",
  "alshomary-matcher": "alshomary-matcher",
  "alshomary-matcher-margin": "alshomary-matcher-margin",
};

/** The sizes that decide how long a run takes. */
export const SIZES = {
  draws: [20, "resamples of a topic where no cross-encoder runs"],
  crossDraws: [3, "resamples of a left-out topic where a cross-encoder runs"],
  seeds: [3, "trainings of the thesis's encoder that the ablation compares"],
  phrases: [15, "phrases of its cluster that SF9 compares a candidate with"],
  candidates: [50, "Bar-Haim's most candidates on a side"],
  bartDraws: [10, "the most coverage sets of each level that BARTScore reads"],
  pairs: [500, "duplicate pairs of each kind from a topic that a cross-encoder reads"],
} as const;

export type Sizes = Record<keyof typeof SIZES, number>;
