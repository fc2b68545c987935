// Tells what a column holds from its values. Names, addresses, ticked boxes and an organisation's replies have
// several words and seldom repeat, as answers do.

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;
const WORD = /^[^\p{L}\d]*\p{L}[^\d@]*$/u;
const FUNCTION_WORD =
  /\b(?:is|are|was|were|be|not|no|too|very|to|for|with|my|it|we|they|have|has|should|but|more|need|the)\b/;
/** Such as "Ann", "O'Neil", "J." or "12b", and the small words in "Ann van Dijk" and "Friends of the Park". */
const NAME_PART = /^(?:\p{Lu}|\d|&$|(?:van|von|der|den|de|del|da|di|du|la|le|bin|al|of|the|and|upon|on)$)/u;
const CAPITALISED_VERB = /\b(?:Is|Are|Was|Were|Not|Too|Very|Should|Needs?|More)\b/;
const ADDRESS =
  /^\d{1,5}[a-z]?,? (?:\S+ ){1,4}(?:street|st|road|rd|lane|ln|avenue|ave|drive|dr|way|close|court|ct|place|blvd)\b/i;
const COURTESY =
  /\b(?:thanks?(?: you)?(?: so much| very much)? for (?:your|the|taking|telling|letting|sharing|reaching|bringing|choosing)|we(?:'re|’re| are)(?: so| very| truly)? (?:sorry|glad|delighted|pleased)|we apologi[sz]e|sorry (?:to hear|for the)|please (?:contact|email|call) (?:us|our))/i;

const shareOf = (answers: readonly string[], holds: (answer: string) => boolean): number =>
  answers.filter((answer) => holds(answer.slice(0, 400))).length / (answers.length || 1);

/** Numbers, codes, addresses and links are not words. Two characters of an unspaced script are about one. */
export function countWords(value: string): number {
  const start = value.slice(0, 400);
  const tokens = start.replace(UNSPACED, " ").split(/\s+/);
  const words = tokens.filter((token) => WORD.test(token) && !token.includes("://")).length;
  return /\d\d:\d\d:\d\d/.test(start) && words <= 3 ? 0 : words + (start.match(UNSPACED)?.length ?? 0) / 2;
}

/** Whether a good part of the answers are sentences, or long enough to be. */
export const isProse = (answers: readonly string[]): boolean =>
  shareOf(answers, (answer) => FUNCTION_WORD.test(answer) || (countWords(answer) >= 7 && !isName(answer))) >= 0.3;

function isName(value: string): boolean {
  const parts = value.split(/[\s,]+/).filter(Boolean);
  return (
    parts.length <= 12 && /\p{Ll}/u.test(value) && !/[!?]/.test(value) && parts.every((part) => NAME_PART.test(part))
  );
}

/** Every word has a capital, after any opening that all share but for its numbers, as in "Comment 7 from Ann Lee". */
export function areNames(answers: readonly string[]): boolean {
  const masked = answers.map((answer) => answer.slice(0, 400).replace(/\d+/g, "0"));
  const middle = masked[masked.length >> 1] ?? "";
  const opening = /^(?:\S+ ){1,8}(?:from|by) |^(?:\S+ ){1,3}?(?:of|for) /.exec(middle)?.[0] ?? "";
  return (
    answers.length >= 3 &&
    shareOf(masked, (answer) => isName(answer.startsWith(opening) ? answer.slice(opening.length) : answer)) >= 0.85 &&
    // A column of single words may as well be views, and sentences may have a capital for every word.
    shareOf(answers, (answer) => answer.includes(" ")) >= 0.5 &&
    shareOf(answers, (answer) => CAPITALISED_VERB.test(answer)) < 0.3
  );
}

export const areAddresses = (answers: readonly string[]): boolean =>
  shareOf(answers, (answer) => ADDRESS.test(answer) && !FUNCTION_WORD.test(answer)) >= 0.7;

export const areReplies = (answers: readonly string[]): boolean =>
  shareOf(answers, (answer) => COURTESY.test(answer)) >= 0.5;

/** Ticked boxes joined by spaces: a few words, each in several combinations, and no sentences. */
export function areJoinedChoices(answers: readonly string[]): boolean {
  const uses = new Map<string, number>();
  for (const answer of answers)
    for (const word of new Set(answer.slice(0, 400).split(" "))) uses.set(word, (uses.get(word) ?? 0) + 1);
  const counts = [...uses.values()];
  return (
    answers.length >= 8 &&
    uses.size <= 60 &&
    counts.filter((count) => count >= 3).length >= 0.8 * uses.size &&
    counts.every((count) => count < answers.length) &&
    !isProse(answers)
  );
}
