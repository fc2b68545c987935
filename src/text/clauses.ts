// The separate claims inside one sentence. A part is given only if it means on its own what it meant in the sentence.

import { awaitsVerb, isClaim, isNegated, isRequest, isStatement } from "./grammar.js";
import { isForeign } from "./language.js";
import { CONJUNCTIONS, isFunctionWord, PREPOSITIONS, SUBORDINATORS } from "./lexicon.js";
import { MAX_SENTENCE_WORDS } from "./long-runs.js";
import { maskPunctuation } from "./mask.js";
import { between, type TextSpan, trimSpan } from "./spans.js";
import { countWords, hasLetter, wordKeys, wordSet } from "./words.js";

/** The text between two separators. */
interface Part extends TextSpan {
  words: string[];
  /** The separator before it, in lower case. */
  joint: string;
}

const SEPARATOR =
  /,(?!\d{3})|[，、：،]|:(?!\d)|[–—]|--|(?<=\s)[-&+/](?=\s)|(?<=\p{L})-(?=\s)|(?<![\p{L}-])(?:and|but|as well as)(?![\p{L}/-])/giu;
/** Words that concede a point, which the writer still makes. */
const CONCESSION = /\b(?:although|even though|(?<!as )though|whereas|(despite|in spite of)|^(?:while|whilst))\b/i;
const ASIDE = /\([^()]{1,160}\)/g;
const FILLERS = wordSet("etc ect please thanks also too however yes well");
const OBLIGATIONS = wordSet("should must need needs want please");
const ADJECTIVE =
  /^(?:public|private|free|safe|clean|good|fast|quick|kind|clear|easy|new|old|local|social)$|(?:ful|ly|ous|ive|able|ible|ient|ial|nal)$/;
const CHINESE_DEPENDENCE =
  /如果|若|假如|只要|除非|因為|因为|基於|基于|由於|由于|為了|为了|雖然|虽然|既然|即使|否則|否则|，[是讓让而才就]|[前後后時时]，/;
const MAX_ITEM_WORDS = 6;

function findParts(sentence: string): Part[] {
  const masked = maskPunctuation(sentence);
  const outsideAsides = masked.replace(ASIDE, (aside) => "_".repeat(aside.length));
  const separators = Array.from(outsideAsides.matchAll(SEPARATOR), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
  const parts: Part[] = [];
  for (const span of between({ start: 0, end: sentence.length }, separators)) {
    const words = wordKeys(outsideAsides.slice(span.start, span.end));
    if (words.every((word) => FILLERS.has(word))) continue;
    const joint = masked.slice(parts.at(-1)?.end ?? span.start, span.start);
    parts.push({ ...trimSpan(masked, span), words, joint: joint.trim().toLowerCase() });
  }
  return parts;
}

/** A short phrase that names a subject: "affordable housing", but not "especially at night". */
function isItem({ words }: Part): boolean {
  const first = words[0]!;
  const leans = [PREPOSITIONS, SUBORDINATORS, CONJUNCTIONS].some((list) => list.has(first)) || first === "especially";
  return words.length <= MAX_ITEM_WORDS && !leans && !words.every(isFunctionWord) && hasLetter(words.join(""));
}

function isList(parts: readonly Part[]): boolean {
  if (parts.length < 2 || !parts.every(isItem) || parts.some(({ words }) => isStatement(words))) return false;
  const [first, second] = [parts[0]!.words, parts[1]!.words];
  // The head of "Lack of parks and libraries" or "No roads, bridges or tunnels" governs every item.
  if (isRequest(first) || isNegated(first)) return false;
  const governs = first.some((word) => PREPOSITIONS.has(word)) && first.slice(0, 2).join(" ") !== "cost of";
  if (governs && (parts.length === 2 || first[0] === "lack") && !second.some((word) => PREPOSITIONS.has(word)))
    return false;
  // So does the subject of "Staff friendly and kind", and "Property tax, too high" is one claim.
  const described = first.length > 1 && ADJECTIVE.test(first.at(-1)!) && !isFunctionWord(first[0]!);
  if (described || (second[0] === "too" && first[0] !== "too")) return false;
  // "Public and private schools" shares its noun.
  return !(first.length === 1 && ADJECTIVE.test(first[0]!) && parts.at(-1)!.words.length > 1);
}

/** Whether `next` starts a claim of its own, after the finished claim `claim`. */
function startsClaim(claim: readonly string[], next: Part): boolean {
  if (!isClaim(claim) || awaitsVerb(claim) || !isClaim(next.words)) return false;
  const punctuated = !/and|&|as well|\+|\//.test(next.joint);
  if (!isRequest(next.words)) return true;
  if (isNegated(next.words.slice(0, 2)) && isRequest(claim)) return true;
  // The "don't" of "Don't raise taxes and cut services" covers both verbs.
  if (isNegated(claim) && !punctuated) return false;
  // In "Uniforms reduce bullying and improve grades" the second verb needs the subject.
  return punctuated || isRequest(claim) || claim.some((word) => OBLIGATIONS.has(word));
}

function groupClaims(parts: readonly Part[]): TextSpan[] {
  const groups: Part[][] = [];
  for (const part of parts) {
    const group = groups.at(-1) ?? [];
    const words = group.flatMap((member, i) => (i > 0 ? ["and", ...member.words] : member.words));
    const listEnds = group.length > 0 && group.every(isItem) && !isClaim(words) && isRequest(part.words);
    if (group.length === 0 || startsClaim(words, part) || (listEnds && words.length > 1 && part.joint !== ":"))
      groups.push([part]);
    else group.push(part);
  }
  return groups.flatMap((group) => {
    // What comes before a colon introduces the list: "Three things: traffic, taxes and housing".
    const colon = group.findIndex(({ joint }) => joint === ":");
    const introduced = colon > 0 && !isNegated(group.slice(0, colon).flatMap(({ words }) => words));
    const items = introduced ? group.slice(colon) : group;
    return isList(items) ? items : [{ start: group[0]!.start, end: group.at(-1)!.end }];
  });
}

/** Chinese joins whole clauses with commas. In other languages a comma says too little, except in a list. */
function foreignClauses(sentence: string, parts: readonly Part[]): readonly Part[] {
  const clauses = parts.every(({ words, joint }, i) => words.length >= 4 && (i === 0 || joint === "，"));
  // A first item of one word has no head, such as "no" or "more", that governs the others.
  const items =
    parts.length >= 3 &&
    parts[0]!.words.length === 1 &&
    parts.every(({ words, joint }, i) => words.length <= 2 && (i === 0 || /^[,，、،]$/.test(joint)));
  return (clauses || items) && !CHINESE_DEPENDENCE.test(sentence) ? parts : [];
}

/** The point that a sentence concedes and the one that it goes on to make, in their order; or none. */
function splitConcession(sentence: string): TextSpan[] {
  const masked = maskPunctuation(sentence).replace(ASIDE, (aside) => "_".repeat(aside.length));
  const found = CONCESSION.exec(masked);
  if (!found) return [];
  const [opens, after] = [found.index === 0, found.index + found[0].length];
  const comma = masked.indexOf(",", after);
  if (opens && comma < 0) return [];
  const before = masked.slice(0, found.index).trimEnd().replace(/,$/, "").length;
  const spans = [
    opens ? { start: after, end: comma } : { start: 0, end: before },
    { start: opens ? comma + 1 : after, end: sentence.length },
  ].map((span) => trimSpan(masked, span));
  const [first, second] = spans.map(({ start, end }) => wordKeys(masked.slice(start, end))) as [string[], string[]];
  const [conceded, main] = opens ? [first, second] : [second, first];
  const saysSomething = (words: string[]): boolean => words.filter((word) => !isFunctionWord(word)).length >= 2;
  // "Despite" takes a phrase, and the others a clause.
  const complete = found[1] ? saysSomething(conceded) : isClaim(conceded);
  return complete && (isClaim(main) || (!opens && saysSomething(main))) && !awaitsVerb(main) ? spans : [];
}

function findClauses(sentence: string): readonly TextSpan[] {
  const parts = findParts(sentence);
  if (parts.length < 2) return [];
  const [foreign, english] = [foreignClauses(sentence, parts), groupClaims(parts)];
  // Telling the language takes longer than splitting both ways.
  return foreign.length + english.length > 0 && isForeign(sentence) ? foreign : english;
}

/**
 * The claims or list items inside a span from `splitSentences`: two or more, or none if it makes a single point or its
 * parts would lose their meaning ("Don't build roads, bridges and tunnels").
 */
export function splitClauses(text: string, span: TextSpan): TextSpan[] {
  const sentence = text.slice(span.start, span.end);
  if (countWords(maskPunctuation(sentence)) > MAX_SENTENCE_WORDS) return [];
  const halves = splitConcession(sentence);
  const clauses = (halves.length > 0 ? halves : [{ start: 0, end: sentence.length }]).flatMap((half) => {
    const [own, offset] = [findClauses(sentence.slice(half.start, half.end)), span.start + half.start];
    const spans = own.length > 1 ? own : [{ start: 0, end: half.end - half.start }];
    return spans.map(({ start, end }) => ({ start: offset + start, end: offset + end }));
  });
  return clauses.length < 2 ? [] : clauses;
}
