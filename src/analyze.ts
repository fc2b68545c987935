// The library's `analyze`: it looks a method up by its name, and hands it to the pipeline.

import { checkArgument, isObject } from "./core/arguments.js";
import type { ResponseInput } from "./core/inputs.js";
import type { Result } from "./core/result.js";
import { analyze as runPipeline } from "./pipeline/analyze.js";
import type { DiscoveryOptions } from "./pipeline/options.js";
import { analyzeByPaper } from "./research/papers/analyze.js";
import { checkMethodOptions, type MethodOptions } from "./research/papers/parameters.js";
import type { PaperMethod } from "./research/papers/settings.js";

export interface AnalyzeOptions extends DiscoveryOptions, MethodOptions {
  /** How key points are chosen. A paper's method takes its parameters as options. Default: "default". */
  method?: "default" | PaperMethod;
}

/** Finds the key points of each topic, each quoted from a response, and counts the responses that make them. */
export async function analyze(
  responses: readonly (string | ResponseInput)[],
  options: AnalyzeOptions = {},
): Promise<Result> {
  checkArgument("The options", options, ["an object", isObject]);
  const { method = "default", ...rest } = options;
  checkMethodOptions(method, options);
  return method === "default" ? runPipeline(responses, rest) : analyzeByPaper(method, responses, rest);
}
