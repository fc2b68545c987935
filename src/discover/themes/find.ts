// Finds a survey's themes: clusters of its clauses, each with a name and a few examples. From there on a theme is
// counted as a code of a codebook is.

import type { Survey } from "../../assign/survey.js";
import type { ThemeCode } from "../../assign/themes/codebook.js";
import { distinctSample } from "../../assign/themes/fit.js";
import type { Response, Stance } from "../../core/result.js";
import { type Cluster, chooseExamples, mergeClusters, narrowClusters } from "./cluster.js";
import { readMaterial } from "./material.js";
import { type Named, nameClusters } from "./name.js";
import { withoutTwins } from "./twins.js";

/** The most responses that themes are found in. */
const SAMPLE = 1500;
/** A cluster has no subject if its name scores this much less than the median name. */
const NAMELESS = 1;

/** People draw up about 9 codes for 55 responses, and 12 for 200. */
const mostThemes = (responses: number): number => Math.max(1, Math.round(2.5 * Math.log(responses) - 1));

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
  const material = await readMaterial(survey, responses);
  const bounds = { least: count ?? 1, most: count ?? mostThemes(responses.length) };
  const nameMerged = async (narrow: readonly Cluster[]): Promise<Named[]> =>
    nameClusters(await mergeClusters(narrow, bounds), material, survey);
  const narrow = await narrowClusters(material, bounds.least);
  const named = await nameMerged(narrow);
  let kept = withSubject(named, responses.length < 100 ? 2 : 3);
  if (count !== null && kept.length < count) {
    // The number that was asked for is made up from the clauses that have a subject.
    const members = new Set(kept.flatMap(({ cluster }) => cluster));
    const rest = narrow.map((own) => own.filter((clause) => members.has(clause))).filter(({ length }) => length > 0);
    const again = await nameMerged(rest);
    kept = again.length < named.length ? named : again;
  }
  const codes = kept.map(
    ({ text, cluster }): ThemeCode => ({
      ...{ id: null, label: null, parent: null, stance, description: null, catchAll: false },
      wordings: [text],
      examples: chooseExamples(cluster),
    }),
  );
  return count === null ? withoutTwins(survey, responses, codes) : codes;
}

/** The clusters whose name fits, and that come from at least `fewest` responses. `named` is best first. */
function withSubject(named: readonly Named[], fewest: number): Named[] {
  const median = named[Math.floor(named.length / 2)]?.score ?? 0;
  return named.filter(
    ({ score, cluster }) =>
      score >= median - NAMELESS && new Set(cluster.map(({ response }) => response)).size >= fewest,
  );
}
