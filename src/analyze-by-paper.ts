// `analyze` with a paper's method: it chooses the key points, and the shared matcher counts them.

import { draftByPaper } from "./methods/papers/drafts.js";
import { isThesisMethod, type LoadedPaperModels, loadPaperModels } from "./methods/papers/load.js";
import { settingsFor } from "./methods/papers/parameters.js";
import { refuseTooLarge } from "./methods/papers/select.js";
import type { PaperMethod } from "./methods/papers/settings.js";
import type { AnalyzeOptions, ResponseInput } from "./options.js";
import type { Result } from "./result.js";
import { type Command, run } from "./run.js";

export async function analyzeByPaper(
  method: PaperMethod,
  responses: readonly (string | ResponseInput)[],
  options: AnalyzeOptions,
): Promise<Result> {
  const lendsEncoder = options.model !== undefined || !isThesisMethod(method);
  let own = undefined as LoadedPaperModels | undefined;
  const prepare: Command["prepare"] = (topics, warn) => {
    for (const topic of topics) refuseTooLarge(method, topic.responses, options);
    return async ({ topic, models: { encoder, verifier } }) => {
      own ??= await loadPaperModels(method, options, lendsEncoder ? { encoder, verifier } : { verifier });
      return draftByPaper(method, topic.responses, own, { ...options, topic: topic.topic }, warn);
    };
  };
  try {
    const result = await run({ name: "analyze", prepare }, responses, options);
    const models = [...result.run.models, ...(own?.records ?? [])];
    return { ...result, run: { ...result.run, method, parameters: settingsFor(method, options), models } };
  } finally {
    await own?.close();
  }
}
