// What a person can decide about a result. A review is a list of these, in order, so undoing one is dropping it.
import { z } from "zod";

const topic = z.int().min(0).describe("The topic's place in the result, from 0.");
const keyPointId = z.string();
const responseId = z.string();
const text = z
  .string()
  .trim()
  .min(1, "A key point needs some words.")
  .max(500, "A key point takes up to 500 characters.");
const pair = { topic, keyPointId, responseId };

export const editSchema = z.discriminatedUnion("type", [
  z
    .object({ type: z.literal("label"), topic, keyPointId, label: text.nullable() })
    .describe("Sets the words that are shown, or with null shows the wording again. It changes no count."),
  z
    .object({ type: z.literal("rename"), topic, keyPointId, text })
    .describe("Changes the words that responses are matched against."),
  z.object({ type: z.literal("merge"), topic, keyPointId, into: keyPointId }),
  z.object({ type: z.literal("nest"), topic, keyPointId, parent: keyPointId.nullable() }),
  z.object({ type: z.literal("delete"), topic, keyPointId }),
  z.object({ type: z.literal("add"), topic, text, stance: z.enum(["pro", "con"]).nullable().default(null) }),
  z.object({ type: z.literal("accept"), ...pair }),
  z.object({ type: z.literal("reject"), ...pair }),
  z
    .object({ type: z.literal("judge"), topic, responseId, keyPointIds: z.array(keyPointId) })
    .describe("For the audit: every key point that this response makes. It changes no count."),
]);

export type Edit = z.output<typeof editSchema>;
