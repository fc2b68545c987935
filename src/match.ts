import { prepareKeyPoints } from "./key-points.js";
import type { KeyPointInput, MatchOptions, ResponseInput } from "./options.js";
import type { Result } from "./result.js";
import { type Command, run } from "./run.js";

/** Counts the responses that make each of the given key points. A key point that matches nothing is kept, with count 0. */
export async function match(
  responses: readonly (string | ResponseInput)[],
  keyPoints: readonly (string | KeyPointInput)[],
  options: MatchOptions = {},
): Promise<Result> {
  const prepare: Command["prepare"] = (topics, warn) => {
    const lists = prepareKeyPoints(
      keyPoints,
      topics.map(({ topic }) => topic),
      warn,
    );
    return async ({ index }) => lists[index]!.map((keyPoint) => ({ ...keyPoint, source: null }));
  };
  return run({ name: "match", prepare }, responses, { ...options, k: undefined });
}
