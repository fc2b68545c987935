export { loadBartScore } from "../../models/bart-score.js";
export { type CrossEncoder, loadCrossEncoder } from "../../models/cross-encoder.js";
export { type LabelledText, type LabelledTopic, type Reference, readArgKp } from "../datasets/argkp.js";
export { readDebate } from "../datasets/debate.js";
export {
  formatPredictions,
  formatTaskArguments,
  formatTaskKeyPoints,
  readPredictions,
} from "../datasets/shared-task.js";
export { krippendorffAlpha } from "../metrics/agreement.js";
export { bleu, meanBleu } from "../metrics/bleu.js";
export {
  type Convention,
  labelCoverage,
  referenceCount,
  repeatRate,
  singleCreditCoverage,
} from "../metrics/coverage.js";
export { type CoverageSet, type CoverageSetOptions, coverageSets } from "../metrics/coverage-sets.js";
export { type DuplicateOptions, type DuplicatePair, duplicatePairs, thresholdSweep } from "../metrics/duplicates.js";
export { type Group as SideGroup, sideGroups } from "../metrics/groups.js";
export { hierarchicalCoverage, type NestedReference } from "../metrics/hierarchy.js";
export { informativeness } from "../metrics/informativeness.js";
export {
  type Assignment,
  bleuCoverage,
  predictedCoverage,
  predictedRedundancy,
} from "../metrics/predicted-coverage.js";
export { meanRouge, type RougeScores, rouge } from "../metrics/rouge.js";
export { cachedScorer, cosineScorer, type PairScorer } from "../metrics/similarity.js";
export { rescaleBartScore, type SoftOptions, softScores } from "../metrics/soft.js";
export { codebookF1, countError, themeF1 } from "../metrics/themes.js";
export { evaluateThemes } from "./coded.js";
export { type EvaluateOptions, evaluate } from "./evaluate.js";
export { type CodeAgreement, type Evaluation, formatEvaluation } from "./evaluation.js";
export { evaluateRatings, type RatedPair, readRatings } from "./ratings.js";
export { readClusters, readReferences, readSubmission } from "./read.js";
export { type LoadedScorer, loadScorer, type NamedScorer, type ScorerOptions } from "./scorers.js";
export { ratingSheets, type SheetOptions } from "./sheets.js";
export { listSubmission, resultSubmission, type Submission } from "./submission.js";
export { trackOneFiles, trackTwoFiles } from "./task-files.js";
export { evaluateAssignments, evaluateCoverageSets, evaluateDuplicates } from "./validate-metrics.js";
