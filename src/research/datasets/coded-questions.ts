// Survey questions with a codebook, and every code that applies to each response. docs/research/data.md gives the layout.

import { readFile } from "node:fs/promises";
import { z } from "zod";
import { KpaError } from "../../core/errors.js";

const codedQuestion = z.object({
  name: z.string(),
  question: z.string(),
  responsesBy: z.string(),
  themes: z.array(
    z.object({
      id: z.string(),
      label: z.string(),
      description: z.string(),
      keyPoints: z.array(z.object({ id: z.string(), text: z.string() })).default([]),
    }),
  ),
  responses: z.array(
    z.object({
      text: z.string(),
      codes: z.array(
        z.object({
          theme: z.string(),
          sentiment: z.enum(["positive", "negative", "neutral"]),
          keyPoint: z.string().nullish(),
          opposite: z.boolean().optional(),
        }),
      ),
      nonAnswer: z.boolean().optional(),
    }),
  ),
});

export type CodedQuestion = z.output<typeof codedQuestion>;

/** A JSON Lines file with a question on each line. */
export async function readCodedQuestions(path: string): Promise<CodedQuestion[]> {
  const lines = (await readFile(path, "utf8")).trimEnd().split("\n");
  return lines.map((line, index) => {
    try {
      return codedQuestion.parse(JSON.parse(line));
    } catch (cause) {
      throw new KpaError(`${path}: Line ${index + 1} is not a coded question. See docs/research/data.md.`, { cause });
    }
  });
}
