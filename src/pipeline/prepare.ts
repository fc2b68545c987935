// The first stage: checks the options, and sorts rows and supplied lists into topics. It loads no model, so bad input
// fails at once.

import { describeSpellings } from "../assign/groups/groups.js";
import type { Example } from "../assign/themes/teach.js";
import { checkOptions, type Kind } from "../core/arguments.js";
import { UsageError } from "../core/errors.js";
import type { ResponseInput } from "../core/inputs.js";
import { quote } from "../core/validate.js";
import { type PreparedTheme, prepareCodebook } from "./codebook.js";
import { prepareCodedRows } from "./coded-rows.js";
import { type PreparedKeyPoint, prepareKeyPoints } from "./key-points.js";
import { addLanguageField } from "./languages.js";
import type { DiscoveryOptions } from "./options.js";
import { requireMotions } from "./stances.js";
import { type PreparedTopic, prepareTopics } from "./topics.js";

export interface TopicInput extends PreparedTopic {
  /** Those that the caller supplied. */
  keyPoints: PreparedKeyPoint[];
  /** Null if no codebook was given. */
  codebook: PreparedTheme[] | null;
  /** The rows that a person has coded. */
  examples: Example[];
}

export interface Input {
  options: DiscoveryOptions;
  topics: TopicInput[];
  /** The fields to compare groups by. */
  by: string[];
  warnings: string[];
  /** Adds to `warnings`, and tells the caller. */
  warn(message: string): void;
}

/** `kinds` are the options that the caller may give, and `fixed` are set by the function that was called. */
export function prepareInput(
  responses: readonly (string | ResponseInput)[],
  given: DiscoveryOptions,
  kinds: Record<string, Kind>,
  fixed: DiscoveryOptions = {},
): Input {
  const checked = checkOptions(given, kinds);
  const options = { ...checked.options, ...fixed };
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    options.onWarning?.(message);
  };
  checked.warnings.forEach(warn);
  const topics = prepareTopics(responses, options, warn);
  const by = groupFields(options.by ?? [], topics);
  const counted = topics.flatMap((topic) => topic.responses);
  for (const note of describeSpellings(counted, by)) warn(note);
  if (options.stance) requireMotions(topics);
  const names = topics.map(({ topic }) => topic);
  if (options.learnFrom && !options.codebook)
    throw new UsageError("Coded rows need the codebook that their codes are from. Give it with --codebook.");
  const codebooks = options.codebook && prepareCodebook(options.codebook, names, warn);
  const books = names.map((topic, i) => ({ topic, themes: codebooks?.[i]?.themes ?? [] }));
  const examples = options.learnFrom ? prepareCodedRows(options.learnFrom, books, warn) : [];
  const listed = codebooks ? (options.keyPoints ?? []) : options.keyPoints;
  const keyPoints = listed || "keyPoints" in fixed ? prepareKeyPoints(listed!, names, warn, codebooks) : [];
  return {
    options,
    by,
    warnings,
    warn,
    topics: topics.map((topic, i) => ({
      ...topic,
      keyPoints: keyPoints[i] ?? [],
      codebook: codebooks?.[i]?.themes ?? null,
      examples: examples[i] ?? [],
    })),
  };
}

function groupFields(by: readonly string[], topics: readonly PreparedTopic[]): string[] {
  addLanguageField(topics, by);
  const responses = topics.flatMap((topic) => topic.responses);
  const unknown = by.find(
    (name) => responses.length > 0 && !responses.some(({ fields }) => Object.hasOwn(fields, name)),
  );
  if (unknown !== undefined)
    throw new UsageError(`No response has the field ${quote(String(unknown))}. Put it in their fields.`);
  return [...new Set(by)];
}
