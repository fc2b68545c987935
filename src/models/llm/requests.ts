// Everything that a language model is ever asked, and the schema of each reply.

import { z } from "zod";
import type { LlmRequest } from "./llm.js";

/** The most characters of a response that are sent: alone, and in a list. */
const LONGEST = { alone: 4000, listed: 300 };
export const MOST_DRAFTED = 30;
const MOST_CODES = 20;

/** One line, with no link and no control character. */
const words = (longest: number) =>
  z
    .string()
    .trim()
    .min(1)
    .max(longest)
    .refine((text) => /\p{L}/u.test(text) && !/[\p{Cc}\u202A-\u202E\u2066-\u2069]|:\/\/|www\.|\S@\S/u.test(text));
const theme = z.object({ label: words(60), description: words(200) });
export type WrittenTheme = z.infer<typeof theme>;

const cut = (text: string, longest: number): string => text.slice(0, longest).replace(/[\uD800-\uDBFF]$/, "");
const listed = (texts: readonly string[]): string[] => texts.map((text) => cut(text, LONGEST.listed));

/** A longer response is not coded, since its codes would be those of its start alone. */
export const isCodable = (text: string): boolean => text.length <= LONGEST.alone;

/** One response to a request, so that what it says can't sway the codes of another. */
export const codeResponse = (
  question: string | null,
  codebook: readonly { name: string; description: string | null }[],
  text: string,
): LlmRequest<{ codes: string[] }> => ({
  instructions:
    'Code a survey response. List the name of each theme of the codebook that the response speaks of, or none. Reply {"codes": ["name"]}.',
  data: {
    question,
    codebook: codebook.map(({ name, description }) => (description ? { name, description } : name)),
    response: text,
  },
  answer: z.object({
    codes: z.array(z.enum(codebook.map(({ name }) => name))).max(Math.min(MOST_CODES, codebook.length)),
  }),
  maxTokens: 400,
});

export const draftCodebook = (
  question: string | null,
  texts: readonly string[],
  count: number | null,
): LlmRequest<{ themes: WrittenTheme[] }> => ({
  instructions: `Write a codebook of ${count ? `exactly ${count}` : "5 to 20"} themes for these survey responses, in their language. A theme is a subject that several responses speak of. Themes must not overlap or restate the question, and none is "Other". Give each a label of one to four words and a description of one short sentence. Reply {"themes": [{"label": "", "description": ""}]}.`,
  data: { question, responses: listed(texts) },
  answer: z.object({
    themes: z
      .array(theme)
      .min(1)
      .max(count ?? MOST_DRAFTED),
  }),
  maxTokens: 2000,
});

export const nameTheme = (
  question: string | null,
  label: string,
  texts: readonly string[],
): LlmRequest<WrittenTheme> => ({
  instructions:
    'These survey responses share a theme. In their language, give it a clear label of one to four words and a description of one short sentence. Reply {"label": "", "description": ""}.',
  data: { question, workingLabel: label, responses: listed(texts) },
  answer: theme,
  maxTokens: 300,
});

export const rewordKeyPoint = (question: string | null, quote: string): LlmRequest<{ keyPoint: string }> => ({
  instructions:
    'Reword the quote as one short, plain statement for a report, in its language. Keep its meaning and add nothing. Reply {"keyPoint": ""}.',
  data: { question, quote: cut(quote, LONGEST.listed) },
  answer: z.object({ keyPoint: words(160) }),
  maxTokens: 300,
});

/** The first sentence is Khosravani's prompt. */
export const rephrase = (sentence: string): LlmRequest<{ rephrased: string }> => ({
  instructions: 'Rephrase the following sentence. Keep its meaning, and use other words. Reply {"rephrased": "..."}.',
  data: { sentence: cut(sentence, LONGEST.alone) },
  answer: z.object({ rephrased: words(500) }),
  maxTokens: 150,
});

export const judgePair = (text: string, keyPoint: string): LlmRequest<{ match: boolean }> => ({
  instructions:
    'Does the text make the key point? It does only if it says the same thing, and not merely something on the same subject. Reply {"match": true} or {"match": false}.',
  data: { text: cut(text, LONGEST.alone), keyPoint: cut(keyPoint, LONGEST.alone) },
  answer: z.object({ match: z.boolean() }),
  maxTokens: 100,
});
