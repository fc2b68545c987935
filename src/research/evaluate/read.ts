// Files to submissions and to labelled topics.

import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { z } from "zod";
import { groupBy } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import { quote } from "../../core/validate.js";
import { readDocument } from "../../input/document.js";
import { isObject } from "../../input/json.js";
import { type KeyPointsFile, parseKeyPoints, readKeyPoints } from "../../input/key-points.js";
import { readSource } from "../../input/source.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { badRow, readRows } from "../datasets/files.js";
import { KEY_POINTS_FILE, PREDICTIONS_FILE, parsePredictions, readPredictions } from "../datasets/shared-task.js";
import { listSubmission, type ResultParts, resultSubmission, type Submission } from "./submission.js";

type Tell = (message: string) => void;

const span = z.object({ responseId: z.string(), start: z.number(), end: z.number() });
const resultSchema = z.object({
  topics: z.array(
    z.object({
      topic: z.string().nullable(),
      responses: z.array(z.object({ id: z.string(), text: z.string() })),
      keyPoints: z.array(
        z.object({
          id: z.string(),
          text: z.string(),
          label: z.string().nullish(),
          stance: z.enum(["pro", "con"]).nullable(),
          source: span.nullable(),
          matches: z.array(span.extend({ score: z.number() })),
        }),
      ),
      unmatched: z.array(
        z.object({
          responseId: z.string(),
          nearest: z.object({ keyPointId: z.string(), score: z.number() }).nullable(),
        }),
      ),
    }),
  ),
});

/** JSON that opens an object whose first value is an object of numbers. */
const LIKE_PREDICTIONS = /^\uFEFF?\s*\{\s*"[^"]*"\s*:\s*\{\s*(?:\}|"[^"]*"\s*:\s*[-\dN])/;

/** Reads a result, a list of key points, a predictions file, or a folder with the shared task's files. */
export async function readSubmission(
  path: string,
  options: { keepOrder?: boolean; onWarning?: Tell } = {},
): Promise<Submission> {
  const { onWarning = () => {} } = options;
  const [list, scores] = [join(path, KEY_POINTS_FILE), join(path, PREDICTIONS_FILE)];
  if (existsSync(list) || existsSync(scores)) {
    const keyPoints = existsSync(list) ? told(await readKeyPoints(list), list, onWarning) : [];
    return listSubmission(path, keyPoints, existsSync(scores) ? await readPredictions(scores) : {}, options);
  }
  return readSource(path, (bytes) => {
    if (extname(path) === ".p" || LIKE_PREDICTIONS.test(Buffer.from(bytes.subarray(0, 1000)).toString())) {
      return listSubmission(path, [], parsePredictions(bytes));
    }
    const document = readDocument(bytes, { fileName: path }, ["key_point"], { notes: [], warnings: [] });
    return "result" in document
      ? resultSubmission(path, parseResult(document.result.map(({ value }) => value).filter(isObject)))
      : listSubmission(path, told(parseKeyPoints(bytes, { fileName: path }), path, onWarning), {}, options);
  });
}

/** Reference key points alone, as topics without labelled texts. Without a topic column, the one topic is "". */
export async function readReferences(path: string, onWarning: Tell = () => {}): Promise<LabelledTopic[]> {
  const keyPoints = told(await readKeyPoints(path), path, onWarning);
  return [...groupBy(keyPoints, ({ topic }) => topic ?? "")].map(([topic, own]) => {
    const named = own.map((point, index) => ({ ...point, id: point.id ?? `kp${index + 1}` }));
    const references = named.map(({ id, text, stance, parent }) => {
      const above = named.find((other) => other.id === parent) ?? named.find((other) => other.text === parent);
      if (parent && !above) onWarning(`${path}: The parent ${quote(parent)} is not in the list, so it is ignored.`);
      return { id, text, stance: stance ?? null, ...(above && { parent: above.id }) };
    });
    return { topic, split: "references", texts: [], references };
  });
}

/** A table of `arg_id` and `cluster`. */
export async function readClusters(path: string): Promise<Submission> {
  const answers = new Map<string, Submission["answers"][number]>();
  for (const row of await readRows(path, ["arg_id", "cluster"])) {
    const id = row.cells.arg_id;
    if (answers.has(id)) throw badRow(path, row, "repeats an arg_id. Put each argument in one cluster.");
    answers.set(id, { id, scores: { [`cluster ${row.cells.cluster.trim()}`]: 1 } });
  }
  return { name: path, keyPoints: [], answers: [...answers.values()] };
}

function told({ keyPoints, notes, warnings }: KeyPointsFile, path: string, tell: Tell): KeyPointsFile["keyPoints"] {
  for (const message of [...notes, ...warnings]) tell(`${path}: ${message}`);
  return keyPoints;
}

function parseResult(records: Record<string, unknown>[]): ResultParts {
  const parsed = resultSchema.safeParse(records[0]?.type === "run" ? joinLines(records) : records[0]);
  if (parsed.success) return parsed.data;
  throw new KpaError(`This result is damaged at ${parsed.error.issues[0]!.path.join(".")}. Write it again with kpa.`);
}

/** From JSON Lines back to one result. */
function joinLines(records: Record<string, unknown>[]): unknown {
  const topics = [...groupBy(records.slice(1), ({ topic }) => topic)].map(([topic, own]) => {
    const ofType = groupBy(own, ({ type }) => type);
    const matches = groupBy(ofType.get("match") ?? [], ({ keyPointId }) => keyPointId);
    return {
      topic,
      responses: ofType.get("response") ?? [],
      keyPoints: (ofType.get("keyPoint") ?? []).map((it) => ({ ...it, matches: matches.get(it.id) ?? [] })),
      unmatched: ofType.get("unmatched") ?? [],
    };
  });
  return { topics };
}
