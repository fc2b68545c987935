export { type AnalyzeOptions, analyze } from "./analyze.js";
export { type RedisWorkersOptions, redisWorkers } from "./apps/workers/redis-workers.js";
export type { RunningWorker } from "./apps/workers/types.js";
export { startWorker, type WorkerOptions } from "./apps/workers/worker.js";
export { toCodebook } from "./assign/themes/codebook.js";
export { KpaError, UsageError } from "./core/errors.js";
export type * from "./core/inputs.js";
export type * from "./core/progress.js";
export type * from "./core/result.js";
export { VERSION } from "./core/version.js";
export { chooseFacilities, type Facilities } from "./discover/facility-location.js";
export * from "./input/index.js";
export type { AdapterNotes } from "./models/adapter.js";
export type { Calibration } from "./models/calibration.js";
export { type Encoder, loadEncoder } from "./models/encoder.js";
export type { LoadedModel, LoadOptions } from "./models/model.js";
export { loadModels, type ModelOptions, type Models } from "./models/models.js";
export type { PresetName } from "./models/presets.js";
export { scorePairs } from "./models/score-pairs.js";
export * from "./models/scorers.js";
export { clearCache, describeCache, downloadPreset, listModels } from "./models/store.js";
export { loadVerifier, type Pair, type Verdict, type Verifier } from "./models/verifier.js";
export type { Vector } from "./nn/vectors.js";
export { type Coding, openCoding } from "./pipeline/coding.js";
export { match } from "./pipeline/match.js";
export type * from "./pipeline/options.js";
export * from "./report/index.js";
export * from "./research/cluster/index.js";
export * from "./research/evaluate/index.js";
export {
  averagePrecision,
  type BinaryScores,
  bestThreshold,
  binaryScores,
  type Judged,
} from "./research/metrics/binary.js";
export { type MapScores, meanAveragePrecision, type Predictions } from "./research/metrics/map.js";
export { adjustedRandIndex } from "./research/metrics/rand.js";
export { type LoadedPaperModels, loadPaperModels, type PaperModelOptions } from "./research/papers/load.js";
export type { Argument, Quotation } from "./research/papers/quotations.js";
export { type SelectOptions, selectKeyPoints } from "./research/papers/select.js";
export { PAPER_METHODS, type PaperMethod } from "./research/papers/settings.js";
export type { PaperModels } from "./research/papers/task.js";
export { splitSentences } from "./text/sentences.js";
export { type PairTrainSettings, trainPairs } from "./train/own-pairs.js";
export { type TrainSettings, trainRecipe } from "./train/train.js";
