// An entry to the 2021 shared task, as files by name.

import type { LabelledTopic } from "../datasets/argkp.js";
import { formatPredictions, formatTaskKeyPoints, KEY_POINTS_FILE, PREDICTIONS_FILE } from "../datasets/shared-task.js";
import type { Predictions } from "../metrics/map.js";
import { predictMatches } from "../metrics/predict.js";
import { align } from "./align.js";
import { inTurn } from "./measures.js";
import { againstReferences, type NamedScorer } from "./scorers.js";
import type { Submission } from "./submission.js";

/** Track 1: every text against the references of its side. */
export async function trackOneFiles(
  topics: readonly LabelledTopic[],
  scorer: NamedScorer,
): Promise<Map<string, string>> {
  const parts = await inTurn(topics, (topic) => predictMatches([topic], againstReferences(scorer, topic.topic)));
  return new Map([[PREDICTIONS_FILE, formatPredictions(joined(parts))]]);
}

/** Track 2: the key points, numbered across topics, with the submission's own scores unless a scorer is given. */
export async function trackTwoFiles(
  submission: Submission,
  topics: readonly LabelledTopic[],
  { scorer, onWarning }: { scorer?: NamedScorer; onWarning?: (message: string) => void } = {},
): Promise<Map<string, string>> {
  let next = 0;
  const entries = await inTurn(align(submission, topics, onWarning), async ({ topic, keyPoints, predictions }) => {
    const references = keyPoints.map(({ text, stance, quotedId }) => {
      // The task gives every key point a side, and a quotation has its source's.
      return {
        id: `kp_${next++}`,
        text,
        stance: stance ?? topic.texts.find(({ id }) => id === quotedId)?.stance ?? null,
      };
    });
    const renamed = (scores: Predictions[string]) =>
      Object.fromEntries(
        keyPoints.flatMap(({ id }, i) => (Object.hasOwn(scores, id) ? [[references[i]!.id, scores[id]!]] : [])),
      );
    const scored = scorer
      ? await predictMatches([{ texts: topic.texts, references }], againstReferences(scorer, topic.topic))
      : Object.fromEntries(Object.entries(predictions).map(([id, scores]) => [id, renamed(scores)]));
    return { topic: topic.topic, references, scored };
  });
  return new Map([
    [KEY_POINTS_FILE, formatTaskKeyPoints(entries)],
    [PREDICTIONS_FILE, formatPredictions(joined(entries.map(({ scored }) => scored)))],
  ]);
}

const joined = (parts: readonly Predictions[]): Predictions =>
  Object.fromEntries(parts.flatMap((part) => Object.entries(part)));
