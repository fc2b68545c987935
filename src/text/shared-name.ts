// A name that runs through a whole survey, such as the city's, tells no two responses apart. To an encoder it is the
// rarest word in a sentence, so it would pull unrelated sentences together.

import { groupBy } from "../collections.js";
import type { Casing } from "./casing.js";
import { findWords } from "./words.js";

const LEAST_SHARE = 0.08;
const LEAST_RESPONSES = 8;
/** Two names that are about as common are being compared, and both matter. */
const LEAD = 2;
/** A name is a place if more than this share of its mentions follow "in". */
const PLACE_SHARE = 0.1;

/** The name's words in lower case; null if the responses share none. */
export function findSharedName(texts: readonly string[], casing: Casing): string[] | null {
  const distinct = [...new Set(texts)];
  const isName = (key: string): boolean => /^\p{Lu}\p{Ll}{2,}$/u.test(casing.get(key) ?? "");
  const mentions = distinct.flatMap((text) => {
    const keys = findWords(text).map(({ key }) => key.replace(/'s$/, ""));
    const runs = keys.map((key) => (isName(key) ? key : "|")).join(" ");
    return [...new Set(runs.split("|").map((run) => run.trim()))].filter(Boolean);
  });
  const [first, second] = [...groupBy(mentions, String).values()].sort((a, b) => b.length - a.length);
  const least = Math.max(LEAST_RESPONSES, LEAST_SHARE * distinct.length, LEAD * (second?.length ?? 0));
  return first && first.length >= least ? first[0]!.split(" ") : null;
}

/** Puts plain words in the name's place: "here" for "in Austin", and "this place" or "it" for the name alone. */
export function nameRemover(name: readonly string[], texts: readonly string[]): (text: string) => string {
  const lead = "((?:here )?(?:in|around|throughout) )?(?:the (?:city|town) of )?";
  const mention = new RegExp(String.raw`(?<![\p{L}-])${lead}${name.join(" ")}(['’]s)?(?![\p{L}-])`, "giu");
  const mentions = texts.flatMap((text) => [...text.matchAll(mention)]);
  const isPlace = mentions.filter(([, within]) => within).length > PLACE_SHARE * mentions.length;
  return (text) =>
    text.replace(mention, (_, within: string | undefined, possessive: string | undefined) => {
      if (possessive) return `${within ?? ""}the`;
      if (isPlace) return within ? "here" : "this place";
      return `${within ?? ""}it`;
    });
}
