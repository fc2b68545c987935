// Counts one job of texts against a list of key points and themes.

import type { Monitor } from "../core/progress.js";
import { matchScore } from "../models/calibration.js";
import type { Models } from "../models/models.js";
import { findCuts } from "../text/cuts.js";
import { modelText, visibleText } from "../text/tidy.js";
import { sameSide } from "./codes.js";
import type { Counter, CountJob, CountResult, Hit, SidedText } from "./count-job.js";
import { retrieve, verify } from "./match.js";
import { createReader, type Embedded, embedAll, embedParts, type Part, type Reader, wording } from "./reader.js";
import { themeHits } from "./themes/hits.js";
import { readThemes } from "./themes/read.js";

/** Two jobs at a time keep the models busy while the next is split into sentences. */
const LOCAL = { jobSize: 1500, capacity: 2 };
/** Stands in for the verdict on a pair that is too far apart to be checked. */
const UNRELATED = { match: 0.01, different: 0.98, opposite: 0.01 };

/** Counts on this machine. */
export function createCounter(models: Models): Counter {
  let last: { name: string; reader: Reader } | undefined;
  return counterFor((job) => {
    const name = JSON.stringify(job.name);
    if (last?.name !== name) last = { name, reader: createReader(models, job.name) };
    return last.reader;
  });
}

export function counterFor(readerOf: (job: CountJob) => Reader): Counter {
  return { ...LOCAL, count: (job, monitor = {}) => countJob(job, readerOf(job), monitor) };
}

async function countJob(job: CountJob, reader: Reader, monitor: Monitor): Promise<CountResult> {
  const { texts, keyPoints, themes } = job;
  const [hits, readings] = await Promise.all([
    keyPointHits(job, reader, monitor),
    themes && readThemes(texts, themes.list, reader, monitor),
  ]);
  for (const [text, reading] of readings?.entries() ?? []) {
    for (const [theme, ...rest] of themeHits(reading, themes!.model))
      hits[text]!.push([keyPoints.length + theme, ...rest]);
  }
  return hits;
}

async function keyPointHits(
  job: CountJob,
  reader: Reader,
  monitor: Monitor,
): Promise<CountResult> {
  const { texts, threshold } = job;
  const { verifier, calibration } = reader.scoring;
  if (job.keyPoints.length === 0) return texts.map(() => []);
  const listed = job.keyPoints.map(({ text, stance }) => ({ text: modelText(text), stance }));
  const [keyPoints, parts] = await Promise.all([embedAll(listed, reader, monitor), embedParts(texts, reader, monitor)]);
  const { pairs, nearest } = await retrieve(parts, keyPoints, calibration.floor);

  const wordings = keyPoints.map(wording);
  const found = texts.map((text, index) => quotedIn(text, parts[index]!, keyPoints, wordings));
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

/** The key points that a text makes word for word, in one of its parts or in a cut from one. */
function quotedIn(
  response: SidedText,
  parts: readonly Part[],
  keyPoints: readonly Embedded[],
  wordings: readonly string[],
): Map<number, Hit> {
  const hits = new Map<number, Hit>();
  const whole = wording({ text: visibleText(response.text) });
  if (!wordings.some((own) => whole.includes(own))) return hits;
  for (const { start, end } of [...parts, ...parts.flatMap((part) => findCuts(response.text, part))]) {
    const own = wording({ text: visibleText(response.text.slice(start, end)) });
    for (const [index, keyPoint] of keyPoints.entries()) {
      if (wordings[index] === own && sameSide(response, keyPoint) && !hits.has(index))
        hits.set(index, [index, 1, start, end]);
    }
  }
  return hits;
}
