// key-point-analysis/evaluate: metrics, data sets, clustering, and the papers' methods to compare with.

export { chooseFacilities, type Facilities } from "../discover/facility-location.js";
export * from "./cluster/index.js";
export * from "./evaluate/index.js";
export { averagePrecision, type BinaryScores, bestThreshold, binaryScores, type Judged } from "./metrics/binary.js";
export { type MapScores, meanAveragePrecision, type Predictions } from "./metrics/map.js";
export { adjustedRandIndex } from "./metrics/rand.js";
export { type LoadedPaperModels, loadPaperModels, type PaperModelOptions } from "./papers/load.js";
export type { Argument, Quotation } from "./papers/quotations.js";
export { type SelectOptions, selectKeyPoints } from "./papers/select.js";
export { PAPER_METHODS, type PaperMethod } from "./papers/settings.js";
export type { PaperModels } from "./papers/task.js";
