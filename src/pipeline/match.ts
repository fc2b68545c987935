import { countKeyPoints } from "../assign/count-key-points.js";
import { addShares } from "../assign/groups/shares.js";
import { readSurvey } from "../assign/survey.js";
import type { KeyPointInput, ResponseInput } from "../core/inputs.js";
import type { Result } from "../core/result.js";
import type { MatchOptions } from "./options.js";
import { prepareInput } from "./prepare.js";
import { runTopics } from "./run.js";
import { addStances } from "./stances.js";

/** Counts the responses that make each of the given key points. A key point that matches nothing is kept, with count 0. */
export async function match(
  responses: readonly (string | ResponseInput)[],
  keyPoints: readonly (string | KeyPointInput)[],
  options: MatchOptions = {},
): Promise<Result> {
  const input = prepareInput(responses, { ...options, keyPoints, k: undefined }, { needsList: true });
  return runTopics("match", input, async (topic, run) => {
    const survey = readSurvey(await addStances(topic, run), run);
    const counted = await countKeyPoints(survey, topic.keyPoints, run.remote);
    return addShares(counted, input.by);
  });
}
