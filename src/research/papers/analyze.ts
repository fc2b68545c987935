// `analyze` with a paper's method: it chooses the key points, and the pipeline counts them.

import { UsageError } from "../../core/errors.js";
import type { ResponseInput } from "../../core/inputs.js";
import type { Result } from "../../core/result.js";
import { analyze, type Method } from "../../pipeline/analyze.js";
import type { DiscoveryOptions } from "../../pipeline/options.js";
import { draftByPaper } from "./drafts.js";
import { isThesisMethod, type LoadedPaperModels, loadPaperModels } from "./load.js";
import { METHOD_OPTIONS, type MethodOptions, settingsFor } from "./parameters.js";
import { refuseTooLarge } from "./select.js";
import type { PaperMethod } from "./settings.js";

export async function analyzeByPaper(
  name: PaperMethod,
  responses: readonly (string | ResponseInput)[],
  options: DiscoveryOptions & MethodOptions,
): Promise<Result> {
  if (options.keyPoints)
    throw new UsageError("Only the default method can add to given key points. Leave out --method.");
  const sharesEncoder = options.model !== undefined || !isThesisMethod(name);
  let own = undefined as LoadedPaperModels | undefined;
  const method: Method = {
    check: (topic) => refuseTooLarge(name, topic.responses, options),
    async findKeyPoints({ topic, responses, models: { encoder, verifier } }, { warn }) {
      own ??= await loadPaperModels(name, options, sharesEncoder ? { encoder, verifier } : { verifier });
      return draftByPaper(name, responses, own, { ...options, topic }, warn);
    },
  };
  try {
    const shared = Object.entries(options).filter(([option]) => !Object.hasOwn(METHOD_OPTIONS, option));
    // The papers have no themes.
    const themes = options.themes ?? (options.codebook ? undefined : 0);
    const result = await analyze(responses, { ...Object.fromEntries(shared), themes }, method);
    const models = [...result.run.models, ...(own?.records ?? [])];
    return { ...result, run: { ...result.run, method: name, parameters: settingsFor(name, options), models } };
  } finally {
    await own?.close();
  }
}
