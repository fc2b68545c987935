// Suggests themes that a codebook lacks.

import { findAllHits } from "../../assign/find-hits.js";
import type { Survey } from "../../assign/survey.js";
import { labelOf } from "../../assign/themes/codebook.js";
import { distinctSample, fitThemes } from "../../assign/themes/fit.js";
import { compare } from "../../core/collections.js";
import type { TopicResult } from "../../core/result.js";
import { comparable } from "../../text/visible.js";
import { findAmong } from "./find.js";

const SAMPLE = 500;
const MOST = 8;
const LEAST_RESPONSES = 3;

/** Looks among the responses that have no theme, or only a catch-all. No count of the codebook's changes. */
export async function suggestThemes(survey: Survey, counted: TopicResult): Promise<TopicResult> {
  const own = counted.themes!.filter(({ catchAll }) => !catchAll);
  const coded = new Set(own.flatMap(({ matches }) => matches.map(({ responseId }) => responseId)));
  const isLeft = ({ id }: { id: string }): boolean => !coded.has(id);
  const rest = { ...survey, responses: survey.responses.filter(isLeft), sample: survey.sample.filter(isLeft) };
  if (rest.responses.length < LEAST_RESPONSES) return { ...counted, suggestedThemes: [] };
  const taken = new Set(own.map(({ label }) => comparable(label)));
  const found = await findAmong(rest, distinctSample(rest, SAMPLE), null, null);
  const codes = found.filter((code) => !taken.has(comparable(labelOf(code))));
  const { themes: hits } = await findAllHits(rest, rest.responses, [], await fitThemes(rest, codes));
  const suggestedThemes = codes
    .map((code, place) => {
      const members = rest.responses.filter((_, index) =>
        hits[index]!.some(([theme, score]) => theme === place && score > 0),
      );
      return {
        label: labelOf(code),
        description: null,
        count: members.length,
        responseIds: members.map(({ id }) => id),
      };
    })
    .filter(({ count }) => count >= LEAST_RESPONSES)
    .sort((a, b) => b.count - a.count || compare(a.label, b.label))
    .slice(0, MOST);
  return { ...counted, suggestedThemes };
}
