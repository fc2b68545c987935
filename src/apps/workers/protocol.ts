// What a run and its workers exchange. A BullMQ job can't expire, so it is only a ticket: an id and nothing else. The
// texts and the reply are under keys of their own, which expire unless the run renews them.

import { z } from "zod";
import type { CountJob, CountResult } from "../../assign/count-job.js";

export const KEEP_MS = 60_000;

/** The version check only prints advice on eviction, and a run sends again whatever Redis loses. */
export const QUEUE_OPTIONS = { prefix: "kpa", skipVersionCheck: true };

/** Each set of models has its own queue, so a worker never sees a job that was meant for others. */
export const queueName = (fingerprint: string): string => `count-${fingerprint}`;
export const textsKey = (ticket: string): string => `kpa:texts:${ticket}`;
/** The run makes it empty, and a worker fills it only if it exists. So a late reply leaves nothing behind. */
export const replyKey = (ticket: string): string => `kpa:reply:${ticket}`;

const stance = z.enum(["pro", "con"]).nullable();
const sidedTexts = z.array(z.strictObject({ text: z.string(), stance }));
const [strings, numbers] = [z.array(z.string()), z.array(z.number())];
const thresholds = z.strictObject({ any: z.number(), best: z.number() });
const margins = { weights: numbers, error: z.number() };
const marginModels = z.array(z.strictObject(margins));
const trust = z.strictObject({ from: z.number(), share: z.number(), agreement: z.number() });

/** Strict throughout: a field that was dropped here would change the counts in silence. */
export const jobSchema: z.ZodType<CountJob> = z.strictObject({
  texts: sidedTexts,
  keyPoints: sidedTexts,
  themes: z
    .strictObject({
      list: z.strictObject({
        question: z.string().nullable(),
        themes: z.array(
          z.strictObject({ wordings: strings, description: z.string().nullable(), examples: strings, stance }),
        ),
      }),
      model: z.strictObject({
        calibration: z.strictObject({
          askWithin: z.number().optional(),
          evidence: numbers,
          survey: numbers,
          penalty: z.number(),
          thresholds,
        }),
        centre: numbers,
        means: numbers,
        smoothing: z.array(numbers),
        logits: numbers,
        corrections: z.array(numbers),
        thresholds,
      }),
    })
    .optional(),
  students: z
    .strictObject({
      keyPoints: z
        .strictObject({ models: z.array(z.strictObject({ keyPoint: z.string(), ...margins })), trust })
        .nullable(),
      themes: z.strictObject({ themes: marginModels, sentiments: marginModels, trust }).nullable(),
    })
    .optional(),
  question: z.string().nullish(),
  name: z.strictObject({ words: z.array(z.string()), isPlace: z.boolean() }).nullable(),
  threshold: z.number(),
});

const place = z.int().nonnegative();
const hit = z.tuple([place, z.number(), place, place, z.enum(["positive", "negative", "neutral"]).optional()]);
const replySchema = z.union([
  z.object({ fingerprint: z.string(), result: z.array(z.array(hit)) }),
  z.object({ error: z.string() }),
]);
export type Reply = z.infer<typeof replySchema>;

export function parseJson<T>(json: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** The result, if it comes from the right models and fits the job. */
export function readReply(
  json: string,
  job: CountJob,
  fingerprint: string,
): { result: CountResult } | { error: string } {
  const reply = parseJson(json, replySchema);
  if (!reply) return { error: "the reply can't be read" };
  if ("error" in reply) return reply;
  if (reply.fingerprint !== fingerprint) return { error: "the reply came from other models" };
  const codes = job.keyPoints.length + (job.themes?.list.themes.length ?? 0);
  const fits =
    reply.result.length === job.texts.length &&
    reply.result.every((hits, index) =>
      hits.every(([code, , start, end]) => code < codes && start <= end && end <= job.texts[index]!.text.length),
    );
  return fits ? reply : { error: "the reply doesn't fit the job" };
}
