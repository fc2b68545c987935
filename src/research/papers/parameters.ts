// What each option of the papers' methods may be. The command line makes its flags from the same table.

import { UsageError } from "../../core/errors.js";
import { CLUSTERINGS } from "../cluster/names.js";
import {
  type ModelSources,
  modelsOf,
  PAPER_METHODS,
  type PaperMethod,
  type Parameters,
  PUBLISHED,
  plainName,
} from "./settings.js";

export type MethodOptions = Partial<Parameters & ModelSources>;

export interface Kind {
  /** What a flag's value is called in the help. */
  value: "n" | "x" | "name";
  expected: string;
  accepts(value: unknown): boolean;
}

const number = (value: "n" | "x", expected: string, test: (given: number) => boolean): Kind => ({
  value,
  expected,
  accepts: (given) => typeof given === "number" && Number.isFinite(given) && test(given),
});
const whole = (least: number): Kind =>
  number("n", `a whole number of ${least} or more`, (given) => Number.isInteger(given) && given >= least);
const oneOf = (...names: string[]): Kind => ({
  value: "name",
  expected: `one of ${names.join(", ")}`,
  accepts: (given) => names.includes(given as string),
});
const SHARE = number("x", "a number from 0 to 1", (given) => given >= 0 && given <= 1);
const MODEL: Kind = {
  value: "name",
  expected: "a hub id or a folder",
  accepts: (given) => typeof given === "string" && given !== "",
};

export const METHOD_OPTIONS: Record<keyof MethodOptions, [Kind, help: string]> = {
  clustering: [oneOf(...CLUSTERINGS), CLUSTERINGS.join(", ")],
  clusters: [whole(1), "number of clusters"],
  distance: [number("x", "a number above 0", (given) => given > 0), "distance at which clustering stops"],
  seed: [whole(0), "seed of random choices"],
  stances: [oneOf("apart", "together"), "apart or together"],
  candidateAs: [oneOf("argument", "key-point"), "a candidate's place in a pair: argument or key-point"],
  maxCompared: [whole(1), "most members of its cluster that a candidate is compared with"],
  matchThreshold: [SHARE, "score above which a pair matches while choosing"],
  minQuality: [SHARE, "quality that a candidate must exceed"],
  minWords: [whole(0), "fewest words in a candidate"],
  maxWords: [whole(1), "most words in a candidate"],
  maxCharacters: [whole(1), "most characters in a candidate"],
  maxCandidates: [whole(1), "most candidates on a side"],
  pronouns: [oneOf("skip", "keep"), "skip or keep candidates that start with a pronoun"],
  maxSimilarity: [SHARE, "most that a candidate may resemble a chosen one"],
  exponent: [number("x", "a number from 0 to 50", (given) => given >= 0 && given <= 50), "power of matches in SSF"],
  damping: [
    number("x", "a number from 0.01 to 1", (given) => given >= 0.01 && given <= 1),
    "PageRank's chance to jump",
  ],
  topicPrefix: [oneOf("yes", "no"), "yes to embed each sentence after its topic"],
  encoder: [MODEL, "encoder that chooses key points"],
  crossEncoder: [MODEL, "cross-encoder that chooses key points"],
  qualityModel: [MODEL, "model of argument quality"],
  aspectModel: [MODEL, "aspect tagger"],
};

export const OPTION_NAMES = Object.keys(METHOD_OPTIONS) as (keyof MethodOptions)[];

export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

const optionsOf = (method: PaperMethod): string[] => [
  ...Object.keys(PUBLISHED[plainName(method)]),
  ...modelsOf(method),
];

/** Refuses an unknown method, a bad value, and an option that the method would ignore. */
export function checkMethodOptions(method: PaperMethod | "default", options: MethodOptions): void {
  if (method !== "default" && !PAPER_METHODS.includes(method)) {
    throw new UsageError(`method must be one of default, ${PAPER_METHODS.join(", ")}, not ${JSON.stringify(method)}.`);
  }
  for (const name of OPTION_NAMES) {
    const value = options[name];
    if (value === undefined || value === null) continue;
    const [{ accepts, expected }] = METHOD_OPTIONS[name];
    if (!accepts(value)) throw new UsageError(`${flagOf(name)} must be ${expected}, not ${JSON.stringify(value)}.`);
    if (method === "default" || !optionsOf(method).includes(name)) {
      const takers = PAPER_METHODS.filter((other) => optionsOf(other).includes(name)).join(", ");
      throw new UsageError(`The ${method} method takes no ${flagOf(name)}. Leave it out, or use --method ${takers}.`);
    }
  }
  if (options.clusters && options.distance) throw new UsageError("Give --clusters or --distance, not both.");
}

/** The method's published settings, with the given options in their place. */
export function settingsFor(method: PaperMethod, options: MethodOptions = {}): Partial<Parameters> {
  checkMethodOptions(method, options);
  const published = { ...PUBLISHED[plainName(method)], ...(options.distance && { clusters: null }) };
  return Object.fromEntries(
    Object.entries(published).map(([name, value]) => [name, options[name as keyof Parameters] ?? value]),
  );
}
