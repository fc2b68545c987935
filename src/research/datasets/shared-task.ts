// What an entrant to the 2021 shared task hands in: predictions.p, and for track 2 a key_points.csv.

import { z } from "zod";
import { KpaError } from "../../core/errors.js";
import type { Stance } from "../../core/result.js";
import { quote } from "../../core/validate.js";
import { decode } from "../../input/decode.js";
import { readSource } from "../../input/source.js";
import { formatRows } from "../../report/write-rows.js";
import type { Predictions } from "../metrics/map.js";
import type { LabelledTopic, Reference } from "./argkp.js";

export const PREDICTIONS_FILE = "predictions.p";
export const KEY_POINTS_FILE = "key_points.csv";

const SHAPE = "Give JSON shaped as {arg_id: {key_point_id: score}}";
const schema = z.record(z.string(), z.record(z.string(), z.number()));
const signOf = (stance: Stance | null): number | null => stance && (stance === "pro" ? 1 : -1);

export const readPredictions = (path: string): Promise<Predictions> => readSource(path, parsePredictions);

/** The file is JSON, though its name suggests a Python pickle. */
export function parsePredictions(bytes: Uint8Array): Predictions {
  if (bytes[0] === 0x80) throw new KpaError(`This is a Python pickle. ${SHAPE}.`);
  const text = decode(bytes, undefined, { notes: [], warnings: [] });
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    throw new KpaError(`This is not valid JSON. ${SHAPE}, without NaN.`);
  }
  const parsed = schema.safeParse(content);
  if (parsed.success) return parsed.data;
  const path = parsed.error.issues[0]!.path.map((key) => quote(String(key)));
  throw new KpaError(`These predictions are damaged at ${path.join(", ") || "the top"}. ${SHAPE}.`);
}

export const formatPredictions = (predictions: Predictions): string => `${JSON.stringify(predictions)}\n`;

export function formatTaskKeyPoints(topics: readonly { topic: string; references: readonly Reference[] }[]): string {
  return formatRows([
    ["key_point_id", "key_point", "topic", "stance"],
    ...topics.flatMap(({ topic, references }) => references.map((it) => [it.id, it.text, topic, signOf(it.stance)])),
  ]);
}

export function formatTaskArguments(topics: readonly LabelledTopic[]): string {
  return formatRows([
    ["arg_id", "argument", "topic", "stance"],
    ...topics.flatMap(({ topic, texts }) => texts.map((it) => [it.id, it.text, topic, signOf(it.stance)])),
  ]);
}
