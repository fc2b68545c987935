import { analyzeByPaper } from "./analyze-by-paper.js";
import { UsageError } from "./errors.js";
import { prepareKeyPoints } from "./key-points.js";
import { checkMethodOptions } from "./methods/papers/parameters.js";
import { retrieveAndVerify } from "./methods/retrieve-verify.js";
import type { AnalyzeOptions, ResponseInput } from "./options.js";
import type { Result } from "./result.js";
import { type Command, run } from "./run.js";

/** Finds the key points of each topic, each quoted from a response, and counts the responses that make them. */
export async function analyze(
  responses: readonly (string | ResponseInput)[],
  options: AnalyzeOptions = {},
): Promise<Result> {
  const { method = "default", keyPoints, k = null } = options;
  checkMethodOptions(method, options);
  if (method !== "default") {
    if (keyPoints) throw new UsageError("Only the default method can add to given key points. Leave out --method.");
    return analyzeByPaper(method, responses, options);
  }
  const prepare: Command["prepare"] = (topics, warn) => {
    const names = topics.map(({ topic }) => topic);
    const lists = keyPoints ? prepareKeyPoints(keyPoints, names, warn) : [];
    return async ({ index, scorer, ...context }) => {
      const given = (lists[index] ?? []).map((keyPoint) => ({ ...keyPoint, source: null }));
      const loadQuality = async () => (context.models.judgesWording ? scorer("key-point-quality") : null);
      return retrieveAndVerify({ ...context, given, k, loadQuality }, options);
    };
  };
  return run({ name: "analyze", prepare }, responses, options);
}
