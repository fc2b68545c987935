// What the papers' methods choose from, and what they return: parts of arguments.

import { compare, groupBy } from "../../core/collections.js";
import type { Span, Stance } from "../../core/result.js";
import { splitPhrases } from "../../text/phrases.js";
import { splitSentences } from "../../text/sentences.js";
import { type TextSpan, trimSpan } from "../../text/spans.js";
import { modelText } from "../../text/tidy.js";

export interface Argument {
  id: string;
  text: string;
  stance: Stance | null;
}

export interface Quotation extends Span {
  /** The span as the models read it. */
  text: string;
  stance: Stance | null;
}

export type Splitter = (argument: Argument) => Quotation[];

const quoting =
  (split: (text: string) => TextSpan[]): Splitter =>
  ({ id, text, stance }) =>
    split(text).map(({ start, end }) => ({
      responseId: id,
      start,
      end,
      text: modelText(text.slice(start, end)),
      stance,
    }));

export const whole = quoting((text) => [trimSpan(text, { start: 0, end: text.length })]);
export const sentences = quoting(splitSentences);
export const phrases = quoting((text) => splitSentences(text).flatMap((sentence) => splitPhrases(text, sentence)));

export const textOf = ({ text }: { text: string }): string => text;

/** The arguments that say something, in an order that doesn't depend on the order of the rows. */
export function inTextOrder(args: readonly Argument[]): Argument[] {
  return args.filter(({ text }) => text.trim() !== "").sort((a, b) => compare(a.text, b.text) || compare(a.id, b.id));
}

/** The first of each wording on each side, ignoring case and punctuation. */
export function distinct(quotations: readonly Quotation[]): Quotation[] {
  const wording = (text: string): string => text.toLowerCase().replace(/[\s\p{P}]/gu, "");
  return [...groupBy(quotations, ({ text, stance }) => `${stance} ${wording(text)}`).values()].map(([first]) => first!);
}

/** The index of the highest score; of equals, the shortest text. */
export function indexOfBest(quotations: readonly Quotation[], scores: readonly number[]): number {
  return quotations.reduce((best, { text }, i) => {
    const ahead = scores[i] === scores[best] ? text.length < quotations[best]!.text.length : scores[i]! > scores[best]!;
    return ahead ? i : best;
  }, 0);
}
