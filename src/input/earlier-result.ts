import { z } from "zod";
import { KpaError } from "../core/errors.js";
import type { KeyPointInput } from "../core/inputs.js";
import { isObject, type JsonItem } from "./json.js";

// Only what a recount needs, so that a result that was trimmed or edited still serves.
const keyPoint = z.object({
  text: z.string(),
  id: z.string().optional(),
  stance: z.enum(["pro", "con"]).nullish(),
  parent: z.string().nullish(),
  merged: z.array(z.string()).optional(),
});
const topic = z.string().nullish();
const whole = z.object({ topics: z.array(z.object({ topic, keyPoints: z.array(keyPoint) })) });
const line = keyPoint.extend({ topic });

/** The key points of a result in JSON or JSON Lines, with their ids. */
export function keyPointsFromResult(items: readonly JsonItem[]): KeyPointInput[] {
  const records = items.map(({ value }) => value).filter(isObject);
  if (records[0]?.type === "run") {
    return records.filter(({ type }) => type === "keyPoint").map((record) => check(line, record));
  }
  const { topics } = check(whole, records[0]);
  return topics.flatMap(({ topic, keyPoints }) => keyPoints.map((point) => ({ ...point, topic })));
}

function check<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0]!;
  throw new KpaError(`This result is damaged at ${issue.path.join(".")}: ${issue.message}.`);
}
