// Finds a survey's themes: clusters of its clauses, each with a name and a few examples. From there on a theme is
// counted as a code of a codebook is.

import type { Survey } from "../../assign/survey.js";
import type { ThemeCode } from "../../assign/themes/codebook.js";
import { distinctSample } from "../../assign/themes/fit.js";
import type { Response, Stance } from "../../core/result.js";
import { type Cluster, chooseExamples, mergeClusters, narrowClusters } from "./cluster.js";
import { readMaterial } from "./material.js";
import { nameClusters } from "./name.js";

/** The most responses that themes are found in. */
const SAMPLE = 1500;
/** A cluster has no subject if its name scores this much less than the median name. */
const NAMELESS = 1.1;
/** How often the clusters are made again without those that have no subject. */
const RETRIES = 2;

/** People draw up about 9 codes for 55 responses, and 12 for 200. */
const mostThemes = (responses: number): number => Math.max(1, Math.round(2.5 * Math.log(responses) - 1));

const writersOf = (cluster: Cluster): number => new Set(cluster.map(({ response }) => response)).size;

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
  const fewest = responses.length < 100 ? 2 : 3;
  let narrow = await narrowClusters(material, bounds.least);
  for (let retry = 0; ; retry++) {
    const named = await nameClusters(await mergeClusters(narrow, bounds), material, survey);
    const median = named[Math.floor(named.length / 2)]?.score ?? 0;
    const sound = named.filter(({ score, cluster }) => score >= median - NAMELESS && writersOf(cluster) >= fewest);
    const kept = new Set(sound.flatMap(({ cluster }) => cluster));
    narrow = narrow.map((own) => own.filter((clause) => kept.has(clause))).filter(({ length }) => length > 0);
    if (sound.length < named.length && retry < RETRIES && narrow.length >= bounds.least) continue;
    return (count === null ? sound : named).map(({ text, cluster }) => ({
      ...{ id: null, label: null, parent: null, stance, description: null, catchAll: false },
      wordings: [text],
      examples: chooseExamples(cluster),
    }));
  }
}
