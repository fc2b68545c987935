// Counts one job of texts against a list of key points. A response counts once under a key point, so its parts are
// checked nearest first, and the others only if that one fails.

import { groupBy, topIndices } from "../collections.js";
import { matchScore } from "../models/calibration.js";
import type { Models } from "../models/models.js";
import { productTable } from "../nn/products.js";
import { dot } from "../nn/vectors.js";
import type { Monitor } from "../progress.js";
import { findCuts } from "../text/cuts.js";
import { modelText, visibleText } from "../text/tidy.js";
import type { Counter, CountJob, CountResult, Hit, SidedText } from "./count-job.js";
import { worthChecking } from "./matcher.js";
import { createReader, type Part, type Reader, wording } from "./reader.js";
import { type Embedded, embedAll, sameSide } from "./statements.js";

/** Two jobs at a time keep the models busy while the next is split into sentences. */
const LOCAL = { jobSize: 1500, capacity: 2 };
/** How far below the floor a text's nearest pair is still checked. */
const SECOND_CHANCE = 0.1;
/** Stands in for the verdict on a pair that is too far apart to be checked. */
const UNRELATED = { match: 0.01, different: 0.98, opposite: 0.01 };

interface Option {
  /** The place of its text in the job. */
  text: number;
  part: Part & Embedded;
  keyPoint: number;
  cosine: number;
}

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
  const { texts, threshold } = job;
  const { verifier, calibration } = reader.scoring;
  if (job.keyPoints.length === 0) return texts.map(() => []);
  const listed = job.keyPoints.map(({ text, stance }) => ({ text: modelText(text), stance }));
  const split = texts.flatMap(({ text, stance }, owner) =>
    reader.split(text).map((part) => ({ ...part, stance, owner })),
  );
  const [keyPoints, parts] = await Promise.all([embedAll(listed, reader, monitor), embedAll(split, reader, monitor)]);
  const { options, nearest } = await retrieve(parts, keyPoints, calibration.floor);

  const wordings = keyPoints.map(wording);
  const found = texts.map((text) => quotedIn(text, reader.split(text.text), keyPoints, wordings));
  const isOpen = ({ text, keyPoint }: Option): boolean => (found[text]!.get(keyPoint)?.[1] ?? -1) < threshold;
  const ranked = [...groupBy(options, ({ text, keyPoint }) => text * keyPoints.length + keyPoint).values()].map((own) =>
    own.sort((a, b) => b.cosine - a.cosine),
  );
  for (const wave of [ranked.map((own) => own[0]!), ranked.flatMap((own) => own.slice(1))]) {
    const asked = wave.filter(isOpen);
    const judged = await reader.judge(
      asked.map(({ part, keyPoint }) => [part, keyPoints[keyPoint]!]),
      monitor,
    );
    for (const [index, { text, part, keyPoint }] of asked.entries()) {
      const { score } = judged[index]!;
      if (score > (found[text]!.get(keyPoint)?.[1] ?? -1))
        found[text]!.set(keyPoint, [keyPoint, score, part.start, part.end]);
    }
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

/** The pairs to check, and each text's nearest pair. A text with none above the floor gets a second chance. */
async function retrieve(
  parts: readonly (Part & Embedded & { owner: number })[],
  keyPoints: readonly Embedded[],
  floor: number,
): Promise<{ options: Option[]; nearest: Map<number, Option> }> {
  const table = await productTable(
    parts.map(({ vector }) => vector),
    keyPoints.map(({ vector }) => vector),
  );
  const nearest = new Map<number, Option>();
  const options = parts.flatMap((part, row) => {
    const rough = keyPoints.map((keyPoint, column) =>
      sameSide(part, keyPoint) ? table[row * keyPoints.length + column]! : Number.NEGATIVE_INFINITY,
    );
    // The table's rounding depends on the size of the job, so the cosines that can matter are worked out again.
    const matters = Math.min(floor, rough[topIndices(rough, 1)[0]!]!) - 1e-3;
    const cosines = rough.map((cosine, column) =>
      cosine > matters ? dot(part.vector, keyPoints[column]!.vector) : cosine,
    );
    const option = (keyPoint: number): Option => ({ text: part.owner, part, keyPoint, cosine: cosines[keyPoint]! });
    const best = option(topIndices(cosines, 1)[0]!);
    if (best.cosine > (nearest.get(part.owner)?.cosine ?? Number.NEGATIVE_INFINITY)) nearest.set(part.owner, best);
    return worthChecking(cosines, floor).map(option);
  });
  for (const best of nearest.values())
    if (best.cosine < floor && best.cosine >= floor - SECOND_CHANCE) options.push(best);
  return { options, nearest };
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
