// Masks e-mail addresses and phone numbers. It errs towards masking: any seven digits in a row might be a phone number.

const EMAIL =
  /[\p{L}\p{N}._%+'-]{1,64} ?(?:[@＠]|&#0*64;|[[(]at[\])]) ?[\p{L}\p{N}-]{1,63}(?:(?:[.．]| ?[[(]dot[\])] ?)[\p{L}\p{N}-]{1,63}){1,8}/giu;
const DIGITS = /[+(（]{0,2}\p{Nd}(?:[\p{Zs}\p{Pd}./()（）]{0,3}\p{Nd}){6,}/gu;
const YEARS_OR_DATE =
  /^\(?(?:(?:19|20)\d\d ?[\p{Pd}/] ?(?:19|20)\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d|[0-3]?\d([./])[0-3]?\d\1(?:19|20)\d\d)$/u;

/** The part of `text` from `start` to `end`, masked. The whole is searched, since a cut can fall inside a number. */
export function maskContacts(text: string, start = 0, end = text.length): string {
  const found = [
    ...[...text.matchAll(EMAIL)].map((match) => ({ match, label: "[e-mail]" })),
    ...[...text.matchAll(DIGITS)]
      .filter(([digits]) => !YEARS_OR_DATE.test(digits))
      .map((match) => ({ match, label: "[phone]" })),
  ].sort((a, b) => a.match.index - b.match.index);
  let [masked, at] = ["", start];
  for (const { match, label } of found) {
    const past = match.index + match[0].length;
    if (past <= at || match.index >= end) continue;
    masked += text.slice(at, match.index) + label;
    at = past;
  }
  return masked + text.slice(at, end);
}
