// The English words that the rules for sentences, clauses and candidates look for. People leave out apostrophes, so
// contractions are listed both ways where that is unambiguous.

import { wordSet } from "./words.js";

export const DETERMINERS = wordSet("a an the my our your his her its their this these those some any every each all");

export const PREPOSITIONS = wordSet(`of in on at to for with without from by about into onto over under between through
  during around near across along against among towards toward within per like than as`);

export const CONJUNCTIONS = wordSet("and but or nor so yet plus");

/** Words that open a clause which depends on another. */
export const SUBORDINATORS = wordSet(`if when whenever while whilst because since although though unless until whereas
  whether that which who whom whose where what how why after before once`);

export const SUBJECTS = wordSet("i we you he she it they there");

/** A subject and its verb in one word. */
export const CONTRACTIONS = wordSet(`i'm im i've ive i'd i'll we're we've we'd we'll you're you've you'll he's she's
  it's it'll they're they've they'll there's theres that's thats`);

export const AUXILIARIES = wordSet(`is are was were am has have had do does did will would can could should must may
  might shall ought cannot isn't isnt aren't arent wasn't wasnt weren't werent hasn't haven't hadn't don't dont doesn't
  doesnt didn't didnt won't wont wouldn't wouldnt can't cant couldn't couldnt shouldn't shouldnt mustn't`);

export const NEGATIONS = wordSet(`no not never nor neither without cannot dont doesnt didnt cant wont isnt arent
  shouldnt`);

/** Verbs that open a request. Those that more often open a noun phrase ("Water", "Plan", "Cost") are left out. */
export const IMPERATIVES = wordSet(`abolish add address adopt allow answer attract avoid ban be bring build buy clean
  consider continue control create cut deal decrease develop do eliminate employ encourage end enforce ensure expand
  explain extend fill find finish fix focus fund get give help hire improve include increase install invest keep leave
  legalise legalize let limit listen look lower maintain make manage move offer open pave pay preserve prevent
  prioritise prioritize promote protect provide put quit raise reduce remove reopen repair repave replace require
  resolve restore resurface rethink save send simplify slow solve spend start stop support synchronize tackle take teach
  tell treat try update upgrade use widen work`);

/** Words that make a request without a verb: "More parks". */
export const COMPARATIVES = wordSet(`more less fewer better cheaper safer cleaner faster quicker shorter longer wider
  bigger smaller higher easier stricter stronger`);

const OTHER_VERBS = wordSet(`afford agree appear arrive become believe break cause charge close come cost crash damage
  depend deserve destroy disagree discourage drive enjoy fail fall feel go grow happen harm hate hurt kill know lack
  lead live lose love matter mean need prefer remain rise ruin run say see seem shut smell stay stink suck suffer taste
  think turn understand violate wait want waste wish`);

const IRREGULAR_PASTS = wordSet(`became broke brought came fell felt found gave got grew kept knew left lost made
  paid ran rose said saw sent spent thought told took went`);

/** Whether the word is a common verb, in its plain, "-s" or past form. */
export function isVerb(word: string): boolean {
  const stems = [word, word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/(?<=e)d$/, "")];
  stems.push(word.replace(/ed$/, ""), word.replace(/ie[sd]$/, "y"));
  return IRREGULAR_PASTS.has(word) || stems.some((stem) => IMPERATIVES.has(stem) || OTHER_VERBS.has(stem));
}

const OTHER_GRAMMAR = wordSet(`me us him them be been being too very also just only much many most such now then here
  please really still even again always up down out off`);

const GRAMMAR = new Set(
  [DETERMINERS, PREPOSITIONS, CONJUNCTIONS, SUBORDINATORS, SUBJECTS, CONTRACTIONS, AUXILIARIES, NEGATIONS].flatMap(
    (words) => [...words],
  ),
);

/** Whether the word holds a sentence together without naming anything. */
export function isFunctionWord(word: string): boolean {
  return GRAMMAR.has(word) || OTHER_GRAMMAR.has(word);
}

const DANGLING = wordSet("a an the my our your their of to for with from at into than and but or because very");

/** Whether a text that ends with this word has been cut short. */
export function isDangling(word: string): boolean {
  return DANGLING.has(word);
}
