import type { Response, TopicResult } from "../core/result.js";
import type { Code, Draft } from "./codes.js";
import { counterFor } from "./count.js";
import { countAll } from "./count-all.js";
import type { Counter, CountResult, Hit } from "./count-job.js";
import type { Survey } from "./survey.js";
import { tally } from "./tally.js";

/** `remote` counts in place of this machine. */
export async function countKeyPoints(survey: Survey, drafts: readonly Draft[], remote?: Counter): Promise<TopicResult> {
  const { topic, responses, skipped, campaigns, threshold, authorOf } = survey;
  const hits = await findHits(survey, responses, drafts, remote);
  return {
    ...{ topic, denominator: responses.length, responses, skipped },
    ...tally(responses, drafts, hits, threshold, campaigns.length > 0 ? authorOf : undefined),
    ...(campaigns.length > 0 && { campaigns }),
  };
}

/** For each response, its best hit on any wording of each code. */
export async function findHits(
  { name, threshold, reader, monitor }: Survey,
  responses: readonly Response[],
  codes: readonly Code[],
  counter = counterFor(() => reader),
): Promise<CountResult> {
  const keyPoints = codes.flatMap(({ wordings, stance }) => wordings.map((text) => ({ text, stance })));
  const hits = await countAll(responses, { keyPoints, name, threshold }, counter, monitor);
  if (keyPoints.length === codes.length) return hits;
  const owners = codes.flatMap(({ wordings }, place) => wordings.map(() => place));
  // Hits come best first.
  return hits.map((own) =>
    own
      .map(([wording, ...rest]): Hit => [owners[wording]!, ...rest])
      .filter(([place], rank, all) => all.findIndex(([other]) => other === place) === rank),
  );
}
