// Text as it shows. The pages use this file, so it must not import the sentence splitter, which needs Node.
import { decodeHTMLStrict } from "entities/decode";

// Terminal escape sequences, control characters, and invisible ones other than the joiners that spelling and emoji need.
const INVISIBLE = /\p{Cc}\[[\d;]{1,32}m|(?![\s\u200c\u200d])[\p{Cc}\p{Cf}]|\ufeff/gu;

export function collapseSpacing(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The text as it would show on a page: entities decoded, spacing collapsed and control characters dropped. */
export function visibleText(raw: string): string {
  return collapseSpacing(decodeHTMLStrict(raw).replaceAll("\u0085", " ").replace(INVISIBLE, ""));
}

/** The form in which topics, labels and key points are compared: case and spacing make no difference. */
export function comparable(text: string): string {
  return text.normalize().replace(/\s+/g, " ").trim().toLowerCase();
}
