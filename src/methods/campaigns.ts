// A campaign is one letter sent many times, as it is or lightly edited. Letters are compared by the pairs of adjacent
// words that they share, and only where their sketches meet (Broder 1997), so the work grows in line with the input.

import { compare, groupBy } from "../collections.js";
import type { Campaign, Response } from "../result.js";
import { visibleText } from "../text/tidy.js";
import { wordKeys } from "../text/words.js";

const LEAST_COPIES = 5;
/** Many people write a shorter text, such as "Fix the traffic", without copying it. */
const LEAST_WORDS = 12;
/** An edited copy shares this many pairs of words with its letter, and this much of the shorter of the two. */
const SHARED = { pairs: 16, ofShorter: 0.6, ofLonger: 0.25 };
const SKETCH = 10;
/** A common phrase leads to no more letters than this. */
const MAX_POSTINGS = 8;

interface Letter {
  words: string[];
  /** For each wording, its responses. The first is the commonest. */
  wordings: Response[][];
}

/** Largest first. */
export function findCampaigns(responses: readonly Response[]): Campaign[] {
  const sorted = responses.toSorted((a, b) => compare(a.text, b.text) || compare(a.id, b.id));
  const wordings = [...groupBy(sorted, ({ text }) => wordKeys(visibleText(text)).join(" "))].sort(
    ([a, m], [b, n]) => n.length - m.length || compare(a, b),
  );
  const letters: Letter[] = [];
  const postings = new Map<number, Letter[]>();
  for (const [wording, copies] of wordings) {
    const words = wording.split(" ");
    if (words.length < LEAST_WORDS) continue;
    const sketch = [...runs(words, 3)]
      .map(hash)
      .sort((a, b) => a - b)
      .slice(0, SKETCH);
    const pairs = runs(words, 2);
    const met = new Set(sketch.flatMap((key) => postings.get(key) ?? []));
    const original = [...met].find((letter) => isCopy(pairs, runs(letter.words, 2)));
    if (original) {
      original.wordings.push(copies);
      continue;
    }
    const letter = { words, wordings: [copies] };
    letters.push(letter);
    for (const key of sketch) postings.set(key, [...(postings.get(key) ?? []), letter].slice(0, MAX_POSTINGS));
  }
  return letters
    .map(({ wordings }) => ({ distinct: wordings.length, responseIds: wordings.flat().map(({ id }) => id) }))
    .filter(({ responseIds }) => responseIds.length >= LEAST_COPIES)
    .sort((a, b) => b.responseIds.length - a.responseIds.length)
    .map((campaign, rank) => ({ id: `c${rank + 1}`, count: campaign.responseIds.length, ...campaign }));
}

/** Gives each response its own voice, except that all the copies of a campaign have one between them. */
export function voices(campaigns: readonly Campaign[]): (responseId: string) => string {
  const first = new Map(
    campaigns.flatMap(({ responseIds }) => responseIds.map((id) => [id, responseIds[0]!] as const)),
  );
  return (responseId) => first.get(responseId) ?? responseId;
}

function runs(words: readonly string[], length: number): Set<string> {
  return new Set(words.slice(length - 1).map((_, i) => words.slice(i, i + length).join(" ")));
}

function isCopy(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  const shared = [...a].filter((pair) => b.has(pair)).length;
  const [shorter, longer] = [Math.min(a.size, b.size), Math.max(a.size, b.size)];
  return shared >= Math.max(SHARED.pairs, SHARED.ofShorter * shorter, SHARED.ofLonger * longer);
}

/** FNV-1a. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return value >>> 0;
}
