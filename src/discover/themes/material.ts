// What themes are found from: a sample's clauses, the candidate labels, and how near each label is to each clause.

import { embedAll, embedParts } from "../../assign/reader.js";
import type { Survey } from "../../assign/survey.js";
import { sum } from "../../core/collections.js";
import type { Response } from "../../core/result.js";
import { probe } from "../../models/probes.js";
import { productTable } from "../../nn/products.js";
import { normalize, type Vector, weightedSum } from "../../nn/vectors.js";
import { type CandidateLabel, candidateLabels, contentWords } from "./labels.js";

/** How much of a label's mean cosine is taken off, so that a label near every response is near none. */
const CENTRING = 0.9;

/** A clause, or a sentence that has none. */
export interface Clause {
  /** Its place in `Material.clauses`. */
  place: number;
  /** The place of its response in the sample. */
  response: number;
  text: string;
  words: ReadonlySet<string>;
  /** Lower in a long response, so that no one writer makes a theme. */
  weight: number;
  vector: Vector;
  /** How it differs from the survey's mean. */
  direction: Vector;
}

export interface Label extends CandidateLabel {
  words: string[];
  vector: Vector;
  /** How much it reads like a label, from 0 to 1. */
  quality: number;
  /** For each clause, from 0 to 1. */
  nearness: Float32Array;
}

export interface Material {
  clauses: Clause[];
  labels: Label[];
}

export async function readMaterial(survey: Survey, responses: readonly Response[]): Promise<Material> {
  const { reader, monitor, models, topic, name, casing } = survey;
  const parts = await embedParts(responses, reader.forThemes, monitor);
  const leaves = parts.flatMap((own, response) => {
    const kept = own.filter((part, place) => !part.whole || own[place + 1]?.whole !== false);
    return kept.map(({ text, vector }) => ({ response, text, vector, weight: 1 / Math.sqrt(kept.length) }));
  });
  const total = sum(leaves.map(({ weight }) => weight));
  const centre = weightedSum(
    leaves.map(({ vector }) => vector),
    leaves.map(({ weight }) => weight / total),
  );
  const clauses = leaves.map((leaf, place) => ({
    ...leaf,
    place,
    words: new Set(contentWords(leaf.text)),
    direction: normalize(weightedSum([leaf.vector, centre], [1, -1])),
  }));

  const sentences = parts.map((own) => own.flatMap(({ whole, text }) => (whole ? [text] : [])));
  const given = [topic ?? "", ...(name?.words ?? [])];
  const candidates = await embedAll(
    candidateLabels(sentences, { casing, given, english: models.englishOnly }),
    reader.forThemes,
    monitor,
  );
  const table = await productTable(
    candidates.map(({ vector }) => vector),
    clauses.map(({ vector }) => vector),
  );
  const { probes } = (await models.themeEncoder?.()) ?? models.encoder;
  const labels = candidates.map((label, row) => {
    const cosines = table.subarray(row * clauses.length, (row + 1) * clauses.length);
    const usual = (CENTRING * sum(cosines)) / cosines.length;
    return {
      ...label,
      words: contentWords(label.text),
      quality: label.stock ? 1 : probes?.label ? probe(probes.label, label.vector) : 0.5,
      nearness: cosines.map((cosine) => Math.max(0, cosine - usual)),
    };
  });
  return { clauses, labels: models.englishOnly ? labels : withSoundEnds(labels) };
}

/**
 * No list keeps other languages' words of grammar from the ends of a phrase, as in "die Miete". They make poor labels
 * alone, so a phrase is kept only if its first and its last word would each do as one.
 */
export function withSoundEnds<Rated extends Pick<Label, "text" | "quality">>(labels: readonly Rated[]): Rated[] {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const qualities = new Map(labels.map(({ text, quality }) => [text.toLowerCase(), quality]));
  return labels.filter((label) => {
    const words = Array.from(segmenter.segment(label.text.toLowerCase()), ({ segment }) => segment);
    return words.length === 1 || [words[0]!, words.at(-1)!].every((word) => (qualities.get(word) ?? 1) >= 0.5);
  });
}
