// Step 1 of the default method: responses become their distinct sentences and clauses, each embedded once.

import { compare, groupBy, onceEach } from "../collections.js";
import type { Encoder } from "../models/encoder.js";
import type { Vector } from "../nn/vectors.js";
import type { Monitor } from "../progress.js";
import type { Response, Span, Stance } from "../result.js";
import { splitClauses } from "../text/clauses.js";
import { splitSentences } from "../text/sentences.js";
import { modelText } from "../text/tidy.js";

/** A text as the models read it. */
export interface Embedded {
  text: string;
  stance: Stance | null;
  vector: Vector;
}

export interface Occurrence extends Span {
  /** The span as it was written. */
  quote: string;
}

/** A sentence or clause, with every place where it is said. */
export interface Statement extends Embedded {
  /** Ordered by text and then id. */
  occurrences: Occurrence[];
  /** How much of the responses' voice it carries. A long response counts for more than a short one, but not in proportion. */
  weight: number;
}

/** In the order of their texts, so that nothing later depends on the order of the rows. */
export async function readStatements(
  responses: readonly Response[],
  encoder: Encoder,
  monitor: Monitor = {},
): Promise<Statement[]> {
  const found = responses
    .toSorted((a, b) => compare(a.text, b.text) || compare(a.id, b.id))
    .flatMap(({ id, text, stance }) => {
      const spans = splitSentences(text).flatMap((sentence) => [sentence, ...splitClauses(text, sentence)]);
      return spans.map(({ start, end }) => {
        const quote = text.slice(start, end);
        const occurrence: Occurrence = { responseId: id, start, end, quote };
        return { text: modelText(quote), stance, occurrence, weight: 1 / Math.sqrt(spans.length) };
      });
    });
  const distinct = [...groupBy(found, ({ text, stance }) => `${text}\n${stance}`)]
    .sort(([a], [b]) => compare(a, b))
    .map(([, copies]) => ({
      text: copies[0]!.text,
      stance: copies[0]!.stance,
      occurrences: copies.map(({ occurrence }) => occurrence),
      weight: copies.reduce((total, { weight }) => total + weight, 0),
    }));
  return embedAll(distinct, encoder, monitor);
}

export async function embedAll<Item extends { text: string }>(
  items: readonly Item[],
  encoder: Encoder,
  monitor: Monitor = {},
): Promise<(Item & { vector: Vector })[]> {
  const texts = items.map(({ text }) => text);
  const vectors = await onceEach(texts, String, (distinct) => encoder.embed(distinct, monitor));
  return items.map((item, index) => ({ ...item, vector: vectors[index]! }));
}

/** Where both have a stance, it must be the same. */
export function sameSide(a: { stance: Stance | null }, b: { stance: Stance | null }): boolean {
  return a.stance === null || b.stance === null || a.stance === b.stance;
}
