// Labelled pairs as examples: one by one for a verifier, and in groups for an encoder.

import { chunks, groupBy } from "../../core/collections.js";
import { type Random, shuffled } from "../../core/random.js";
import type { Pair, Verdict } from "../../models/verifier.js";
import type { SurveyPair } from "../../research/datasets/pairs.js";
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
export function keyPointGroups(pairs: readonly SurveyPair[], among = 0.15): (Group & { topic: string })[] {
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

/**
 * Joins groups of one topic three at a time, with each key point against the other groups' texts. Labelled pairs are
 * all close, and an encoder that sees only those forgets that most pairs are not. Few of these are matches in truth.
 */
export function withStrangers(groups: readonly (Group & { topic: string })[], random: Random): Example[] {
  const topics = [...groupBy(shuffled(groups, random), ({ topic }) => topic)];
  return topics.flatMap(([topic, own]) =>
    chunks(own, 3).map((joined) => {
      const members = joined.flatMap(({ texts }, group) => texts.map((text, place) => ({ text, group, place })));
      const labelled = joined.flatMap(({ pairs }, group) => {
        const first = members.findIndex((member) => member.group === group);
        return pairs.map((pair) => ({ ...pair, a: first + pair.a, b: first + pair.b }));
      });
      const unrelated = members.flatMap((one, a) =>
        members.slice(0, a).flatMap((other, b) => {
          const known = [one, other].some(({ group }, i) => joined[group]!.texts.includes([other, one][i]!.text));
          const same = joined[one.group]!.texts[0] === joined[other.group]!.texts[0];
          return known || same ? [] : [{ a, b, target: 0, weight: one.place === 0 || other.place === 0 ? 0.3 : 0.03 }];
        }),
      );
      return { topic, texts: members.map(({ text }) => text), pairs: [...labelled, ...unrelated] };
    }),
  );
}

/** Each pair's text against the key point of another pair of its topic, drawn at random. */
export function strangerVerdicts(pairs: readonly SurveyPair[], random: Random): Example[] {
  return [...groupBy(pairs, ({ topic }) => topic)].flatMap(([topic, own]) =>
    shuffled(own, random).flatMap(({ keyPoint }, i) =>
      keyPoint === own[i]!.keyPoint
        ? []
        : [verdictExample(topic, { text: own[i]!.text, keyPoint }, { match: 0.02, different: 0.98 }, 0.6)],
    ),
  );
}
