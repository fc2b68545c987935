// What `analyze` and `match` share: checking options, loading models, and counting each topic's responses.

import { UsageError } from "./errors.js";
import { addShares } from "./groups/shares.js";
import { sample } from "./methods/sample.js";
import type { Draft } from "./methods/tally.js";
import { loadModels, type Models, type ScorerName } from "./models/models.js";
import type { Scorer } from "./models/scorers.js";
import type { AnalyzeOptions, ResponseInput, Workers } from "./options.js";
import type { Result, Run, TopicResult } from "./result.js";
import { addStances, requireMotions } from "./stances.js";
import { looksEnglish } from "./text/language.js";
import { readTopic, type TopicContext } from "./topic-context.js";
import { type PreparedTopic, prepareTopics } from "./topics.js";
import { quote } from "./validate.js";
import { VERSION } from "./version.js";

const STRICTNESS = ["loose", "normal", "strict"];
const LANGUAGE_SAMPLE = 2000;
const WASM_HINT =
  "The native runtime is not installed, so this runs several times slower on WebAssembly. To get it, install again with ONNXRUNTIME_NODE_INSTALL=skip set.";

/** What a command has to hand when it settles a topic's key points. */
export interface CommandContext extends TopicContext {
  index: number;
  /** Loads a scorer, and names it in the result. */
  scorer(name: ScorerName): Promise<Scorer>;
}

export interface Command {
  name: Run["command"];
  /** Runs before any model is loaded, so that bad input fails at once. Returns how each topic gets its key points. */
  prepare(
    topics: readonly PreparedTopic[],
    warn: (message: string) => void,
  ): (context: CommandContext) => Promise<Draft[]>;
}

export async function run(
  command: Command,
  responses: readonly (string | ResponseInput)[],
  options: AnalyzeOptions,
): Promise<Result> {
  checkOptions(options);
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    options.onWarning?.(message);
  };
  const topics = prepareTopics(responses, options, warn);
  const by = checkFields(options.by ?? [], topics);
  if (options.stance) requireMotions(topics);
  const keyPointsFor = command.prepare(topics, warn);
  const { k = null, strictness = "normal", model = "standard", keepNonAnswers = false } = options;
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
    const records = new Set(models.records);
    const scorer: CommandContext["scorer"] = async (name) => {
      const loaded = await models.scorer(name);
      records.add(loaded.record);
      return loaded;
    };

    const results: TopicResult[] = [];
    for (const [index, prepared] of topics.entries()) {
      const topic = options.stance ? await addStances(prepared, await scorer("stance"), options) : prepared;
      const context = readTopic(topic, models, threshold, monitor, remote);
      results.push(addShares(await context.count(await keyPointsFor({ ...context, index, scorer })), by));
    }
    options.signal?.throwIfAborted();
    return {
      format: "kpa-result",
      version: 1,
      run: {
        version: VERSION,
        command: command.name,
        method: "default",
        options: {
          k,
          strictness,
          model: models.name,
          keepNonAnswers,
          ...(by.length > 0 && { by }),
          ...(options.sample !== undefined && { sample: options.sample }),
          ...(options.stance && { stance: options.stance }),
        },
        models: [...records],
        runtime: models.runtime,
        verified: models.verifier !== null,
        threshold,
      },
      topics: results,
      warnings,
    };
  } finally {
    ended.abort();
    await Promise.all([remote?.close(), models !== model && models.close()]);
  }
}

function checkOptions({ k, threads, strictness, model, stance }: AnalyzeOptions): void {
  if (stance !== undefined && stance !== "auto")
    throw new UsageError(`stance can only be "auto", not ${JSON.stringify(stance)}.`);
  for (const [name, value] of Object.entries({ k, threads })) {
    if (value !== undefined && !(Number.isInteger(value) && value >= 1)) {
      throw new UsageError(`${name} must be a whole number of 1 or more, not ${JSON.stringify(value)}.`);
    }
  }
  if (strictness !== undefined && !STRICTNESS.includes(strictness)) {
    throw new UsageError(`strictness must be one of ${STRICTNESS.join(", ")}, not ${JSON.stringify(strictness)}.`);
  }
  if (model !== undefined && typeof model !== "string" && !model?.encoder) {
    throw new UsageError("model must be a preset, a hub id, a folder, or what loadModels returned.");
  }
}

function checkFields(by: readonly string[], topics: readonly PreparedTopic[]): string[] {
  if (!Array.isArray(by)) throw new UsageError("by must be a list of names.");
  const responses = topics.flatMap((topic) => topic.responses);
  const unknown = by.find(
    (name) => responses.length > 0 && !responses.some(({ fields }) => Object.hasOwn(fields, name)),
  );
  if (unknown !== undefined)
    throw new UsageError(`No response has the field ${quote(String(unknown))}. Put it in their fields.`);
  return [...new Set(by)];
}

function warnAboutResponses(topics: readonly PreparedTopic[], models: Models, warn: (message: string) => void): void {
  const texts = topics.flatMap(({ responses }) => responses.map(({ text }) => text));
  if (texts.length === 0) warn("There are no responses to count. Check that the right column was read.");
  if (models.englishOnly && !looksEnglish(sample(texts, LANGUAGE_SAMPLE, (text) => [text, 1]))) {
    warn(
      `Many responses are not in English, and the ${models.name} models read only English. Use --model multilingual.`,
    );
  }
}
