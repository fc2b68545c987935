// Drops a theme that would only count another's responses again.

import type { Survey } from "../../assign/survey.js";
import type { ThemeCode } from "../../assign/themes/codebook.js";
import { fitThemes } from "../../assign/themes/fit.js";
import { sampleMembers } from "../../assign/themes/hits.js";
import { topIndices } from "../../core/collections.js";
import type { Response } from "../../core/result.js";

/** How many responses are counted to find out. */
const SAMPLE = 250;
/** A theme is a twin if a larger one fits this share of its responses. */
const SHARED = 0.56;
/** With fewer responses than this in a part of the survey, a share says nothing. */
const FEWEST = 4;

/** `responses` are in a random order. */
export async function withoutTwins(
  survey: Survey,
  responses: readonly Response[],
  codes: readonly ThemeCode[],
): Promise<ThemeCode[]> {
  const fitted = await fitThemes({ ...survey, sample: responses.slice(0, SAMPLE) }, codes);
  const members = sampleMembers(fitted);
  // Twins compete for a response, so the coder's own answer is asked too.
  const evidenceOf = new Map(fitted.sample.map(({ response, reading }) => [response.id, reading.evidence]));
  const fits = (theme: number, id: string): boolean =>
    members[theme]!.has(id) || (evidenceOf.get(id)![theme]?.logit ?? 0) > 0;
  const fewest = responses.length > SAMPLE ? FEWEST : 0;
  const kept: number[] = [];
  for (const theme of topIndices(
    members.map(({ size }) => size),
    members.length,
  )) {
    const own = [...members[theme]!];
    const holds = (other: number): boolean => own.filter((id) => fits(other, id)).length >= SHARED * own.length;
    if (own.length < fewest || !kept.some(holds)) kept.push(theme);
  }
  return codes.filter((_, theme) => kept.includes(theme));
}
