// The local models' view of a list of themes, which a language model's work is checked against.

import type { FittedThemes } from "../../assign/themes/fit.js";
import { themeHits } from "../../assign/themes/hits.js";
import { groupBy } from "../../core/collections.js";
import type { Response } from "../../core/result.js";

/** For each theme, its responses among those that it was fitted on, surest first. */
export function membersOf({ codes, sample, model }: FittedThemes): Response[][] {
  const matches = sample.flatMap(({ response, reading }) =>
    themeHits(reading, model).flatMap(([theme, score]) => (score > 0 ? [{ theme, score, response }] : [])),
  );
  const byTheme = groupBy(
    matches.sort((a, b) => b.score - a.score),
    ({ theme }) => theme,
  );
  return codes.map((_, theme) => (byTheme.get(theme) ?? []).map(({ response }) => response));
}
