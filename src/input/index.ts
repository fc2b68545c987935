export type { FileOptions } from "./document.js";
export { type KeyPointsFile, parseKeyPoints, readKeyPoints } from "./key-points.js";
export { parseResponses, type ReadOptions, type ResponsesFile, readResponses } from "./responses.js";
