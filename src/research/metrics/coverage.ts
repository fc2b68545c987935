// Coverage and redundancy of quoted key points, from the labels of the texts that they quote (Khosravani, algorithms 4
// and 5). A longer list covers more by chance, so only as many key points count as there are references.

import { KpaError } from "../../core/errors.js";
import { quote } from "../../core/validate.js";
import { type LabelledText, type LabelledTopic, matchedIds } from "../datasets/argkp.js";

/** "with-other" makes one more reference of the texts that match none, in a topic that has such texts. */
export type Convention = "plain" | "with-other";

export interface CoverageScores {
  /** The share of references that some key point matches. */
  coverage: number;
  /** The share of pairs of key points that match the same reference. */
  redundancy: number;
}

/** In rank order. Null stands for a key point that quotes no labelled text: it takes its place, and covers nothing. */
export type QuotedIds = readonly (string | null)[];

const OTHER = Symbol("other");

/** The k that a list is cut to. */
export function referenceCount(topic: LabelledTopic, convention: Convention): number {
  const hasOther = convention === "with-other" && topic.texts.some((text) => referencesOf(topic, text).length === 0);
  return topic.references.length + Number(hasOther);
}

/** `keep` replaces k as the length that the list is cut to. */
export function labelCoverage(
  topic: LabelledTopic,
  textIds: QuotedIds,
  convention: Convention,
  keep = referenceCount(topic, convention),
): CoverageScores {
  const classes = quotedTexts(topic, textIds.slice(0, keep)).map((text): (string | symbol)[] => {
    const matched = text ? referencesOf(topic, text) : [];
    return text && matched.length === 0 && convention === "with-other" ? [OTHER] : matched;
  });
  const pairs = allPairs(classes);
  return {
    coverage: new Set(classes.flat()).size / (referenceCount(topic, convention) || 1),
    redundancy: pairs.filter(([a, b]) => a.some((id) => b.includes(id))).length / (pairs.length || 1),
  };
}

/** Plain coverage with at most one reference credited to each key point, so that quoting a long text can't pay. */
export function singleCreditCoverage(topic: LabelledTopic, textIds: QuotedIds, keep = topic.references.length): number {
  const options = quotedTexts(topic, textIds.slice(0, keep)).map((text) => (text ? referencesOf(topic, text) : []));
  const owners = new Map<string, number>();
  // Kuhn's maximum matching: take a reference if it is free, or if its owner can move to another.
  const place = (keyPoint: number, tried: Set<string>): boolean =>
    options[keyPoint]!.some((id) => {
      if (tried.has(id)) return false;
      tried.add(id);
      if (owners.has(id) && !place(owners.get(id)!, tried)) return false;
      owners.set(id, keyPoint);
      return true;
    });
  for (const keyPoint of options.keys()) place(keyPoint, new Set());
  return owners.size / (topic.references.length || 1);
}

/**
 * Redundancy as the thesis's tables appear to count it: each match of a reference after its first, over the pairs of all
 * topics together. Lists are cut as with other, but two texts that match nothing don't repeat each other.
 */
export function repeatRate(lists: readonly { topic: LabelledTopic; ids: QuotedIds }[], keep?: number): number {
  let [repeats, pairs] = [0, 0];
  for (const { topic, ids } of lists) {
    const texts = quotedTexts(topic, ids.slice(0, keep ?? referenceCount(topic, "with-other")));
    const matched = texts.flatMap((text) => (text ? referencesOf(topic, text) : []));
    repeats += matched.length - new Set(matched).size;
    pairs += allPairs(texts).length;
  }
  return repeats / (pairs || 1);
}

/** Each two items once, the earlier first. */
export function allPairs<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, index) => items.slice(index + 1).map((second): [Item, Item] => [first, second]));
}

/** The ids of the topic's references that a text matches. */
export function referencesOf({ references }: LabelledTopic, text: LabelledText): string[] {
  return matchedIds(text).filter((matched) => references.some(({ id }) => id === matched));
}

function quotedTexts({ topic, texts }: LabelledTopic, textIds: QuotedIds): (LabelledText | null)[] {
  return textIds.map((id) => {
    const text = id === null ? null : texts.find((candidate) => candidate.id === id);
    if (text !== undefined) return text;
    throw new KpaError(`${quote(topic)} has no labelled text ${quote(id!)}. Give the ids of that topic's own texts.`);
  });
}
