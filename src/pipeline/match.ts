import { countTopic } from "../assign/count-topic.js";
import { addShares } from "../assign/groups/shares.js";
import { isObject } from "../core/arguments.js";
import { UsageError } from "../core/errors.js";
import type { KeyPointInput, ResponseInput } from "../core/inputs.js";
import type { Result } from "../core/result.js";
import { themesByLlm } from "./llm/stages.js";
import { MATCH_OPTIONS } from "./option-kinds.js";
import type { MatchOptions } from "./options.js";
import { prepareInput } from "./prepare.js";
import { runTopics } from "./run.js";
import { fitCodebook, readAnswers } from "./stages.js";

/**
 * Counts the responses that make each of the given key points, and that have each theme of `options.codebook`. With a
 * codebook, `keyPoints` may be empty. What matches nothing is kept, with count 0.
 */
export async function match(
  responses: readonly (string | ResponseInput)[],
  keyPoints: readonly (string | KeyPointInput)[] | undefined,
  options: MatchOptions = {},
): Promise<Result> {
  if (isObject(keyPoints) && "codebook" in keyPoints) {
    throw new UsageError("The options come third, as in match(responses, [], { codebook }).");
  }
  const input = prepareInput(responses, options, MATCH_OPTIONS, { keyPoints });
  return runTopics("match", input, async (topic, run) => {
    const survey = await readAnswers(topic, run);
    const themes = await themesByLlm(survey, await fitCodebook(survey, topic), topic, run);
    const counted = await countTopic(survey, topic.keyPoints, themes, run.remote);
    return addShares(counted, input.by);
  });
}
