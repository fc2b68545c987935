// In a large survey, the slow models read a sample, and students learn from their answers to settle the clear cases.

import { chunks } from "../../core/collections.js";
import type { Response } from "../../core/result.js";
import { findPairs } from "../count.js";
import type { CountJob, Students } from "../count-job.js";
import { type Compared, embedParts, type Reader } from "../reader.js";
import type { Survey } from "../survey.js";
import { distinctSample, readTexts } from "../themes/fit.js";
import { type KeyPointStudent, teachKeyPoints, withStudent } from "./key-points.js";
import { type ThemeStudent, teachThemes } from "./themes.js";

/** Up to this many different texts, teaching would save little, and every match is verified. */
export const LARGE_SURVEY = 5000;
/** How many examples a student gets: this share of the survey's texts, within these bounds. */
const EXAMPLES = {
  ofEachKeyPoint: { share: 0.001, least: 100, most: 300 },
  ofThemes: { share: 0.01, least: 1500, most: 6000 },
};
const AT_A_TIME = 2000;

type List = Omit<CountJob, "texts">;

/** Undefined if every match is to be verified. It depends on the survey's sample, and so not on the order of the rows. */
export async function teachStudents(
  survey: Survey,
  responses: readonly Response[],
  list: List,
): Promise<Students | undefined> {
  if (survey.verifyAll || responses.length <= LARGE_SURVEY) return undefined;
  const texts = new Set(responses.map(({ text }) => text)).size;
  if (texts <= LARGE_SURVEY) return undefined;
  const sizeOf = ({ share, least, most }: typeof EXAMPLES.ofThemes): number =>
    Math.max(least, Math.min(most, Math.round(share * texts)));
  const [keyPoints, themes] = await Promise.all([
    forKeyPoints(survey, list, sizeOf(EXAMPLES.ofEachKeyPoint)),
    forThemes(survey, list, sizeOf(EXAMPLES.ofThemes)),
  ]);
  return keyPoints || themes ? { keyPoints, themes } : undefined;
}

/** A reader for checking `pairs`, which are in a random order. In a large survey, a student learns from the first of them. */
export async function readerFor(survey: Survey, pairs: () => Compared[]): Promise<Reader> {
  const { reader, sample, threshold } = survey;
  if (!reader.scoring.verifier || sample.length <= LARGE_SURVEY) return reader;
  return withStudent(reader, await teachKeyPoints(pairs(), EXAMPLES.ofEachKeyPoint.least, survey), threshold);
}

async function forKeyPoints(survey: Survey, list: List, examples: number): Promise<KeyPointStudent | null> {
  const { reader, monitor, sample } = survey;
  if (!reader.scoring.verifier || list.keyPoints.length === 0) return null;
  const compared: Compared[][] = [];
  for (const texts of chunks(distinctSample(survey, sample.length), AT_A_TIME)) {
    const parts = await embedParts(texts, reader, monitor);
    const { pairs, keyPoints } = await findPairs(parts, list.keyPoints, reader, monitor);
    compared.push(pairs.sort((a, b) => a.text - b.text).map(({ part, keyPoint }) => [part, keyPoints[keyPoint]!]));
  }
  return teachKeyPoints(compared.flat(), examples, survey);
}

async function forThemes(survey: Survey, { themes }: List, examples: number): Promise<ThemeStudent | null> {
  const { reader, monitor, models } = survey;
  if (!themes || themes.list.themes.length === 0 || !(models.coder || models.themeEncoder)) return null;
  const texts = distinctSample(survey, examples);
  const [parts, readings] = await Promise.all([
    embedParts(texts, reader, monitor),
    readTexts(survey, texts, themes.list),
  ]);
  return teachThemes(
    readings.map((reading, row) => ({ parts: parts[row]!, reading })),
    themes,
  );
}
