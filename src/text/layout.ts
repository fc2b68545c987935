// The breaks that the layout of an answer makes: its lines, bullets and numbered items.

import { isRequest } from "./grammar.js";
import {
  AUXILIARIES,
  DETERMINERS,
  isDangling,
  isFunctionWord,
  NEGATIONS,
  PREPOSITIONS,
  SUBORDINATORS,
} from "./lexicon.js";
import type { TextSpan } from "./spans.js";
import { wordKeys } from "./words.js";

const LINE = /[^\r\n\u2028\u2029]+/g;
const BULLET = /[•◦▪▫●○■□‣⁃➢►✓✔]|^[ \t]{0,16}(?:[-–—*·]{1,3}(?![\d*-])|[+>](?=[ \t]))/gm;
const INLINE_BULLET = /(?<=\s)[-*](?=[ \p{L}])/gu;
const NUMBER =
  /(?<=^|[\s,;:。；：，]|\p{L}\.)(?:\(?(\d{1,2}|[a-h])(?:\.?\)|\.(?![\d.]|\p{L}\.)|[、）])|#(\d{1,2})\b[.:)]?)/giu;

/** Mail programs and editors wrap lines within these widths. */
const WRAP = { min: 40, max: 120 };

/** Narrower text is more often a list than a wrapped paragraph. */
const LEAST_FULL_WIDTH = 58;
/** A full line that ends in one of these goes on, though a short one may end so: "Leave it as it is". */
const LEADS_ON = [DETERMINERS, PREPOSITIONS, SUBORDINATORS, AUXILIARIES, NEGATIONS];

/** `width` is that of the text's longest line, and `endsInStop` whether its last sentence has a stop. */
function isWrapped(line: string, next: string, { width, endsInStop }: { width: number; endsInStop: boolean }): boolean {
  const last = line.slice(-20);
  const word = /\p{L}$/u.test(last) ? (wordKeys(last).at(-1) ?? "") : "";
  if (/[,&]$/.test(last) || isDangling(word)) return true;
  if (line.length < WRAP.min || line.length > WRAP.max) return false;
  if (/^\p{Ll}/u.test(next)) return true;
  if (word === "" || !/^\p{L}/u.test(next)) return false;
  // The next line opens with a capital, which may be a name's. Someone who ends sentences with stops has put none here.
  const full = line.length >= LEAST_FULL_WIDTH && line.length + next.split(" ", 1)[0]!.length >= width;
  const opensSentence = isFunctionWord(wordKeys(next.slice(0, 20))[0]!) && !/^I\b/.test(next);
  return (
    !opensSentence && (LEADS_ON.some((words) => words.has(word)) || (full && endsInStop && !isRequest(wordKeys(next))))
  );
}

/** The line breaks that the writer meant, as opposed to those that only wrap a sentence. */
export function findLineBreaks(text: string): TextSpan[] {
  const lines = [...text.matchAll(LINE)];
  const layout = {
    width: lines.reduce((most, [line]) => Math.max(most, line.trim().length), 0),
    endsInStop: /[.!?]/.test(text.trimEnd().slice(-1)),
  };
  return lines.slice(1).flatMap((next, i) => {
    const line = lines[i]!;
    const gap = { start: line.index + line[0].length, end: next.index };
    const single = gap.end - gap.start === 1 || text.slice(gap.start, gap.end) === "\r\n";
    return single && isWrapped(line[0].trim(), next[0].trim(), layout) ? [] : [gap];
  });
}

function spanOf(match: RegExpExecArray): TextSpan {
  return { start: match.index, end: match.index + match[0].length };
}

/** Numbers count as markers at the start of a line, or in a run from 1 or "a": "I waited until 2. Then…" has none. */
function findNumbers(text: string): TextSpan[] {
  const markers: TextSpan[] = [];
  let run: TextSpan[] = [];
  let expected = "";
  for (const match of text.matchAll(NUMBER)) {
    const span = spanOf(match);
    const label = (match[1] ?? match[2]!).toLowerCase();
    const numeric = /\d/.test(label);
    const lead = text.slice(Math.max(0, span.start - 8), span.start);
    const opensLine = /[\r\n][ \t]*$/.test(lead) || (span.start <= 8 && lead.trim() === "");
    if (opensLine && !match[2] && (numeric || match[0].endsWith(")"))) markers.push(span);

    if (label === "1" || label === "a") run = [span];
    else if (label === expected) run.push(span);
    else continue;
    expected = numeric ? String(Number(label) + 1) : String.fromCharCode(label.charCodeAt(0) + 1);
    if (run.length === 2) markers.push(run[0]!);
    if (run.length >= 2) markers.push(span);
  }
  return markers;
}

/** The bullets and numbers of list items, in no particular order. */
export function findMarkers(text: string): TextSpan[] {
  const bullets = [...text.matchAll(BULLET)];
  // In a list typed on one line, dashes are bullets; anywhere else they are dashes.
  const oneLineList = bullets.length === 1 && /^\s*[-*]/.test(text);
  const inline = oneLineList ? [...text.matchAll(INLINE_BULLET)] : [];
  return [...bullets, ...inline].map(spanOf).concat(findNumbers(text));
}
