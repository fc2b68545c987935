// ArgKP's arguments as a language model rephrased them (Khosravani, 4.7.2), and the labelled pairs that they give.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { groupBy } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import { drawSome, type Random } from "../../core/random.js";
import { readSource } from "../../input/source.js";
import { wordKeys } from "../../text/words.js";
import type { DuplicatePair } from "../metrics/duplicates.js";

const schema = z.object({
  /** The name of the model that wrote them. */
  model: z.string(),
  paraphrases: z.array(
    z.object({
      topic: z.string(),
      split: z.string(),
      text: z.string(),
      /** The ids of the references that `text` matches. */
      references: z.array(z.string()),
      paraphrase: z.string(),
    }),
  ),
});

export type ParaphraseSet = z.infer<typeof schema>;
export type Paraphrase = ParaphraseSet["paraphrases"][number];

export const paraphraseFile = (folder: string): string => join(folder, "paraphrases.json");

export async function readParaphrases(folder: string): Promise<ParaphraseSet> {
  const path = paraphraseFile(folder);
  const remedy = "Have kpa reproduce paraphrases --llm URL --llm-model NAME write it into its work folder.";
  if (!existsSync(path)) throw new KpaError(`${path} is missing. ${remedy}`);
  return readSource(path, (bytes) => {
    try {
      return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
    } catch {
      throw new KpaError(`This is not a list of paraphrases. Delete it. ${remedy}`);
    }
  });
}

/** Whether the model changed nothing but case and punctuation. */
export const isCopy = ({ text, paraphrase }: Paraphrase): boolean =>
  wordKeys(text).join(" ") === wordKeys(paraphrase).join(" ");

/**
 * Each argument with its own paraphrase, and with that of an argument on its topic that shares no reference with it.
 * Copies are left out.
 */
export function paraphrasePairs(
  paraphrases: readonly Paraphrase[],
  random: Random,
): (DuplicatePair & { topic: string })[] {
  const changed = paraphrases.filter((row) => !isCopy(row));
  return [...groupBy(changed, ({ topic }) => topic)].flatMap(([topic, rows]) =>
    rows.flatMap(({ text, references, paraphrase }) => {
      const unlike = rows.filter((other) => !other.references.some((id) => references.includes(id)));
      return drawSome(unlike, 1, random).flatMap((other) => [
        { topic, text, keyPoint: paraphrase, positive: true },
        { topic, text, keyPoint: other.paraphrase, positive: false },
      ]);
    }),
  );
}
