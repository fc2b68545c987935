// Labelled pairs as examples: one by one for a verifier, and in groups for an encoder.

import { chunks, groupBy } from "../../collections.js";
import type { SurveyPair } from "../../datasets/pairs.js";
import type { Pair, Verdict } from "../../models/verifier.js";
import type { Example, Group } from "../examples.js";

/** In the order of the published verifier's outputs, so that its head is kept. */
export const VERDICT_LABELS = ["contradiction", "entailment", "neutral"];

export function verdictExample(topic: string, pair: Pair, verdict: Partial<Verdict>, weight = 1): Example {
  const { opposite = 0, match = 0, different = 0 } = verdict;
  return { topic, first: pair.text, second: pair.keyPoint, target: [opposite, match, different], weight };
}

export function pairExample({ topic, label, ...pair }: SurveyPair): Example {
  const weight = (label === "unsure" ? 0.5 : 1) * (pair.quality === 0 ? 0.5 : 1);
  return verdictExample(topic, pair, label === "unsure" ? { match: 0.5, different: 0.5 } : { [label]: 1 }, weight);
}

/** A key point with its texts. Two texts that both match it count a little as a pair, and so does one that doesn't. */
export function keyPointGroups(pairs: readonly SurveyPair[], among = 0.15): Example[] {
  const sure = pairs.filter(({ label }) => label !== "unsure");
  const groups = [...groupBy(sure, ({ topic, keyPoint }) => `${topic}\n${keyPoint}`).values()];
  return groups
    .flatMap((group) => chunks(group, 16))
    .map((group) => {
      const yes = group.map(({ label }) => Number(label === "match"));
      const labelled: Group["pairs"] = yes.flatMap((target, i) => [
        { a: 0, b: i + 1, target, weight: 1 },
        ...yes
          .slice(0, i)
          .flatMap((other, j) =>
            among && (target || other) ? [{ a: j + 1, b: i + 1, target: target * other, weight: among }] : [],
          ),
      ]);
      return { topic: group[0]!.topic, texts: [group[0]!.keyPoint, ...group.map(({ text }) => text)], pairs: labelled };
    });
}
