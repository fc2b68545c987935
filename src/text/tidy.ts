import { decodeHTMLStrict } from "entities/decode";
import { type Casing, capitalise, undoShouting } from "./casing.js";

export { type Casing, learnCasing } from "./casing.js";

// Terminal escape sequences, control characters, and invisible ones other than the joiners that spelling and emoji need.
const INVISIBLE = /\p{Cc}\[[\d;]{1,32}m|(?![\s\u200c\u200d])[\p{Cc}\p{Cf}]|\ufeff/gu;
const END_PUNCTUATION = /[\s.!?,;:…。！？，；：、–—-]/;

function collapseSpacing(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The text as it would show on a page: entities decoded, spacing collapsed and control characters dropped. */
export function visibleText(raw: string): string {
  return collapseSpacing(decodeHTMLStrict(raw).replaceAll("\u0085", " ").replace(INVISIBLE, ""));
}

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

/** The form in which topics, labels and key points are compared: case and spacing make no difference. */
export function comparable(text: string): string {
  return text.normalize().replace(/\s+/g, " ").trim().toLowerCase();
}
