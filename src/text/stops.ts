// Where sentences end. Survey answers can't be trusted to start sentences with a capital, so a stop ends one unless
// there is a sign that it doesn't.

import { isForeign } from "./language.js";
import { CONTRACTIONS, IMPERATIVES, isDangling, isFunctionWord, SUBJECTS } from "./lexicon.js";
import { countWords, wordKeys, wordSet } from "./words.js";

const STOP = /([\p{Sentence_Terminal}…;；]{1,64})(["'”’“»)\]」』）]{0,64})/gu;

/** Abbreviations that always lead on to something. */
const LEADING = wordSet(
  "e.g eg i.e ie vs cf viz esp incl approx z.b d.h u.a bzw ca ggf evtl inkl vgl sog zb bspw bzgl",
);

/** Abbreviations that may also end a sentence. */
const ABBREVIATIONS = wordSet(`dr drs mr mrs ms prof rev sgt gov sen jr sr st rd ave blvd ln hwy pkwy mt ft sq dept
  depts govt inc ltd co corp apt appt appts min mins hr hrs yr yrs max avg ph.d jan feb aug sept oct nov dec nr mio mrd
  str`);
const LIST_ENDS = wordSet("etc ect usw");
const BEFORE_NUMBER = wordSet("no nos fig pp vol art sec ext tel mind");
const OPENERS = wordSet("the this these those my our please also however but why what how if when thank thanks don't");
const BEFORE_ORDINAL = wordSet("am im zum zur vom beim der die das dem den des ab bis seit jeden jeder jede jedes");

/** What follows the dot in a domain, a file name or an identifier. */
const SUFFIXES = wordSet(`com org net gov edu io co uk de nz au ca eu tw info js ts py exe pdf csv txt doc docx xls xlsx
  html json png jpg zip md table tables frame frames`);

/** How far a rule looks to either side of a stop. */
const REACH = 40;

function opensSentence(word: string): boolean {
  return SUBJECTS.has(word) || CONTRACTIONS.has(word) || OPENERS.has(word) || IMPERATIVES.has(word);
}

/** The letters, digits and inner dots that a text ends with: "U.S" for "in the U.S". */
function lastToken(text: string): string {
  return text.split(/[^\p{L}\p{N}.'’]/u).at(-1)!;
}

/** The lists above hold few languages. In others, a short word with a dot and then a small letter is an abbreviation. */
function isForeignAbbreviation(before: string, after: string): boolean {
  const short = /^(?:\p{L}\.)?\p{L}{1,4}$/u.test(lastToken(before));
  return short && /^\s\p{Ll}/u.test(after) && /\p{Lu}/u.test(before) && isForeign(before + after);
}

function dotEnds(before: string, after: string): boolean {
  const token = lastToken(before);
  const last = token.toLowerCase();
  const next = wordKeys(after)[0] ?? "";
  const capital = /^\P{L}{0,4}\p{Lu}/u.test(after);
  const shouted =
    token !== last && token === token.toUpperCase() && token.length > 1 && !/^\P{L}*\p{L}+\p{Ll}/u.test(after);
  const spaced = /^\s/.test(after);

  if (LEADING.has(last) || (BEFORE_NUMBER.has(last) && /^\s?\d/.test(after))) return false;
  if (LIST_ENDS.has(last)) return opensSentence(next) || (capital && !(shouted && isFunctionWord(next)));
  if (ABBREVIATIONS.has(last) || /^(?:\d{0,4}\p{L}\.){0,5}\p{L}$/u.test(last)) {
    return spaced && (capital || before === before.toLowerCase()) && opensSentence(next);
  }
  if (/^\d{1,2}$/.test(last) && BEFORE_ORDINAL.has(wordKeys(before).at(-2) ?? "")) return opensSentence(next);
  if (spaced) return !isForeignAbbreviation(before, after);

  // With no space after the dot, it takes words on both sides to tell a sentence from a name such as "Node.js".
  if (!/^\p{L}/u.test(after) || last === "" || last.includes(".") || SUFFIXES.has(next)) return false;
  if (/^\p{L}+(?:\(|\.\p{L})/u.test(after)) return false;
  if (capital || opensSentence(next)) return next.length > 1 || opensSentence(next) || next === "a";
  return !isFunctionWord(last) && countWords(before) >= 3 && countWords(after) >= 3;
}

function stopEnds(stop: string, closers: string, before: string, after: string): boolean {
  // The stops of other scripts end nothing but sentences, though a full-width dot can be a decimal point.
  if (/[^.!?…;]/.test(stop)) return !(stop === "．" && /^\p{N}/u.test(after));
  if (/^\s{0,2}[,;:)]/.test(after)) return false;
  if (stop === ";") return closers === "" && !/^-?[)(]/.test(after);
  // A quotation or an aside may end inside a sentence: 'They said "wait!" and hung up'.
  if (closers !== "" && /^\s*\p{Ll}/u.test(after)) return false;
  if (/[!?]/.test(stop)) return !after.startsWith("=");
  if (stop === ".") return dotEnds(before, after);
  // An ellipsis is often just a pause.
  if (isDangling(wordKeys(before).at(-1) ?? "")) return false;
  const next = wordKeys(after)[0] ?? "";
  return opensSentence(next) || !isFunctionWord(next) || /^\s*\p{Lu}\p{Ll}/u.test(after);
}

/** The offsets just past each stop that ends a sentence, in a text masked by `maskPunctuation`. */
export function findStops(masked: string): number[] {
  const ends: number[] = [];
  for (const { 0: whole, 1: stop = "", 2: marks = "", index } of masked.matchAll(STOP)) {
    // Quotation marks directly before a letter open the next sentence.
    const opening = /^["'“]+$/.test(marks) && /\p{L}/u.test(masked[index + whole.length] ?? "");
    const closers = opening ? "" : marks;
    const end = index + stop.length + closers.length;
    const before = masked.slice(Math.max(0, index - REACH), index);
    if (stopEnds(stop, closers, before, masked.slice(end, end + REACH))) ends.push(end);
  }
  return ends;
}
