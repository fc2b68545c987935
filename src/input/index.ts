export { type CodebookFile, parseCodebook, readCodebook } from "./codebook.js";
export { type CodedRowsFile, type CodedRowsOptions, parseCodedRows, readCodedRows } from "./coded-rows.js";
export type { FileOptions, InputFormat } from "./file-options.js";
export {
  type InspectedColumn,
  type InspectedQuestion,
  type Inspection,
  type InspectOptions,
  inspectResponses,
} from "./inspect.js";
export { type KeyPointsFile, parseKeyPoints, readKeyPoints } from "./key-points.js";
export {
  parseResponses,
  type ReadOptions,
  type ResponsesFile,
  type ResponsesWithTable,
  readResponses,
  readResponsesWithTable,
} from "./responses.js";
export { parseResult, readResult } from "./result-file.js";
