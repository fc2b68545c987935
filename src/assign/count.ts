// Counts one job of texts against a list of key points and themes.

import type { Monitor } from "../core/progress.js";
import { matchScore } from "../models/calibration.js";
import type { Models } from "../models/models.js";
import { findCuts } from "../text/cuts.js";
import type { TextSpan } from "../text/spans.js";
import { modelText } from "../text/tidy.js";
import { visibleText } from "../text/visible.js";
import { sameSide } from "./codes.js";
import type { Counter, CountJob, CountResult, Hit, SidedText } from "./count-job.js";
import { partsInContext } from "./in-context.js";
import { type Retrieved, retrieve, verify } from "./match.js";
import {
  createReader,
  type Embedded,
  type EmbeddedPart,
  embedAll,
  embedParts,
  type Part,
  type Reader,
  wording,
} from "./reader.js";
import { withStudent } from "./student/key-points.js";
import { guessThemes } from "./student/themes.js";
import { themeHits } from "./themes/hits.js";
import { readThemes } from "./themes/read.js";

/** Two jobs at a time keep the models busy while the next is split into sentences. */
const LOCAL = { jobSize: 1500, capacity: 2 };
/** Stands in for the verdict on a pair that is too far apart to be checked. */
const UNRELATED = { match: 0.01, different: 0.98, opposite: 0.01 };

/** Counts on this machine. */
export function createCounter(models: Models): Counter {
  let last: { key: string; reader: Reader } | undefined;
  return counterFor((job) => {
    const key = JSON.stringify([job.name, job.question]);
    if (last?.key !== key) last = { key, reader: createReader(models, job.name, job.question) };
    return last.reader;
  });
}

export function counterFor(readerOf: (job: CountJob) => Reader): Counter {
  return { ...LOCAL, count: (job, monitor = {}) => countJob(job, readerOf(job), monitor) };
}

async function countJob(job: CountJob, reader: Reader, monitor: Monitor): Promise<CountResult> {
  const { keyPoints, students, threshold } = job;
  const [hits, themes] = await Promise.all([
    keyPointHits(job, withStudent(reader, students?.keyPoints, threshold), monitor),
    findThemeHits(job, reader, monitor),
  ]);
  for (const [text, own] of themes.entries())
    for (const [theme, ...rest] of own) hits[text]!.push([keyPoints.length + theme, ...rest]);
  return hits;
}

async function findThemeHits(
  { texts, themes, students }: CountJob,
  reader: Reader,
  monitor: Monitor,
): Promise<CountResult> {
  if (!themes) return [];
  const student = students?.themes;
  const settled = student
    ? (await embedParts(texts, reader, monitor)).map((parts) => guessThemes(parts, student, themes))
    : texts.map(() => null);
  const doubtful = texts.filter((_, text) => !settled[text]);
  const readings = (await readThemes(doubtful, themes.list, reader, monitor)).values();
  return settled.map((hits) => hits ?? themeHits(readings.next().value!, themes.model));
}

/** The key points as the models read them, and the pairs to check. `parts` holds those of each text. */
export async function findPairs(
  parts: readonly (readonly EmbeddedPart[])[],
  listed: readonly SidedText[],
  reader: Reader,
  monitor: Monitor,
): Promise<Retrieved<EmbeddedPart> & { keyPoints: Embedded[] }> {
  const wordings = listed.map(({ text, stance }) => ({ text: modelText(text), stance }));
  const keyPoints = await embedAll(wordings, reader, monitor);
  const inContext = await partsInContext(parts, keyPoints, reader, monitor);
  return { ...(await retrieve(inContext, keyPoints, reader.scoring.calibration.floor)), keyPoints };
}

async function keyPointHits(job: CountJob, reader: Reader, monitor: Monitor): Promise<CountResult> {
  const { texts, threshold } = job;
  const { verifier, calibration } = reader.scoring;
  if (job.keyPoints.length === 0) return texts.map(() => []);
  const parts = await embedParts(texts, reader, monitor);
  const { pairs, nearest, keyPoints } = await findPairs(parts, job.keyPoints, reader, monitor);

  const wordings = keyPoints.map(wording);
  const quotes = texts.flatMap((response, text) =>
    quotedIn(response, parts[text]!, keyPoints, wordings).map((quote) => ({ ...quote, text })),
  );
  const judged = await reader.judge(
    quotes.map(({ keyPoint, passage }) => [{ ...keyPoints[keyPoint]!, passage }, keyPoints[keyPoint]!]),
    monitor,
  );
  const found = texts.map(() => new Map<number, Hit>());
  for (const [index, { text, keyPoint, start, end }] of quotes.entries()) {
    if (judged[index]!.score === 1 && !found[text]!.has(keyPoint))
      found[text]!.set(keyPoint, [keyPoint, 1, start, end]);
  }
  const open = pairs.filter(({ text, keyPoint }) => !found[text]!.has(keyPoint));
  for (const { text, part, keyPoint, score } of await verify(open, keyPoints, { reader, threshold, monitor })) {
    found[text]!.set(keyPoint, [keyPoint, score, part.start, part.end]);
  }

  return found.map((own, text): Hit[] => {
    const hits = [...own.values()].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
    if (hits.length > 0) return hits.filter(([, score], rank) => rank === 0 || score >= threshold);
    const far = nearest.get(text);
    if (!far) return [];
    const score = matchScore(calibration.weights, far.cosine, verifier && UNRELATED);
    return [[far.keyPoint, score, far.part.start, far.part.end]];
  });
}

/** Where a text has a key point word for word, as one of its parts or as a cut from one. */
function quotedIn(
  response: SidedText,
  parts: readonly Part[],
  keyPoints: readonly Embedded[],
  wordings: readonly string[],
): (TextSpan & { keyPoint: number; passage?: string })[] {
  const whole = wording({ text: visibleText(response.text) });
  if (!wordings.some((own) => whole.includes(own))) return [];
  const cuts = parts.flatMap((part) => findCuts(response.text, part).map((cut) => ({ ...part, ...cut })));
  return [...parts, ...cuts].flatMap(({ start, end, text, passage }) => {
    const own = wording({ text: visibleText(response.text.slice(start, end)) });
    const quote = { start, end, passage: passage === text ? undefined : passage };
    return keyPoints.flatMap((listed, keyPoint) =>
      wordings[keyPoint] === own && sameSide(response, listed) ? [{ ...quote, keyPoint }] : [],
    );
  });
}
