// Parts that the encoder would miss as they stand: one whose subject is in the sentence before, and a misspelt one.

import type { Monitor } from "../core/progress.js";
import { joinSentences, refersBack } from "../text/context.js";
import { createRespeller } from "../text/respell.js";
import { type Embedded, type EmbeddedPart, embedAll, type Reader } from "./reader.js";

/**
 * The parts of each text as key points are looked for in them. A sentence that refers back is also joined to the one
 * before, and misspelt words of the key points are put right. Both need a verifier that can check the outcome.
 */
export async function partsInContext(
  texts: readonly (readonly EmbeddedPart[])[],
  keyPoints: readonly Embedded[],
  reader: Reader,
  monitor: Monitor,
): Promise<readonly (readonly EmbeddedPart[])[]> {
  const { verifier } = reader.scoring;
  if (!verifier?.readsContext) return texts;
  const wordings = keyPoints.map(({ text }) => text);
  const respell = verifier.knowsWord ? createRespeller(wordings, verifier.knowsWord) : String;
  const all = texts.map((parts) =>
    [...parts, ...joinReferences(parts)].map((part) => ({
      ...part,
      text: respell(part.text),
      passage: respell(part.passage),
    })),
  );
  const embedded = (await embedAll(all.flat(), reader, monitor)).values();
  return all.map((own) => own.map(() => embedded.next().value!));
}

function joinReferences(parts: readonly EmbeddedPart[]): EmbeddedPart[] {
  const sentences = parts.filter(({ whole }) => whole);
  return sentences.slice(1).flatMap((sentence, index) => {
    const before = sentences[index]!;
    const text = joinSentences([before.text, sentence.text]);
    const leans = refersBack(sentence.text) || before.text.endsWith("?");
    return leans && sentence.passage.includes(text) ? [{ ...sentence, start: before.start, text, whole: false }] : [];
  });
}
