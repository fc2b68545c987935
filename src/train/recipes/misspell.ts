// Text as hurried people and poor spellers type it.

import { drawSome, type Random } from "../../core/random.js";

const SHARE_OF_WORDS = 0.45;
const SOUNDS: readonly (readonly [RegExp, string])[] = [
  [/(\p{L})\1/u, "$1"],
  [/e$/, ""],
  [/ea|ie/, "ee"],
  [/ou/, "u"],
  [/[ct]i(?=[ou])/, "sh"],
  [/c(?=[ei])/, "s"],
  [/s(?=[ei])/, "c"],
  [/c(?=[aou])|ck/, "k"],
  [/ph/, "f"],
  [/ight/, "ite"],
  [/(?<=..)[aio](?=[^aeiou])/, "e"],
  [/(?<=..)e(?=[^aeiou])/, "a"],
];

function misspellWord(word: string, random: Random): string {
  const [sound] = drawSome(
    SOUNDS.filter(([pattern]) => pattern.test(word)),
    1,
    random,
  );
  if (sound && random() < 0.6) return word.replace(sound[0], sound[1]);
  const at = 1 + Math.floor(random() * (word.length - 2));
  const [before, letter, after] = [word.slice(0, at), word[at]!, word.slice(at + 1)];
  return random() < 0.5 ? before + after : before + after[0] + letter + after.slice(1);
}

export function misspell(text: string, random: Random): string {
  return text
    .toLowerCase()
    .replace(/['’]|\.$/g, "")
    .replace(/[a-z]{5,}/g, (word) => (random() < SHARE_OF_WORDS ? misspellWord(word, random) : word));
}
