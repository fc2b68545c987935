import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { LabelledTopic } from "../../../src/research/datasets/argkp.js";
import type { PairScorer } from "../../../src/research/metrics/similarity.js";

export const fixture = (name: string): string => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));

/** From scripts/fixtures/metrics.py. */
export const expected = JSON.parse(readFileSync(fixture("metrics/expected.json"), "utf8"));

/** Each reference is a letter, and each text the letters that it matches. A text's id is its index after "t". */
export function letterTopic(references: string, texts: string[], topic = "Letters"): LabelledTopic {
  return {
    topic,
    split: "dev",
    references: [...references].map((id) => ({ id, text: id, stance: null })),
    texts: texts.map((letters, index) => ({
      id: `t${index}`,
      text: `${letters} ${index}`,
      stance: null,
      labels: new Map([...references].map((id) => [id, letters.includes(id)])),
    })),
  };
}

/** Looks up "text>keyPoint", and gives 0 for any other pair. */
export const lookUp =
  (scores: Record<string, number>): PairScorer =>
  async (pairs) =>
    pairs.map(({ text, keyPoint }) => scores[`${text}>${keyPoint}`] ?? 0);
