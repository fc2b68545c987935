// A campaign is one letter sent many times, as it is or lightly edited. Letters are compared by the pairs of adjacent
// words that they share, and only where their sketches meet (Broder 1997), so the work grows in line with the input.

import { compare, sum } from "../core/collections.js";
import type { Campaign, Response } from "../core/result.js";
import { countShared, createPostings, hashRuns, packLists } from "../text/sketches.js";
import { visibleText } from "../text/visible.js";
import { countWords, wordKeys } from "../text/words.js";

const LEAST_COPIES = 5;
/** Many people write a shorter text, such as "Fix the traffic", without copying it. */
const LEAST_WORDS = 12;
/** An edited copy shares this many pairs of words with its letter, and this much of the shorter of the two. */
const SHARED = { pairs: 16, ofShorter: 0.6, ofLonger: 0.25 };
const SKETCH = 10;
/** A common phrase leads to no more letters than this. */
const MAX_POSTINGS = 8;
/** A wording is compared with this many letters: those that share most of its sketch. */
const MAX_COMPARED = 8;

interface Wording {
  /** With one space between them. */
  words: string;
  length: number;
  copies: Response[];
}

/** Largest first. */
export function findCampaigns(responses: readonly Response[]): Campaign[] {
  const wordings = longWordings(responses);
  const originals = findOriginals(wordings);
  const sizes = new Uint32Array(wordings.length);
  for (const [index, original] of originals.entries()) sizes[original]! += wordings[index]!.copies.length;

  const letters = new Map<number, Pick<Campaign, "distinct" | "responseIds">>();
  for (const [index, original] of originals.entries()) {
    if (sizes[original]! < LEAST_COPIES) continue;
    const letter = letters.get(original) ?? { distinct: 0, responseIds: [] };
    letters.set(original, letter);
    letter.distinct++;
    const copies = wordings[index]!.copies.sort((a, b) => compare(a.text, b.text) || compare(a.id, b.id));
    for (const { id } of copies) letter.responseIds.push(id);
  }
  return [...letters.values()]
    .sort((a, b) => b.responseIds.length - a.responseIds.length)
    .map((campaign, rank) => ({ id: `c${rank + 1}`, count: campaign.responseIds.length, ...campaign }));
}

/** Each response is its own author, except that all the copies of a campaign have one between them. */
export function campaignAuthors(campaigns: readonly Campaign[]): (responseId: string) => string {
  const first = new Map(
    campaigns.flatMap(({ responseIds }) => responseIds.map((id) => [id, responseIds[0]!] as const)),
  );
  return (responseId) => first.get(responseId) ?? responseId;
}

/** Commonest first. */
function longWordings(responses: readonly Response[]): Wording[] {
  const wordings = new Map<string, Wording>();
  for (const response of responses) {
    const text = visibleText(response.text);
    if (countWords(text) < LEAST_WORDS) continue;
    const keys = wordKeys(text);
    const words = keys.join(" ");
    if (!wordings.get(words)?.copies.push(response))
      wordings.set(words, { words, length: keys.length, copies: [response] });
  }
  return [...wordings.values()].sort((a, b) => b.copies.length - a.copies.length || compare(a.words, b.words));
}

/** For each wording, the index of the earlier one that it copies, or its own. */
function findOriginals(wordings: readonly Wording[]): Uint32Array {
  const sketches = packLists(wordings.length, SKETCH * wordings.length, (i) =>
    hashRuns(wordings[i]!.words, 3).subarray(0, SKETCH),
  );
  const pairs = packLists(wordings.length, sum(wordings.map(({ length }) => length)), (i) =>
    hashRuns(wordings[i]!.words, 2),
  );
  const postings = createPostings(sketches.values, MAX_POSTINGS);
  return new Uint32Array(wordings.length).map((_, index) => {
    const slots = postings.slotsOf(sketches.at(index));
    const own = pairs.at(index);
    const met = own.length < SHARED.pairs ? [] : postings.mostMet(slots, MAX_COMPARED);
    const original = met.find((letter) => isCopy(own, pairs.at(letter)));
    if (original === undefined) postings.post(slots, index);
    return original ?? index;
  });
}

function isCopy(a: Uint32Array, b: Uint32Array): boolean {
  const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
  return countShared(a, b) >= Math.max(SHARED.pairs, SHARED.ofShorter * shorter, SHARED.ofLonger * longer);
}
