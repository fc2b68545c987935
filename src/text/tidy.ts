import { type Casing, capitalise, undoShouting } from "./casing.js";
import { collapseSpacing, visibleText } from "./visible.js";

export { type Casing, learnCasing } from "./casing.js";

const END_PUNCTUATION = /[\s.!?,;:…。！？，；：、–—-]/;

/** What the models read. Shouting is undone because the verifier is cased, and has seen little text in capitals. */
export function modelText(raw: string, casing?: Casing): string {
  return undoShouting(visibleText(raw), casing);
}

/** A quotation as a heading. It changes only in case, spacing and end punctuation, so it remains the author's words. */
export function tidyKeyPoint(raw: string, casing?: Casing): string {
  const text = collapseSpacing(raw).replace(/(?<=\p{L}) ?, ?(?=\p{L})/gu, ", ");
  let end = text.length;
  while (end > 0 && END_PUNCTUATION.test(text[end - 1]!)) end--;
  if (end === 0) return text;

  const [body, tail] = [text.slice(0, end), text.slice(end)];
  // The last mark of "U.S." or "&amp;" belongs to the word.
  const ending = body.slice(-12) + tail[0];
  const kept = /(?<!\p{L})\p{L}\.\p{L}\.$|&#?\w{2,10};$/u.test(ending) ? tail[0] : "";
  const closing = body.includes("¡") && !body.includes("!") ? /[?!]/ : /[?？]/;
  return capitalise(undoShouting(body + kept, casing)) + (closing.exec(tail)?.[0] ?? "");
}
