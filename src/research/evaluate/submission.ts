// What is evaluated: one system's key points, its assignment of texts to key points, or both.

import { groupBy } from "../../core/collections.js";
import type { KeyPointInput } from "../../core/inputs.js";
import type { KeyPoint, Response, Unmatched } from "../../core/result.js";
import type { Predictions } from "../metrics/map.js";

export interface SubmittedKeyPoint extends KeyPointInput {
  /** The text that it quotes. Default: found by its wording. */
  quotes?: { id: string; text: string };
}

/** One text's scores, by key point id. Without its wording, the text is found by its id. */
export interface Answer {
  id: string;
  text?: string;
  topic?: string | null;
  scores: Readonly<Record<string, number>>;
}

export interface Submission {
  name: string;
  /** In rank order within each topic. */
  keyPoints: SubmittedKeyPoint[];
  answers: Answer[];
}

/** As much of a result as is evaluated. */
export interface ResultParts {
  topics: {
    topic: string | null;
    responses: Pick<Response, "id" | "text">[];
    keyPoints: Pick<KeyPoint, "id" | "text" | "label" | "stance" | "source" | "matches">[];
    unmatched: Unmatched[];
  }[];
}

export function resultSubmission(name: string, { topics }: ResultParts): Submission {
  return {
    name,
    keyPoints: topics.flatMap(({ topic, responses, keyPoints }) =>
      keyPoints.map(({ id, text: quote, label, stance, source }) => {
        // A reworded quote is scored by the words that a reader sees.
        const text = (source && label) || quote;
        return { id, text, stance, topic, quotes: responses.find((response) => response.id === source?.responseId) };
      }),
    ),
    answers: topics.flatMap(({ topic, responses, keyPoints, unmatched }) => {
      const scored = groupBy(
        [
          ...keyPoints.flatMap(({ id, matches }) => matches.map((match) => ({ ...match, keyPointId: id }))),
          ...unmatched.flatMap(({ responseId, nearest }) => (nearest ? [{ responseId, ...nearest }] : [])),
        ],
        ({ responseId }) => responseId,
      );
      return responses.map(({ id, text }) => {
        const own = scored.get(id) ?? [];
        return { id, text, topic, scores: Object.fromEntries(own.map(({ keyPointId, score }) => [keyPointId, score])) };
      });
    }),
  };
}

/** Track 1 of the shared task has only predictions, and track 2 both. */
export function listSubmission(
  name: string,
  keyPoints: readonly (string | KeyPointInput)[],
  predictions: Predictions = {},
  { keepOrder = false } = {},
): Submission {
  const listed = keyPoints.map((item) => (typeof item === "string" ? { text: item } : item));
  return {
    name,
    keyPoints: keepOrder ? listed : [...groupBy(listed, ({ topic }) => topic ?? null).values()].flatMap(alternateSides),
    answers: Object.entries(predictions).map(([id, scores]) => ({ id, scores })),
  };
}

/** A list that gives all of one side and then all of the other is two rankings. Cut as one, it would lose a side. */
function alternateSides(list: KeyPointInput[]): KeyPointInput[] {
  const sides = [...groupBy(list, ({ stance }) => stance ?? null).values()];
  const inBlocks = sides.flat().every((item, index) => item === list[index]);
  return inBlocks ? list.flatMap((_, rank) => sides.flatMap((side) => side[rank] ?? [])) : list;
}
