// Narrows the candidate labels to a few dozen by cosine, and has the coder read a sample of the responses against those.

import { embedAll, embedParts } from "../../assign/reader.js";
import type { Survey } from "../../assign/survey.js";
import { type Reading, readThemes } from "../../assign/themes/read.js";
import { fitThemeModel, scoreThemes } from "../../assign/themes/scores.js";
import { mean } from "../../core/collections.js";
import type { Response } from "../../core/result.js";
import { themeCalibrationOf } from "../../models/calibration.js";
import { probe } from "../../models/probes.js";
import { productTable } from "../../nn/products.js";
import type { Vector } from "../../nn/vectors.js";
import { chooseFacilities } from "../facility-location.js";
import { candidateLabels } from "./labels.js";

/** How many labels are proposed at each breadth: a short list has to be of broad labels. */
const PROPOSED = { stock: [6, 14], any: [12, 32] };
/** The most responses that the coder reads. */
const READ = 700;
/** How much of a label's mean cosine is taken off, so that a label near every response is near none. */
const CENTRING = 0.9;

export interface Proposal {
  text: string;
  stock: boolean;
  vector: Vector;
  /** How well it would do as a label, from 0 to 1. */
  quality: number;
  /** For each clause, how near the label is. */
  nearness: Float32Array;
  /** For each response, the probability that it has this theme. */
  scores: Float32Array;
}

export interface Proposals {
  labels: Proposal[];
  /** For each clause, or sentence that has none: the place of its response, and its weight. */
  clauses: { response: number; weight: number }[];
  readings: Reading[];
}

/** `responses` are in a random order. */
export async function proposeLabels(survey: Survey, responses: readonly Response[]): Promise<Proposals> {
  const { reader, monitor, models, topic, name, casing } = survey;
  const parts = await embedParts(responses, reader.forThemes, monitor);
  const clauses = parts.flatMap((own, response) => {
    const leaves = own.filter((part, place) => !part.whole || own[place + 1]?.whole !== false);
    return leaves.map(({ vector }) => ({ response, vector, weight: 1 / Math.sqrt(leaves.length) }));
  });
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
  const rated = candidates.map((label, row) => {
    const cosines = table.subarray(row * clauses.length, (row + 1) * clauses.length);
    const usual = CENTRING * mean([...cosines]);
    const quality = label.stock ? 1 : 0.9 * (probes?.label ? probe(probes.label, label.vector) : 0.5) ** 0.3;
    return { ...label, quality, nearness: cosines.map((cosine) => Math.max(0, cosine - usual)) };
  });

  const weights = Float32Array.from(clauses, ({ weight }) => weight);
  const choose = (among: typeof rated, counts: readonly number[]): typeof rated => {
    const covers = among.map(({ nearness, quality }) => nearness.map((value) => value * quality));
    return counts.flatMap((count) => chooseFacilities({ covers, weights }, count).map((place) => among[place]!));
  };
  const stock = rated.filter((label) => label.stock);
  const proposed = [...new Set([...choose(stock, PROPOSED.stock), ...choose(rated, PROPOSED.any)])];

  const themes = proposed.map(({ text }) => ({ wordings: [text], description: null, examples: [], stance: null }));
  const readings = await readThemes(responses.slice(0, READ), { question: topic, themes }, reader, monitor);
  const model = fitThemeModel(readings, themes.length, themeCalibrationOf(models));
  const scores = readings.map((reading) => scoreThemes(reading, model));
  const read = clauses.filter(({ response }) => response < READ).map(({ response, weight }) => ({ response, weight }));
  return {
    labels: proposed.map((label, place) => ({
      ...label,
      nearness: label.nearness.subarray(0, read.length),
      scores: Float32Array.from(scores, (own) => own[place]!),
    })),
    clauses: read,
    readings,
  };
}
