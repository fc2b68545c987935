import { analyzeByPaper } from "./analyze-by-paper.js";
import { checkMethodOptions } from "./methods/papers/parameters.js";
import { retrieveAndVerify } from "./methods/retrieve-verify.js";
import type { AnalyzeOptions, ResponseInput } from "./options.js";
import type { Result } from "./result.js";
import { type Command, run } from "./run.js";
import { learnCasing } from "./text/casing.js";

/** Finds the key points of each topic, each quoted from a response, and counts the responses that make them. */
export async function analyze(
  responses: readonly (string | ResponseInput)[],
  options: AnalyzeOptions = {},
): Promise<Result> {
  const { method = "default" } = options;
  checkMethodOptions(method, options);
  if (method !== "default") return analyzeByPaper(method, responses, options);
  const prepare: Command["prepare"] = () => (context) =>
    retrieveAndVerify({
      ...context,
      responseCount: context.topic.responses.length,
      k: options.k ?? null,
      casing: learnCasing(context.topic.responses.map(({ text }) => text)),
    });
  return run({ name: "analyze", prepare }, responses, options);
}
