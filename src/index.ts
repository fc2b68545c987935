// The package's root. It also offers all that its four subpaths do, since programs import those names from here.

export { type AnalyzeOptions, analyze } from "./analyze.js";
export {
  formatCsv,
  formatHtml,
  formatJson,
  formatJsonLines,
  formatMarkdown,
  formatTable,
  formatWorkbook,
  inspectResponses,
  parseCodebook,
  parseCodedRows,
  parseKeyPoints,
  parseResponses,
  parseResult,
  publishReport,
  readCodebook,
  readCodedRows,
  readKeyPoints,
  readResponses,
  readResponsesWithTable,
  readResult,
  renderResult,
  workbookPieces,
} from "./apps/library.js";
export * from "./apps/workers/index.js";
export { toCodebook } from "./assign/themes/codebook.js";
export { KpaError, UsageError } from "./core/errors.js";
export type * from "./core/inputs.js";
export type * from "./core/progress.js";
export type * from "./core/result.js";
export { VERSION } from "./core/version.js";
export * from "./input/index.js";
export * from "./models/index.js";
export type { LlmOptions } from "./models/llm/options.js";
export { type Coding, openCoding } from "./pipeline/coding.js";
export { match } from "./pipeline/match.js";
export type * from "./pipeline/options.js";
export * from "./report/index.js";
export * from "./research/index.js";
export { splitSentences } from "./text/sentences.js";
export * from "./train/index.js";
