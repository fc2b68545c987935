// Finds people's names with a model, and the addresses that no pattern knows: a place's name beside a house number.
import { groupBy, mean, memoize } from "../../core/collections.js";
import type { Monitor } from "../../core/progress.js";
import { sample } from "../../core/sample.js";
import { splitSentences } from "../../text/sentences.js";
import type { TextSpan } from "../../text/spans.js";
import { namesStreet, numberedPlace } from "./addresses.js";
import type { Found } from "./contacts.js";
import { type Finder, findByPattern, type Passage } from "./mask.js";
import { type Tagger, usesCapitals, type Word, wordReader } from "./read-words.js";

/** The least probability at which a word is masked. It is low, since a missed name costs more than a masked word. */
const LIKELY = 0.2;
/** How many other responses must use a word before their use of it counts, and how many of them are read. */
const [FEWEST_USES, MOST_USES] = [3, 8];

const TITLE = /^(?:mrs?|ms|miss|dr|doctor|nurse|mayor|officer)$/i;
const AFTER_TITLE = new RegExp(`\\b${TITLE.source.slice(1, -1)}\\.? $`, "i");
const AFTER_PLACE_WORD = /\b(?:on|along|onto|off|north|south|east|west) $/i;

/** The model knows too little of other scripts to say anything of them. */
const isLatin = ({ text }: Word): boolean => /^\p{sc=Latin}/u.test(text);
const isEntity = ({ person, place, other }: Word): boolean => person + place + other > 0.5;
const spanOf = (run: readonly Word[]): TextSpan => ({ start: run[0]!.start, end: run.at(-1)!.end });

/** `responses` are all of the survey's texts. They show which words are ordinary in it, and which name its places. */
export async function findNames(
  passages: readonly Passage[],
  responses: readonly string[],
  tagger: Tagger,
  monitor?: Monitor,
): Promise<Finder> {
  const distinct = [...new Set(responses)];
  const usesOf = memoize((words: string): Use[] => findUses(words, distinct));
  const isOrdinary = (word: string): boolean =>
    usesOf(word).filter(({ sentence, start }) => usesCapitals(sentence) && sentence.startsWith(word, start)).length >=
    FEWEST_USES;
  const read = wordReader(tagger, memoize(isOrdinary), monitor);

  /** "Fix Lamar" reads as a person's name, until other responses show it to be a street's. */
  async function isPerson(run: Word[], sentence: string): Promise<boolean> {
    const { start, end } = spanOf(run);
    if (AFTER_TITLE.test(sentence.slice(0, start))) return true;
    if (!run.some(({ person }) => person >= LIKELY) || namesStreet(sentence, { start, end })) return false;
    const name = sentence.slice(start, end).toLowerCase();
    const others = usesOf(name.replace(/^[nsew]\.? /, "")).filter((use) => use.sentence !== sentence);
    if (others.length < FEWEST_USES) return true;
    const uses = sample(others, MOST_USES, (use) => [use.sentence, 1]);
    const asPlace = (await read(uses.map((use) => use.sentence))).map((words, at) => {
      const use = uses[at]!;
      if (namesStreet(use.sentence, use) || AFTER_PLACE_WORD.test(use.sentence.slice(0, use.start))) return 1;
      const { place, other } = words.find((word) => word.end > use.start)!;
      return place + other;
    });
    return mean(asPlace) < 0.5;
  }

  const sentences = passages.flatMap(({ text, start, end }) =>
    splitSentences(text)
      .filter((own) => own.start < end && own.end > start)
      .map((own) => ({ text, offset: own.start, sentence: text.slice(own.start, own.end) })),
  );
  const tagged = await read(sentences.map(({ sentence }) => sentence));
  const found: { text: string; own: Found }[] = [];
  for (const [at, { text, offset, sentence }] of sentences.entries()) {
    const add = (kind: Found["kind"], { start, end }: TextSpan) =>
      found.push({ text, own: { kind, start: offset + start, end: offset + end } });
    for (const run of runsOf(tagged[at]!)) {
      if (await isPerson(run, sentence)) add("name", spanOf(run));
      const isRare = run.some((word) => tagger.rank(word.text) === Infinity);
      const address = numberedPlace(sentence, spanOf(run), isRare);
      if (address) add("address", address);
    }
  }
  const byText = groupBy(found, ({ text }) => text);
  return (text) => [...findByPattern(text), ...(byText.get(text) ?? []).map(({ own }) => own)];
}

/** Neighbouring words that name something, with their initials and whatever is hyphenated to them. */
function runsOf(words: readonly Word[]): Word[][] {
  const runs: Word[][] = [];
  for (const [at, word] of words.entries()) {
    if (!isLatin(word) || TITLE.test(word.text)) continue;
    const [last, before] = [runs.at(-1)?.at(-1), words[at - 1]];
    const isOneApart = last !== undefined && last === words[at - 2];
    const isJoined = isOneApart && /^['-]$/.test(before!.text) && last.end + 1 === word.start;
    const isAfterInitial = isOneApart && before!.text === "." && last.text.length === 1;
    const names = isEntity(word) || word.person >= LIKELY;
    if (isJoined || (names && last && (last === before || isAfterInitial))) runs.at(-1)!.push(word);
    else if (names) runs.push([word]);
  }
  return runs;
}

/** Where some words are in a sentence. */
interface Use extends TextSpan {
  sentence: string;
}

/** The first place where each response has the words, in any case. */
function findUses(words: string, responses: readonly string[]): Use[] {
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}])${words.replace(/[^\p{L}\p{M}\p{N}]/gu, ".")}(?![\\p{L}\\p{N}])`,
    "iu",
  );
  const uses: Use[] = [];
  for (const text of responses) {
    const at = text.search(pattern);
    const span = at < 0 ? undefined : splitSentences(text).find(({ start, end }) => start <= at && at < end);
    if (!span) continue;
    const start = at - span.start;
    uses.push({ sentence: text.slice(span.start, span.end), start, end: start + words.length });
  }
  return uses;
}
