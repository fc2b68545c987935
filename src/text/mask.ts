import { decodeHTMLStrict } from "entities/decode";

export const LINK =
  /(?:https?:\/\/|\bwww\.)[^\s<>"，。；！？]{0,2000}[\w/#=]|\b[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}/gi;
export const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;
const ASIDE = /\([^()\n]{1,160}\)/g;

function maskEntity(entity: string): string {
  const character = decodeHTMLStrict(entity);
  // "R&D;" only looks like an entity.
  if (character === entity) return entity;
  if (character.trim() === "") return " ".repeat(entity.length);
  if (/["“”]/.test(character)) return '"'.repeat(entity.length);
  return (/[\p{L}'’]/u.test(character) ? "x" : "_").repeat(entity.length);
}

/**
 * A text of the same length in which links, HTML entities and short asides in brackets hold no punctuation to split at.
 * Rules run on the mask, and their offsets hold for the text.
 */
export function maskPunctuation(text: string): string {
  return text
    .replace(LINK, (link) => "x".repeat(link.length))
    .replace(ENTITY, maskEntity)
    .replace(ASIDE, (aside) => aside.replace(/[.!?;,:](?!\)$)/g, "_"));
}
