// The key points and themes of an earlier result, in JSON or JSON Lines, to count against again.
import { z } from "zod";
import { groupBy } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { KeyPointInput, ThemeInput } from "../core/inputs.js";
import { isObject, type JsonItem } from "./json.js";
import type { Messages } from "./table.js";

// Only what a recount needs, so that a result that was trimmed or edited still serves.
const shared = {
  id: z.string().optional(),
  stance: z.enum(["pro", "con"]).nullish(),
  parent: z.string().nullish(),
  modelWritten: z.boolean().optional(),
};
const keyPoint = z.object({
  ...shared,
  text: z.string(),
  merged: z.array(z.string()).optional(),
  label: z.string().nullish(),
  theme: z.string().nullish(),
});
const theme = z.object({
  ...shared,
  label: z.string(),
  description: z.string().nullish(),
  examples: z.array(z.string()).optional(),
  wordings: z.array(z.string()).optional(),
  searches: z.array(z.string()).optional(),
  catchAll: z.boolean().default(false),
});
const topic = z.string().nullish();
const whole = z.object({
  topics: z.array(z.object({ topic, keyPoints: z.array(keyPoint), themes: z.array(theme).default([]) })),
});

function readLists(items: readonly JsonItem[]): { keyPoints: KeyPointInput[]; themes: ThemeInput[] } {
  const records = items.map(({ value }) => value).filter(isObject);
  if (records[0]?.type === "run") {
    const lines = <T>(type: string, schema: z.ZodType<T>): T[] =>
      records.filter((record) => record.type === type).map((record) => check(schema, record));
    return {
      keyPoints: lines("keyPoint", keyPoint.extend({ topic })),
      themes: lines("theme", theme.extend({ topic })),
    };
  }
  const { topics } = check(whole, records[0]);
  return {
    keyPoints: topics.flatMap(({ topic, keyPoints }) => keyPoints.map((point) => ({ ...point, topic }))),
    themes: topics.flatMap(({ topic, themes }) => themes.map((own) => ({ ...own, topic }))),
  };
}

/** With their ids, and without their themes, which mean nothing apart from the result's own. */
export const keyPointsFromResult = (items: readonly JsonItem[]): KeyPointInput[] =>
  readLists(items).keyPoints.map(({ theme: _, ...point }) => point);

/** Each theme with the key points that it holds, since their responses are part of its count. */
export function themesFromResult(items: readonly JsonItem[], messages: Messages): ThemeInput[] {
  const { themes, keyPoints } = readLists(items);
  if (themes.length === 0)
    throw new KpaError("This result has no themes. To reuse its key points, give it to --key-points.");
  const held = groupBy(keyPoints, ({ topic, theme }) => JSON.stringify([topic, theme]));
  if (keyPoints.some(({ theme }) => !theme)) {
    messages.notes.push(
      "Key points under no theme are left out. To count them too, give the result to --key-points as well.",
    );
  }
  return themes.map((own, at) => ({
    ...own,
    row: at + 1,
    keyPoints: held.get(JSON.stringify([own.topic, own.id])) ?? [],
  }));
}

function check<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0]!;
  throw new KpaError(`This result is damaged at ${issue.path.join(".")}: ${issue.message}.`);
}
