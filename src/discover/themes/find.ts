// Finds a survey's themes: candidate labels, the few dozen nearest the responses, and the best set of those.

import type { Survey } from "../../assign/survey.js";
import type { ThemeCode } from "../../assign/themes/codebook.js";
import { distinctSample } from "../../assign/themes/fit.js";
import type { Response, Stance } from "../../core/result.js";
import { proposeLabels } from "./propose.js";
import { selectThemes } from "./select.js";

/** The most responses that labels are proposed from. */
const SAMPLE = 1500;

/** `count` is null for an automatic number. A debate's sides each get their own, in proportion to their sizes. */
export async function findThemes(survey: Survey, count: number | null): Promise<ThemeCode[]> {
  const sample = distinctSample(survey, SAMPLE);
  const sided = sample.filter(({ stance }) => stance !== null);
  if (sided.length === 0) return findAmong(survey, sample, null, count);
  const pros = sided.filter(({ stance }) => stance === "pro").length;
  const forPro = count && Math.round((count * pros) / sided.length);
  const themes: ThemeCode[] = [];
  for (const [side, own] of [
    ["pro", forPro],
    ["con", count && count - forPro!],
  ] as const) {
    const members = sample.filter(({ stance }) => stance === side);
    themes.push(...(await findAmong(survey, members, side, own)));
  }
  return themes;
}

export async function findAmong(
  survey: Survey,
  responses: readonly Response[],
  stance: Stance | null,
  count: number | null,
): Promise<ThemeCode[]> {
  if (responses.length === 0 || count === 0) return [];
  return selectThemes(await proposeLabels(survey, responses), count).map(([label, ...more]) => ({
    ...{ id: null, parent: null, stance, description: null, examples: [], catchAll: false },
    label: more.length > 0 ? label! : null,
    wordings: [label!, ...more],
  }));
}
