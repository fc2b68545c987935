// How well a piece of text can head a row of the results. Each flaw multiplies the score, so that a survey with nothing
// but flawed answers still has a best one.

import { splitClauses } from "./clauses.js";
import { isClaim, isRequest, isStatement, withoutPreamble } from "./grammar.js";
import { isForeign } from "./language.js";
import { AUXILIARIES, isDangling, isFunctionWord, PREPOSITIONS, SUBORDINATORS } from "./lexicon.js";
import { ENTITY, LINK } from "./mask.js";
import { skipReason } from "./non-answers.js";
import { visibleText } from "./tidy.js";
import { hasLetter, wordKeys, wordSet } from "./words.js";

const COURTESY =
  /^(?:(?:and|so|again|many|a|big|huge|just|please) ){0,3}(?:thanks?|thankyou|thx|cheers|dear|hello|hi|greetings|sincerely|(?:kind |best )?regards|best wishes|good (?:morning|afternoon|evening|luck)|god bless|have an? \w+ day|danke|vielen dank|merci|gracias|謝謝|谢谢)(?: |$)/;
const FILLERS = wordSet("etc ect usw ok okay lol oh um hmm e g eg ie ps please sorry well anyway thanks thank yours");
const SHORT_ANSWERS = wordSet("no all never always more less");

const CONNECTIVES = wordSet(`also and but or so yet plus however therefore thus then otherwise instead besides moreover
  furthermore additionally again especially particularly including such even finally lastly secondly second thirdly
  another anyway meanwhile hence still yes except same
  aber und oder auch außerdem deshalb daher denn dies sondern mais donc aussi pero también además
  但是 而且 所以 因此 另外 不過 不过 否則 否则 並且 并且`);
const REFERRING_SUBJECTS = wordSet(`it it's its they they're they've their he he's his she she's her this that that's
  thats these those both`);
const REFERRING_OBJECTS = wordSet("it them they him her he she this that these those");
/** "This city" needs no context. */
const SETTINGS = wordSet("city town country area community place service product app company state days");
const FIRST_PERSON = wordSet("i i'm im i've ive i'd my me myself");
const PAST = wordSet("was were had went got came called told took waited lived moved said saw rang phoned been ago");
const WISHES = /^i(?:'d| would)? (?:like|love|want|need|wish|hope|support|oppose|hate|prefer)\b/;
const QUESTION =
  /^(?:(?:why|how|what|where|when|who) (?:is|are|do|does|did|can|would|should|not|about)|(?:can|could|would|will|do|did|are|is) (?:you|we|there|it))\b/;
/** Words that give a verdict without saying on what. */
const VAGUE = wordSet(`thing things something anything stuff lot way issue issues problem problems ridiculous crazy
  terrible awful horrible bad sad enough period job work keep help fix done better agree true need needs get make`);

/** An opening pronoun, or a clause left hanging, in German, French, Spanish or Chinese. */
const FOREIGN_DEPENDENCE =
  /^(?:das|dies|es|sie|die|der) (?:ist|sind|soll(?:te|en|ten)?|muss|müssen|kann|können|wird|werden|wäre|würde|hat|haben) (?:\S+ ){0,3}\S+$|^(?:ça|cela|ceci|eso|esto) |^[這这那它和與与並并也](?![里裡裏儿兒])|[前後后時时]$| (?:drauf|darauf|dafür|dazu|davon|damit)$/u;

/** Best from 3 to 12 words, and halved for every 8 beyond. */
function lengthFitness(count: number): number {
  if (count < 3) return count === 1 ? 0.3 : 0.85;
  return count <= 12 ? 1 - 0.01 * Math.max(0, count - 7) : 0.95 * 0.5 ** ((count - 12) / 8);
}

function isFiller(raw: string, words: readonly string[]): boolean {
  if (raw.search(LINK) >= 0 || skipReason(raw) !== null || COURTESY.test(words.join(" "))) return true;
  if (words.length === 1 && SHORT_ANSWERS.has(words[0]!)) return false;
  return words.every(
    (word) => FILLERS.has(word) || !hasLetter(word) || (isFunctionWord(word) && !SHORT_ANSWERS.has(word)),
  );
}

/** Flaws that show in any language. */
function formFitness(raw: string, text: string, words: readonly string[]): number {
  let fitness = lengthFitness(words.length);
  if (CONNECTIVES.has(words[0]!)) fitness *= 0.25;
  if (/[?？]/.test(text) || QUESTION.test(words.join(" "))) fitness *= 0.3;
  if (/[:：]$/.test(text)) fitness *= 0.2;
  if (/[,，、]$|\.\.|…/.test(text)) fitness *= 0.7;
  if (/[()（）"“”]|: |\s[-–—]|[-–—]\s|--|\p{L}\/\p{L}|\p{Extended_Pictographic}/u.test(text)) fitness *= 0.7;
  if (text.split("(").length !== text.split(")").length || text.split(/["“”]/).length % 2 === 0) fitness *= 0.4;
  // A key point is quoted as written, markup and all.
  if (raw.search(ENTITY) >= 0 || /[<>{}=|\\]|(?!\s)\p{Cc}/u.test(raw)) fitness *= 0.3;
  if (words.some((word) => /^\p{L}*(\p{L})\1{3}/u.test(word))) fitness *= 0.3;
  return fitness * 0.75 ** Math.min(4, text.match(/[,，、;；](?=.)(?!\d{3})/g)?.length ?? 0);
}

function leansOnContext(words: readonly string[]): boolean {
  const [first = "", second = ""] = withoutPreamble(words);
  if (REFERRING_SUBJECTS.has(first)) return !SETTINGS.has(second);
  return first === "because" || first === "which" || (first === "for" && /^(?:example|instance)$/.test(second));
}

/** "Fix it" points outside itself. In "Clean the parks and keep them open" the pronoun may well point inside. */
function hasLoosePronoun(words: readonly string[]): boolean {
  return words.some((word, i) => {
    if (i === 0 || !REFERRING_OBJECTS.has(word) || SETTINGS.has(words[i + 1] ?? "")) return false;
    if (word === "that" && i < words.length - 1) return false;
    return words.slice(0, i).filter((earlier) => !isFunctionWord(earlier)).length < 3;
  });
}

function englishFitness(text: string, words: readonly string[]): number {
  const first = words[0]!;
  const joined = words.some((word) => word === "and" || word === "or") || /[&+/,]/.test(text);
  const claim = isClaim(words);
  let fitness = 1;

  if (splitClauses(text, { start: 0, end: text.length }).length > 0) fitness *= claim ? 0.35 : 0.25;
  else if (joined) fitness *= claim ? 0.75 : 0.5;
  if (!claim) fitness *= 0.6;
  if (!claim && (PREPOSITIONS.has(first) || SUBORDINATORS.has(first) || AUXILIARIES.has(first))) fitness *= 0.6;
  // The second half of "They should compete and not be allowed to raise rates".
  if (first === "not" && !isStatement(words)) fitness *= 0.3;
  if (isDangling(words.at(-1)!)) fitness *= 0.2;
  if (words.includes("etc")) fitness *= 0.5;

  if (leansOnContext(words)) fitness *= 0.25;
  else if (hasLoosePronoun(words)) fitness *= 0.5;
  if (words.slice(1).some((word) => word === "also" || word === "either" || word === "above")) fitness *= 0.7;
  if (words.every((word) => isFunctionWord(word) || VAGUE.has(word) || word === "good")) fitness *= 0.3;

  const core = withoutPreamble(words);
  if (core.length < words.length || WISHES.test(words.join(" "))) fitness *= 0.75;
  else if (words.some((word) => FIRST_PERSON.has(word))) {
    fitness *= words.some((word) => PAST.has(word)) ? 0.3 : isStatement(words) && !isRequest(words) ? 0.5 : 0.7;
  }
  // Figures belong to one person's case: "Waited 50 minutes".
  if (words.some((word) => /^\d/.test(word))) fitness *= 0.7;
  return fitness;
}

/**
 * How well a sentence or clause, as written, can serve as a key point: 1 for one short claim or request that stands
 * alone, and 0 for a text that must never be one, such as "Thanks!".
 */
export function candidateFitness(raw: string): number {
  const text = visibleText(raw);
  const words = wordKeys(text);
  if (isFiller(raw, words)) return 0;
  // The rules for English can't tell whether other languages make a claim, so those rank between claims and phrases.
  const foreignFitness = FOREIGN_DEPENDENCE.test(words.join(" ")) ? 0.15 : 0.8;
  return formFitness(raw, text, words) * (isForeign(text) ? foreignFitness : englishFitness(text, words));
}
