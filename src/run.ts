// What `analyze` and `match` share: checking options, loading models, and counting each topic's responses.

import { UsageError } from "./errors.js";
import { createMatcher, type Matcher } from "./methods/matcher.js";
import { type Embedded, embedAll, readStatements, type Statement } from "./methods/statements.js";
import { type Draft, tally } from "./methods/tally.js";
import { loadModels, type Models } from "./models/models.js";
import type { AnalyzeOptions, ResponseInput } from "./options.js";
import type { Result, Run, TopicResult } from "./result.js";
import { looksEnglish } from "./text/language.js";
import { modelText } from "./text/tidy.js";
import { type PreparedTopic, prepareTopics } from "./topics.js";
import { VERSION } from "./version.js";

const STRICTNESS = ["loose", "normal", "strict"];
const WASM_HINT =
  "The native runtime is not installed, so this runs several times slower on WebAssembly. To get it, install again with ONNXRUNTIME_NODE_INSTALL=skip set.";

/** What a command has to hand when it settles a topic's key points. */
export interface TopicContext {
  topic: PreparedTopic;
  index: number;
  statements: readonly Statement[];
  models: Models;
  matcher: Matcher;
  embed(drafts: readonly Draft[]): Promise<Embedded[]>;
}

export interface Command {
  name: Run["command"];
  /** Runs before any model is loaded, so that bad input fails at once. Returns how each topic gets its key points. */
  prepare(
    topics: readonly PreparedTopic[],
    warn: (message: string) => void,
  ): (context: TopicContext) => Promise<Draft[]>;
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
  const keyPointsFor = command.prepare(topics, warn);
  const { k = null, strictness = "normal", model = "standard", keepNonAnswers = false } = options;
  const models = typeof model === "string" ? await loadModels(model, options) : model;
  try {
    // The hint is about this installation, not the counts, so it stays out of the result.
    if (models.runtime.backend === "wasm") options.onWarning?.(WASM_HINT);
    warnAboutResponses(topics, models, warn);
    const threshold = models.calibration.thresholds[strictness];
    const embed: TopicContext["embed"] = (drafts) =>
      embedAll(
        drafts.map(({ text, stance }) => ({ text: modelText(text), stance })),
        models.encoder,
        { signal: options.signal },
      );

    const results: TopicResult[] = [];
    for (const [index, topic] of topics.entries()) {
      const statements = await readStatements(topic.responses, models.encoder, options);
      const matcher = createMatcher(models, threshold, options);
      const drafts = await keyPointsFor({ topic, index, statements, models, matcher, embed });
      const counts = tally(topic.responses, drafts, await matcher.link(statements, await embed(drafts)), threshold);
      const { responses, skipped } = topic;
      results.push({ topic: topic.topic, denominator: responses.length, responses, skipped, ...counts });
    }
    options.signal?.throwIfAborted();
    return {
      format: "kpa-result",
      version: 1,
      run: {
        version: VERSION,
        command: command.name,
        method: "default",
        options: { k, strictness, model: models.name, keepNonAnswers },
        models: models.records,
        runtime: models.runtime,
        verified: models.verifier !== null,
        threshold,
      },
      topics: results,
      warnings,
    };
  } finally {
    if (models !== model) await models.close();
  }
}

function checkOptions({ k, threads, strictness, model }: AnalyzeOptions): void {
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

function warnAboutResponses(topics: readonly PreparedTopic[], models: Models, warn: (message: string) => void): void {
  const texts = topics.flatMap(({ responses }) => responses.map(({ text }) => text));
  if (texts.length === 0) warn("There are no responses to count. Check that the right column was read.");
  if (models.englishOnly && !looksEnglish(texts)) {
    warn(
      `Many responses are not in English, and the ${models.name} models read only English. Use --model multilingual.`,
    );
  }
}
