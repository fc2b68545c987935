// What `analyze` and `match` share: loading the models, running the stages on each topic, and describing the run.

import type { Counter } from "../assign/count-job.js";
import type { Matching } from "../assign/survey.js";
import { compare } from "../core/collections.js";
import type { ModelRecord, Result, Run, TopicResult } from "../core/result.js";
import { VERSION } from "../core/version.js";
import type { Llm } from "../models/llm/llm.js";
import type { LoadedModel } from "../models/model.js";
import { loadModels, type Models, type ScorerName } from "../models/models.js";
import type { Scorer } from "../models/scorers.js";
import { languageWarning } from "./languages.js";
import { openLlmFor } from "./llm/open.js";
import type { Workers } from "./options.js";
import type { Input, TopicInput } from "./prepare.js";
import type { PreparedTopic } from "./topics.js";

const WASM_HINT =
  "The native runtime is not available, so this runs several times slower on WebAssembly. It comes with the optional package onnxruntime-node.";

/** What the stages of a run can use. */
export interface RunContext extends Matching, Pick<Input, "options" | "warn"> {
  /** Counts on other machines. */
  remote?: Counter;
  /** The user's language model, if they named one. */
  llm: Llm | null;
  /** Loads a scorer, and names it in the result. */
  scorer(name: ScorerName): Promise<Scorer>;
}

export async function runTopics(
  command: Run["command"],
  input: Input,
  stages: (topic: TopicInput, run: RunContext) => Promise<TopicResult>,
): Promise<Result> {
  const { options, topics, by, warnings, warn } = input;
  const { k = null, strictness = "normal", model = "standard", keepNonAnswers = false, verifyAll } = options;
  const llm = await openLlmFor(command, input);
  const models = typeof model === "string" ? await loadModels(model, options) : model;
  // Ends whatever was started ahead of need, however the run ends.
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, ...(options.signal ? [options.signal] : [])]);
  const monitor = { signal, onProgress: options.onProgress };
  let remote: Awaited<ReturnType<Workers["connect"]>> | undefined;
  try {
    remote = await options.workers?.connect(models, { ...monitor, onWarning: options.onWarning });
    // The hint is about this installation, not the counts, so it stays out of the result.
    if (models.runtime.backend === "wasm") options.onWarning?.(WASM_HINT);
    warnAboutResponses(topics, models, warn);
    const threshold = models.calibration.thresholds[strictness];
    const records = new Set<ModelRecord>();
    const named = async <Model extends LoadedModel>(loading: Promise<Model>): Promise<Model> => {
      records.add((await loading).record);
      return loading;
    };
    const scorer: RunContext["scorer"] = (name) => named(models.scorer(name));
    const recorded: Models = {
      ...models,
      ...(models.coder && { coder: () => named(models.coder!()) }),
      ...(models.themeEncoder && { themeEncoder: () => named(models.themeEncoder!()) }),
    };

    const results: TopicResult[] = [];
    const matching = { models: recorded, threshold, strictness, verifyAll, monitor };
    for (const topic of topics) results.push(await stages(topic, { ...matching, options, warn, remote, llm, scorer }));
    options.signal?.throwIfAborted();
    return {
      format: "kpa-result",
      version: 1,
      run: {
        version: VERSION,
        command,
        method: "default",
        options: {
          k,
          strictness,
          model: models.name,
          keepNonAnswers,
          ...(verifyAll && { verifyAll }),
          ...(by.length > 0 && { by }),
          ...(options.sample !== undefined && { sample: options.sample }),
          ...(options.themes !== undefined && { themes: options.themes }),
          ...(options.stance && { stance: options.stance }),
        },
        // Models that load side by side may finish in any order.
        models: [...models.records, ...[...records].sort((a, b) => compare(a.role, b.role))],
        runtime: models.runtime,
        verified: models.verifier !== null,
        threshold,
        ...(llm && { llm: llm.usage }),
      },
      topics: results,
      warnings,
    };
  } finally {
    ended.abort();
    llm?.close();
    await Promise.all([remote?.close(), models !== model && models.close()]);
  }
}

function warnAboutResponses(topics: readonly PreparedTopic[], models: Models, warn: (message: string) => void): void {
  if (topics.every(({ responses }) => responses.length === 0))
    warn("There are no responses to count. Check that the right column was read.");
  const language = languageWarning(topics, models);
  if (language) warn(language);
}
