import { visibleText } from "./visible.js";
import { hasLetter } from "./words.js";

/** No phrase below is longer. */
const MAX_LENGTH = 60;

// Matched against the whole answer, in lower case, without apostrophes and with other punctuation as spaces.
// "Nothing", "None" and "No" are absent on purpose: they answer "What could we improve?".
const NON_ANSWER = new RegExp(
  `^(?:sorry )?(?:${[
    "n ?a|not applicable|not available|does not apply|doesnt apply",
    "null|nan|undefined|blank|empty|missing|skip|skipped|unanswered|x+|asdf[a-z]*",
    "(?:i have )?no (?:further |other |more |additional )?(?:comments?|answer|response|reply|opinion)(?: (?:needed|given|provided|at this time|at the moment|to make))?",
    "(?:did not|didnt|not) (?:answer|answered|respond|stated|provided)",
    "(?:i )?(?:prefer not|decline|declined|would rather not|rather not)(?: to)? (?:say|answer|comment)",
    "(?:i )?(?:dont|do not) know|idk|dunno|(?:im |i am )?(?:not sure|unsure)|(?:i have )?no idea",
    "(?:see|as|same as) (?:above|before|previous)(?: (?:answer|comments?|question|response))?",
    "k a|keine angabe|kein kommentar|wei(?:ß|ss) nicht|sans commentaires?|ne sais pas|sin comentarios?|no aplica|ns nc",
    "不知道|無意見|无意见|沒意見|没意见|不適用|不适用",
  ].join("|")})(?: (?:thanks|thank you|sorry))?$`,
);

/** Why a text says nothing that could be counted, or null if it is an answer. */
export function skipReason(text: string): "blank" | "non-answer" | null {
  const visible = visibleText(text);
  if (visible === "") return "blank";
  // Dashes and numbers say nothing, but a thumbs-up does.
  if (!hasLetter(visible)) return /\p{Extended_Pictographic}/u.test(visible) ? null : "non-answer";
  if (visible.length > MAX_LENGTH) return null;
  const phrase = visible
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ");
  return NON_ANSWER.test(phrase.trim()) ? "non-answer" : null;
}

/** Why a row is not counted: its reader's reason, or else its text's. Keeping non-answers keeps blanks too. */
export const rowSkipReason = (text: string, skip: string | null | undefined, keepNonAnswers = false): string | null =>
  skip || (keepNonAnswers ? null : skipReason(text));
