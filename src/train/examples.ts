// What a model is trained on, as text and as tokens.

import { type CodingTask, encodeTask } from "../models/coder.js";
import type { Tokenizer } from "../models/tokenizer.js";
import type { Sequence } from "../nn/transformer.js";

/** A text, or a pair of texts, with a probability for each class or a value for each output. */
export interface Labelled {
  first: string;
  second?: string;
  target: readonly number[];
  /** Default: 1. */
  weight?: number;
}

/** A class for each word. */
export interface Tagged {
  words: string[];
  tags: readonly number[];
}

/** A class for each label. */
export interface Coded extends CodingTask {
  classes: readonly number[];
  /** Of each label. Default: 1. */
  weight?: number;
}

/** Texts for an encoder, each read once however many pairs it is in. */
export interface Group {
  texts: readonly string[];
  /** Indices into `texts`, with a target of 1 for a match and 0 otherwise. */
  pairs: readonly { a: number; b: number; target: number; weight: number }[];
}

/** `topic` is the question or motion, by which reserved data is kept out of training. */
export type Example = (Labelled | Tagged | Coded | Group) & { topic: string };

/** One cell of the matrix that a loss reads. */
export interface Term {
  row: number;
  column: number;
  target: number;
  weight: number;
}

export interface Unit {
  sequences: Sequence[];
  /** How many rows of outputs it has: one for each sequence, or for each token. */
  rows: number;
  terms: Term[];
}

export function toUnit(example: Example, tokenizer: Tokenizer): Unit {
  if ("texts" in example) {
    const terms = example.pairs.flatMap(({ a, b, target, weight }) => [
      { row: a, column: b, target, weight },
      { row: b, column: a, target, weight },
    ]);
    return { sequences: example.texts.map((text) => tokenizer.encode(text)), rows: example.texts.length, terms };
  }
  if ("words" in example) {
    const { wordIndex, ...sequence } = tokenizer.encodeWords(example.words);
    // A word's first token stands for it.
    const terms = wordIndex.flatMap((word, row) =>
      word === null || word === wordIndex[row - 1] ? [] : [{ row, column: example.tags[word]!, target: 1, weight: 1 }],
    );
    return { sequences: [sequence], rows: sequence.ids.length, terms };
  }
  if ("labels" in example) {
    const { items, ...sequence } = encodeTask(example, tokenizer);
    const terms = items.flatMap(({ start, end }, label) =>
      Array.from({ length: end - start }, (_, token) => ({
        row: start + token,
        column: example.classes[label]!,
        target: 1,
        weight: (example.weight ?? 1) / (end - start),
      })),
    );
    return { sequences: [sequence], rows: sequence.ids.length, terms };
  }
  const { first, second, target, weight = 1 } = example;
  return {
    sequences: [second === undefined ? tokenizer.encode(first) : tokenizer.encodePair(first, second)],
    rows: 1,
    terms: target.map((value, column) => ({ row: 0, column, target: value, weight })),
  };
}
