import type { Draft } from "../assign/codes.js";
import { countTopic } from "../assign/count-topic.js";
import { addShares } from "../assign/groups/shares.js";
import type { Survey } from "../assign/survey.js";
import { sampleMembers } from "../assign/themes/hits.js";
import type { ResponseInput } from "../core/inputs.js";
import type { Result } from "../core/result.js";
import { findKeyPoints, type KeyPointRequest } from "../discover/key-points/find.js";
import { suggestThemes } from "../discover/themes/suggest.js";
import { rewordByLlm, themesByLlm } from "./llm/stages.js";
import { DISCOVERY_OPTIONS } from "./option-kinds.js";
import type { DiscoveryOptions } from "./options.js";
import { prepareInput } from "./prepare.js";
import { runTopics } from "./run.js";
import { discoverThemes, fitCodebook, readAnswers } from "./stages.js";
import type { PreparedTopic } from "./topics.js";

/** A way of choosing key points. */
export interface Method {
  /** Throws for a topic that the method can't take. It is called before any model loads. */
  check?(topic: PreparedTopic): void;
  findKeyPoints(survey: Survey, request: KeyPointRequest): Promise<Draft[]>;
}

export async function analyze(
  responses: readonly (string | ResponseInput)[],
  options: DiscoveryOptions = {},
  method: Method = { findKeyPoints },
): Promise<Result> {
  const input = prepareInput(responses, options, DISCOVERY_OPTIONS);
  for (const topic of input.topics) method.check?.(topic);
  return runTopics("analyze", input, async (topic, run) => {
    const survey = await readAnswers(topic, run);
    const local = (await fitCodebook(survey, topic)) ?? (await discoverThemes(survey, run));
    const themes = await themesByLlm(survey, local, topic, run);
    const request = { given: topic.keyPoints, k: options.k ?? null, themes: themes ? sampleMembers(themes) : [] };
    const keyPoints = await method.findKeyPoints(survey, { ...run, ...request });
    const counted = await countTopic(survey, keyPoints, themes, run.remote);
    const worded = await rewordByLlm(survey, counted, run);
    return addShares(topic.codebook ? await suggestThemes(survey, worded) : worded, input.by);
  });
}
