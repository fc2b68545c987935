// Examples from ArgKP and Perspectrum. Each call draws afresh, so each epoch sees other negatives.

import { chunks, groupBy } from "../../core/collections.js";
import { drawSome, type Random, shuffled } from "../../core/random.js";
import { type LabelledText, type LabelledTopic, matchedIds } from "../../research/datasets/argkp.js";
import type { Argument } from "../../research/datasets/arguments.js";
import { isFunctionWord } from "../../text/lexicon.js";
import { modelText } from "../../text/tidy.js";
import { countWords, wordKeys } from "../../text/words.js";
import type { Example, Group } from "../examples.js";
import { verdictExample } from "./pair-examples.js";

type Claim = Argument & { group: string };

/** A point of the other side mostly opposes a text, and sometimes just passes it by. */
const OTHER_SIDE = { opposite: 0.8, different: 0.2 };

/** Up to `count` of the texts, favouring those that share words with `text`: they are the ones a model gets wrong. */
function drawSimilar<Item extends { text: string }>(
  text: string,
  items: readonly Item[],
  count: number,
  random: Random,
): Item[] {
  const stems = (of: string): string[] =>
    wordKeys(of).flatMap((word) => (isFunctionWord(word) ? [] : [word.slice(0, 5)]));
  const own = new Set(stems(text));
  return items
    .map((item) => ({ item, key: stems(item.text).filter((stem) => own.has(stem)).length + 3 * random() }))
    .sort((a, b) => b.key - a.key)
    .slice(0, count)
    .map(({ item }) => item);
}

/** Null where the labels don't say: an argument that matches no reference may still make the other's point. */
function sharePoint(a: LabelledText, b: LabelledText): boolean | null {
  if (a.stance !== b.stance) return false;
  const [own, other] = [matchedIds(a), matchedIds(b)];
  if (own.some((id) => other.includes(id))) return true;
  const denies = (ids: string[], { labels }: LabelledText): boolean =>
    ids.length > 0 && ids.every((id) => labels.get(id) === false);
  return denies(own, b) || denies(other, a) ? false : null;
}

export function argKpVerdicts({ topic, texts, references }: LabelledTopic, random: Random): Example[] {
  // Our key points are quoted from arguments, so short arguments stand in as key points too.
  const short = texts.filter((text) => countWords(text.text) <= 14 && matchedIds(text).length === 1);
  return texts.flatMap((argument) => {
    const { text, labels, stance } = argument;
    const example = (keyPoint: { text: string }, verdict: Parameters<typeof verdictExample>[2], weight = 1): Example =>
      verdictExample(topic, { text: modelText(text), keyPoint: modelText(keyPoint.text) }, verdict, weight);
    const labelled = (match: boolean) => references.filter(({ id }) => labels.get(id) === match);
    const otherSide = [...references, ...drawSome(short, 1, random)].filter((other) => other.stance !== stance);
    const peers = short.filter(
      (other) => other !== argument && other.stance === stance && labels.has(matchedIds(other)[0]!),
    );
    const chance = (probability: number): number => Number(random() < probability);
    return [
      ...labelled(true).map((keyPoint) => example(keyPoint, { match: 1 })),
      ...drawSimilar(text, labelled(false), 1 + chance(0.3), random).map((keyPoint) =>
        example(keyPoint, { different: 1 }),
      ),
      ...drawSimilar(text, otherSide, chance(0.4), random).map((keyPoint) => example(keyPoint, OTHER_SIDE)),
      ...drawSimilar(text, drawSome(peers, 4, random), chance(0.3), random).map((peer) =>
        example(
          peer,
          labels.get(matchedIds(peer)[0]!) ? { match: 0.8, different: 0.2 } : { match: 0.05, different: 0.95 },
          0.6,
        ),
      ),
    ];
  });
}

/** Each argument against any reference that it doesn't match, whether or not they share a word. */
export function argKpMisses({ topic, texts, references }: LabelledTopic, random: Random): Example[] {
  return texts.flatMap(({ text, labels }) =>
    drawSome(
      references.filter(({ id }) => labels.get(id) === false),
      1,
      random,
    ).map((keyPoint) =>
      verdictExample(topic, { text: modelText(text), keyPoint: modelText(keyPoint.text) }, { different: 1 }),
    ),
  );
}

/** Arguments with all of the topic's key points. `among` is the weight of a pair of two arguments. */
export function argKpGroups({ topic, texts, references }: LabelledTopic, random: Random, among = 0.15): Example[] {
  return chunks(shuffled(texts, random), 16).map((members) => {
    const first = references.length;
    const pairs: Group["pairs"] = members.flatMap((argument, i) => [
      ...references.flatMap(({ id, stance }, a) => {
        const label = argument.labels.get(id);
        if (label !== undefined) return [{ a, b: first + i, target: Number(label), weight: 1 }];
        return among && stance !== argument.stance ? [{ a, b: first + i, target: 0, weight: 0.3 }] : [];
      }),
      ...members.slice(0, i).flatMap((other, j) => {
        const shared = among ? sharePoint(argument, other) : null;
        return shared === null
          ? []
          : [{ a: first + j, b: first + i, target: Number(shared), weight: shared ? 3 * among : among }];
      }),
    ]);
    return { topic, texts: [...references, ...members].map(({ text }) => modelText(text)), pairs };
  });
}

/** For each topic, a few pairs of each kind. */
export function claimVerdicts(claims: readonly Claim[], random: Random): Example[] {
  return [...groupBy(claims, ({ topic }) => topic)].flatMap(([topic, all]) =>
    drawSome(all, 2, random).flatMap((claim) => {
      const pick = (test: (other: Claim) => boolean, verdict: Parameters<typeof verdictExample>[2]): Example[] =>
        drawSimilar(
          claim.text,
          all.filter((other) => other !== claim && test(other)),
          1,
          random,
        ).map(({ text }) => verdictExample(topic, { text, keyPoint: claim.text }, verdict, 0.6));
      return [
        ...pick(({ group }) => group === claim.group, { match: 1 }),
        ...pick(({ group, stance }) => group !== claim.group && stance === claim.stance, {
          match: 0.1,
          different: 0.9,
        }),
        ...pick(({ stance }) => stance !== claim.stance, OTHER_SIDE),
      ];
    }),
  );
}

export function claimGroups(claims: readonly Claim[], random: Random): Example[] {
  return [...groupBy(claims, ({ topic }) => topic)].flatMap(([topic, all]) => {
    const members = drawSome(all, 12, random);
    const pairs = members.flatMap((claim, a) =>
      members.slice(0, a).map(({ group }, b) => ({ a, b, target: Number(group === claim.group), weight: 0.2 })),
    );
    const hasBothLabels = new Set(pairs.map(({ target }) => target)).size === 2;
    return hasBothLabels ? [{ topic, texts: members.map(({ text }) => text), pairs }] : [];
  });
}
