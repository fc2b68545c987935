// Tells English from the rest by evidence against it. Trigram detectors must name some language, and on answers such
// as "Price" or "Excellent service" they often name French.

import { isFunctionWord } from "./lexicon.js";
import { wordKeys, wordSet } from "./words.js";

/** Frequent words of other languages in the Latin script, without those that English has too. */
const FOREIGN_WORDS = wordSet(`
  der das dem und ist sind nicht ein eine einen zu zum zur von mit auf für mehr sehr soll sollen sollte muss werden
  wird ich wir es sich auch keine kein nur bei aber oder dass viel gut alle alles nichts
  weniger als durch im um vom nach aus wie wenn noch statt müssen sollten kann können verbieten abschaffen
  le les des du de un une est et pas pour dans que qui sur avec trop très il nous je sont au aux
  el los las del una por para muy más pero hay está y en se su nada mucho
  di che non sono della gli troppo molto più não uma da em muito mais
  het een niet zijn voor meer te ik er och att är inte det på og ikke til av
  nie jest się na że je ve bir bu çok için daha ja ei että yang tidak dan untuk ini ang mga ng sa și nu este`);

/** In a run this long, English nearly always has one of its function words. */
const LONG_TEXT = 15;

/** The share of responses in other languages from which an English model is the wrong choice. */
const FOREIGN_SHARE = 0.3;

/** Whether a text shows signs of another language than English. One that is too short to tell shows none. */
export function isForeign(text: string): boolean {
  const words = wordKeys(text);
  let [english, foreign] = [0, 0];
  for (const word of words) {
    if (isFunctionWord(word)) english += word.length > 2 ? 1 : 0.5;
    else if (/(?!\p{sc=Latin})\p{L}/u.test(word) || FOREIGN_WORDS.has(word)) foreign += 1;
    else if (/(?![a-z])\p{L}/u.test(word)) foreign += 0.5;
  }
  if (english === 0 && words.length >= LONG_TEXT) return true;
  return foreign > english && foreign >= Math.max(1, words.length / 10);
}

/** Whether an English model suits these responses. */
export function looksEnglish(texts: readonly string[]): boolean {
  return texts.filter(isForeign).length <= FOREIGN_SHARE * texts.length;
}
