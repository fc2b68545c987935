import { sameSide } from "../../assign/codes.js";
import type { Stance } from "../../core/result.js";
import type { Pair } from "../../models/verifier.js";
import { modelText } from "../../text/tidy.js";

interface Item {
  id: string;
  text: string;
  stance: Stance | null;
}

/** Scores every whole text against every key point of its side, in the shape of the shared task's predictions. */
export async function predictMatches(
  topics: readonly { texts: readonly Item[]; references: readonly Item[] }[],
  score: (pairs: readonly Pair[]) => Promise<number[]>,
): Promise<Record<string, Record<string, number>>> {
  const asked = topics.flatMap(({ texts, references }) =>
    texts.map((text) => ({ text, keyPoints: references.filter((keyPoint) => sameSide(text, keyPoint)) })),
  );
  const scores = await score(
    asked.flatMap(({ text, keyPoints }) =>
      keyPoints.map((keyPoint) => ({ text: modelText(text.text), keyPoint: modelText(keyPoint.text) })),
    ),
  );
  let next = 0;
  return Object.fromEntries(
    asked.map(({ text, keyPoints }) => [text.id, Object.fromEntries(keyPoints.map(({ id }) => [id, scores[next++]!]))]),
  );
}
