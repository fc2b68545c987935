// The part of a longer sentence that states its point: what is left without the opening words, the reason, or all but
// the reason. A cut is only offered as a key point. Matching still reads the whole sentence.

import { awaitsVerb, isClaim, isNegated, isRequest, isStatement } from "./grammar.js";
import { isForeign } from "./language.js";
import { type TextSpan, trimSpan } from "./spans.js";
import { wordKeys } from "./words.js";

const OPENING =
  /^(?:(?:and|but|also|so|plus|however|because|finally|lastly|secondly|overall|honestly|personally|again|in my (?:opinion|view)|i (?:really |also |just |strongly |do )?(?:think|believe|feel(?: like)?)(?: that)?)[,:]?\s+)+/i;
const REASON =
  /,?(?<!\s)\s+(because(?! of)|since|as(?= (?:it|they|there|this|we|people) )|so that|in order to|which|especially|due to|because of)\s+/gi;
/** These make what follows them, or comes before, hold only in some cases. */
const CONDITION = /\b(?:if|unless|only|except|until|just|whether|although|though|but|while)\b/i;

export function findCuts(text: string, span: TextSpan): TextSpan[] {
  const start = span.start + (OPENING.exec(text.slice(span.start, span.end))?.[0].length ?? 0);
  const body = text.slice(start, span.end);
  if (isForeign(body)) return [];
  const cuts: TextSpan[] = start > span.start ? [{ start, end: span.end }] : [];
  if (CONDITION.test(body)) return cuts;
  for (const { 0: joint, 1: word, index } of body.matchAll(REASON)) {
    const [before, after] = [wordKeys(body.slice(0, index)), wordKeys(body.slice(index + joint.length))];
    if (!isClaim(before) || awaitsVerb(before)) continue;
    // "I don't go because it is cheap" may deny the reason and not the act.
    const denies = isNegated(before) && !isRequest(before) && !before.some((key) => key.startsWith("should"));
    const restricts = /^which$/i.test(word!) && !joint.startsWith(",");
    if (!denies && !restricts) cuts.push({ start, end: start + index });
    if (/^(?:because|since|as)$/i.test(word!) && isStatement(after)) {
      cuts.push({ start: start + index + joint.length, end: span.end });
    }
  }
  return cuts.map((cut) => trimSpan(text, cut));
}
