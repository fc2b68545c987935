// A name that runs through a whole survey, such as the city's, tells no two responses apart. To an encoder it is the
// rarest word in a sentence, so it would pull unrelated sentences together.

import { groupBy } from "../core/collections.js";
import type { Casing } from "./casing.js";
import { wordKeys } from "./words.js";

const LEAST_SHARE = 0.08;
const LEAST_RESPONSES = 8;
/** Two names that are about as common are being compared, and both matter. */
const LEAD = 2;
/** A name is a place if more than this share of its mentions follow "in". */
const PLACE_SHARE = 0.1;

export interface SharedName {
  /** In lower case. */
  words: string[];
  isPlace: boolean;
}

/** Null if the responses share none. */
export function findSharedName(texts: readonly string[], casing: Casing): SharedName | null {
  const distinct = [...new Set(texts)];
  const isName = (key: string): boolean => /^\p{Lu}\p{Ll}{2,}$/u.test(casing.get(key) ?? "");
  const mentions = distinct.flatMap((text) => {
    const keys = wordKeys(text).map((key) => key.replace(/'s$/, ""));
    const runs = keys.map((key) => (isName(key) ? key : "|")).join(" ");
    return [...new Set(runs.split("|").map((run) => run.trim()))].filter(Boolean);
  });
  const [first, second] = [...groupBy(mentions, String).values()].sort((a, b) => b.length - a.length);
  const least = Math.max(LEAST_RESPONSES, LEAST_SHARE * distinct.length, LEAD * (second?.length ?? 0));
  if (!first || first.length < least) return null;
  const words = first[0]!.split(" ");
  const mention = mentionOf(words);
  const found = texts.flatMap((text) => [...text.matchAll(mention)]);
  return { words, isPlace: found.filter(([, within]) => within).length > PLACE_SHARE * found.length };
}

function mentionOf(words: readonly string[]): RegExp {
  const lead = "((?:here )?(?:in|around|throughout) )?(?:the (?:city|town) of )?";
  const name = words.join(" ").replace(/[^\p{L}\p{M}\p{N} '-]/gu, "");
  return new RegExp(String.raw`(?<![\p{L}-])${lead}${name}(['’]s)?(?![\p{L}-])`, "giu");
}

/** Puts plain words in the name's place: "here" for "in Austin", and "this place" or "it" for the name alone. */
export function nameRemover({ words, isPlace }: SharedName): (text: string) => string {
  const mention = mentionOf(words);
  return (text) =>
    text.replace(mention, (_, within: string | undefined, possessive: string | undefined) => {
      if (possessive) return `${within ?? ""}the`;
      if (isPlace) return within ? "here" : "this place";
      return `${within ?? ""}it`;
    });
}
