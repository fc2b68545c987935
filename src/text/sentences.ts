// Sentence splitting for survey answers. General splitters expect edited prose: they need a capital after a stop, and
// know nothing of typed lists or of text with no stops at all.

import { findLineBreaks, findMarkers } from "./layout.js";
import { cutLongRun } from "./long-runs.js";
import { maskPunctuation } from "./mask.js";
import { between, type TextSpan, trimSpan } from "./spans.js";
import { findStops } from "./stops.js";

/** So long a stretch with no word ends a sentence. Inside one, it would make splitting into words take quadratic time. */
const WORDLESS = /(?<![^\p{L}\p{N}])[^\p{L}\p{N}]{200,}/gu;

/**
 * The sentences and list items of a text, trimmed and in order, without their bullets or numbers. A very long sentence
 * comes in pieces. Any text that isn't blank gives at least one span.
 */
export function splitSentences(text: string): TextSpan[] {
  const masked = maskPunctuation(text);
  const whole = { start: 0, end: text.length };
  const stops = findStops(masked).map((at) => ({ start: at, end: at }));
  const gaps = Array.from(masked.matchAll(WORDLESS), ({ 0: gap, index }) => ({
    start: index,
    end: index + gap.length,
  }));
  const sentences = between(whole, [...stops, ...gaps, ...findLineBreaks(masked), ...findMarkers(masked)])
    .filter(({ start, end }) => /[\p{L}\p{N}]/u.test(masked.slice(start, end)))
    .flatMap((span) => cutLongRun(masked, span))
    .map((span) => trimSpan(masked, span));
  if (sentences.length > 0) return sentences;
  return text.trim() === "" ? [] : [trimSpan(text, whole)];
}
