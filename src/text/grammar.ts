// A rough reading of English word order, over word keys. Where it is unsure it sees no claim, which only means that a
// sentence stays whole or ranks a little lower.

import {
  AUXILIARIES,
  COMPARATIVES,
  CONJUNCTIONS,
  CONTRACTIONS,
  DETERMINERS,
  IMPERATIVES,
  isFunctionWord,
  isVerb,
  NEGATIONS,
  PREPOSITIONS,
  SUBJECTS,
  SUBORDINATORS,
} from "./lexicon.js";
import { wordSet } from "./words.js";

const OPINION_VERBS = wordSet("think believe feel know wish hope guess");
const BEFORE_VERB = wordSet("please pls don't dont never let's lets");
const REQUEST_LEADS = new Set([...BEFORE_VERB, "just", "also", "really", "definitely", "not", "no"]);
const POINTERS = wordSet("this that these those");

export function isNegated(words: readonly string[]): boolean {
  return words.some((word) => NEGATIONS.has(word) || word.endsWith("n't"));
}

/** The words after an opening "I think (that)", which adds nothing to the claim. */
function withoutPreamble(words: readonly string[]): readonly string[] {
  const verb = /ly$|^(?:also|just|do)$/.test(words[1] ?? "") ? 2 : 1;
  if ((words[0] !== "i" && words[0] !== "we") || !OPINION_VERBS.has(words[verb] ?? "")) return words;
  return words.slice(words[verb + 1] === "that" ? verb + 2 : verb + 1);
}

/** "Fix the traffic", "Please don't raise taxes", "More parks", "Need a bypass". */
export function isRequest(words: readonly string[]): boolean {
  const at = words.findIndex((word) => !REQUEST_LEADS.has(word));
  const [head, next] = [words[at], words[at + 1]];
  if (head === undefined || next === undefined || next === "of") return false;
  if (BEFORE_VERB.has(words[at - 1] ?? "") && !isFunctionWord(head)) return true;
  if (AUXILIARIES.has(next)) return false;
  return IMPERATIVES.has(head) || COMPARATIVES.has(head) || head === "need";
}

function isFiniteVerb(words: readonly string[], at: number): boolean {
  const [before = "", word = "", after] = [words[at - 1], words[at], words[at + 1]];
  if (before === "to") return false;
  if (AUXILIARIES.has(word)) return true;
  if (SUBJECTS.has(before) && before !== "there") return !isFunctionWord(word) || word === "like";
  if (before === "never" || before === "always") return !isFunctionWord(word);
  // "Taxes too high" leaves its verb out.
  if (word === "too") return after !== undefined;
  // Many verbs are nouns too: "the cost", "housing costs", "tax increases for schools".
  const nounBefore = POINTERS.has(before) || !(DETERMINERS.has(before) || PREPOSITIONS.has(before));
  if (!nounBefore || CONJUNCTIONS.has(before) || COMPARATIVES.has(before) || !isVerb(word)) return false;
  if (after === undefined) return word.endsWith("ed");
  if (AUXILIARIES.has(after) || CONJUNCTIONS.has(after)) return false;
  return after === "to" || !PREPOSITIONS.has(after) || word.endsWith("ed");
}

/** Whether the words open with a subject and its verb, outside any dependent clause. */
export function isStatement(words: readonly string[]): boolean {
  const [first = "", second = ""] = words;
  if (CONTRACTIONS.has(first)) return words.length > 1;
  if (first === "too" || (first === "not" && second === "enough")) return words.length > 2;
  if (AUXILIARIES.has(first) || PREPOSITIONS.has(first) || CONJUNCTIONS.has(first)) return false;
  for (const [at, word] of words.entries()) {
    if (SUBORDINATORS.has(word) && !(at === 0 && word === "that" && AUXILIARIES.has(second))) return false;
    // "As" opens a clause in "bear arms as it is our right", but not in "drugs such as alcohol are legal".
    if (word === "as" && words[at - 1] !== "such") return false;
    if (at > 0 && isFiniteVerb(words, at)) return true;
  }
  return false;
}

/** Whether the words say or ask something, where a phrase such as "property taxes" only names a subject. */
export function isClaim(words: readonly string[]): boolean {
  const claim = withoutPreamble(words);
  return isRequest(claim) || isStatement(claim);
}

/** Whether the last dependent clause still waits for its verb, as in "Make sure that roads". */
export function awaitsVerb(words: readonly string[]): boolean {
  const at = words.findLastIndex((word) => SUBORDINATORS.has(word) || word === "sure" || word === "ensure");
  if (at < 0 || at === words.length - 1) return false;
  const rest = words.slice(at + 1);
  return !rest.some((word, i) => CONTRACTIONS.has(word) || isFiniteVerb(rest, i));
}
