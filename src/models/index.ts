// key-point-analysis/models: the models one by one, their downloads and their cache.

export type { Vector } from "../nn/vectors.js";
export type { AdapterNotes } from "./adapter.js";
export { loadBartScore } from "./bart-score.js";
export type { Calibration } from "./calibration.js";
export { type CrossEncoder, loadCrossEncoder } from "./cross-encoder.js";
export { type Encoder, loadEncoder } from "./encoder.js";
export type { LoadedModel, LoadOptions } from "./model.js";
export { loadModels, type ModelOptions, type Models } from "./models.js";
export type { PresetName } from "./presets.js";
export { scorePairs } from "./score-pairs.js";
export * from "./scorers.js";
export { clearCache, describeCache, downloadPreset, listModels } from "./store.js";
export { loadVerifier, type Pair, type Verdict, type Verifier } from "./verifier.js";
