// Search that takes no notice of case, accents, vowel marks, the width of letters or the shape of quotation marks.

/** Accents, and the optional vowel marks of Hebrew and Arabic. The marks of other scripts are part of a word's spelling. */
const IGNORED = /[\u0300-\u036F\u0591-\u05BD\u05BF\u05C1\u05C2\u05C7\u0640\u064B-\u065F\u0670\p{Cf}]/gu;

/** Going through upper case turns "ß" into "ss". */
export const fold = (text: string): string =>
  text
    .replace(/[‘’‚ʼ´`]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .normalize("NFKD")
    .toLowerCase()
    .toUpperCase()
    .replace(IGNORED, "")
    .replace(/\p{Pd}/gu, "-")
    .replace(/\s+/g, " ");

/** Where a folded query first occurs, as offsets into the text as it was written. */
export function locate(text: string, query: string): { start: number; end: number } | undefined {
  const starts: number[] = [];
  let [folded, at] = ["", 0];
  for (const character of text) {
    const own = fold(character);
    if (own !== " " || !folded.endsWith(" ")) {
      folded += own;
      while (starts.length < folded.length) starts.push(at);
    }
    at += character.length;
  }
  const found = folded.indexOf(query);
  if (found < 0) return undefined;
  // A query may end inside a character that folds to several.
  const last = starts[found + query.length - 1]!;
  return { start: starts[found]!, end: starts.find((start) => start > last) ?? text.length };
}

/** A test of whether a text has the typed words, which gives the first place where it does. */
export function searchFor(query: string): (text: string) => { start: number; end: number } | undefined {
  const wanted = fold(query.trim());
  return (text) => (fold(text).includes(wanted) ? locate(text, wanted) : undefined);
}
