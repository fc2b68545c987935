// What a person can decide about a result. A review is a list of these, in order, so undoing one is dropping it.
import { z } from "zod";

const topic = z.int().min(0).describe("The topic's place in the result, from 0.");
const [keyPointId, themeId, responseId] = [z.string(), z.string(), z.string()];
const words = (noun: string): z.ZodString =>
  z.string().trim().min(1, `${noun} needs some words.`).max(500, `${noun} takes up to 500 characters.`);
const [text, label, search] = [words("A key point"), words("A label"), words("A search")];
const description = z.string().trim().max(2000).nullable().default(null);
const stance = z.enum(["pro", "con"]).nullable().default(null);
const pair = { topic, keyPointId, responseId };
const [keyPointIds, themeIds, responseIds] = [z.array(keyPointId), z.array(themeId), z.array(responseId).min(1)];

const keyPointEdits = [
  z
    .object({ type: z.literal("label"), topic, keyPointId, label: label.nullable() })
    .describe("Sets the words that are shown, or with null shows the wording again. It changes no count."),
  z
    .object({ type: z.literal("rename"), topic, keyPointId, text })
    .describe("Changes the words that responses are matched against."),
  z.object({ type: z.literal("merge"), topic, keyPointId, into: keyPointId }),
  z.object({ type: z.literal("nest"), topic, keyPointId, parent: keyPointId.nullable() }),
  z
    .object({ type: z.literal("place"), topic, keyPointId, themeId: themeId.nullable() })
    .describe("Moves a key point, with its sub-points, to a theme."),
  z.object({ type: z.literal("delete"), topic, keyPointId }),
  z.object({ type: z.literal("add"), topic, text, stance, themeId: themeId.optional() }),
  z.object({ type: z.literal("accept"), ...pair }),
  z.object({ type: z.literal("reject"), ...pair }),
  z
    .object({ type: z.literal("judge"), topic, responseId, keyPointIds })
    .describe("For the audit: every key point that this response makes. It changes no count."),
] as const;

const themeEdits = [
  z.object({ type: z.literal("theme-add"), topic, label, description, stance }),
  z.object({ type: z.literal("theme-label"), topic, themeId, label }).describe("It changes no count."),
  z
    .object({ type: z.literal("theme-reword"), topic, themeId, wordings: z.array(label).min(1).max(50), description })
    .describe("Changes what responses are matched against."),
  z.object({ type: z.literal("theme-merge"), topic, themeId, into: themeId }),
  z
    .object({
      ...{ type: z.literal("theme-split"), topic, themeId },
      parts: z.array(z.object({ label, keyPointIds })).min(2, "A split makes at least two themes.").max(50),
    })
    .describe("Replaces a theme with new ones. The first takes the key points that no part lists."),
  z.object({ type: z.literal("theme-net"), topic, label, themeIds: themeIds.min(1, "A net needs a theme in it.") }),
  z.object({ type: z.literal("theme-nest"), topic, themeId, parent: themeId.nullable() }),
  z.object({ type: z.literal("theme-delete"), topic, themeId }),
  z
    .object({ type: z.literal("theme-code"), topic, responseIds, themeIds })
    .describe("Gives each response these themes and no other. It is learned from, unless it is in an audit."),
  z
    .object({ type: z.literal("theme-assign"), topic, themeId, responseIds })
    .describe("Adds responses to a theme, and leaves their other themes. It is not learned from."),
  z
    .object({ type: z.literal("theme-search"), topic, themeId, search, keep: z.boolean().default(true) })
    .describe("Keeps a search as a rule, or drops it. Every response that it finds has the theme, in any file."),
  z
    .object({ type: z.literal("theme-judge"), topic, responseId, themeIds })
    .describe("For the audit: every theme that this response has. It changes no count."),
] as const;

export const editSchema = z.discriminatedUnion("type", [...keyPointEdits, ...themeEdits]);

export type Edit = z.output<typeof editSchema>;
export type ThemeEdit = z.output<(typeof themeEdits)[number]>;
export type KeyPointEdit = Exclude<Edit, ThemeEdit>;
