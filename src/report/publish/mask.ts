// Replaces what was found in a text by its kind, as in "[name]".
import { findAddresses } from "./addresses.js";
import { type Found, findContacts } from "./contacts.js";

/** A part of a text to show. The words around it are searched too, since a cut can fall inside a name or a number. */
export interface Passage {
  text: string;
  start: number;
  end: number;
}

export type Finder = (text: string) => Found[];

/** Longer than any name or address. */
const CONTEXT = 160;

export function passageOf(text: string, start = 0, end = text.length): Passage {
  const from = Math.max(0, start - CONTEXT);
  return { text: text.slice(from, end + CONTEXT), start: start - from, end: end - from };
}

/** All that can be found without a model. */
export const findByPattern: Finder = (text) => [...findContacts(text), ...findAddresses(text)];

/** What reaches into the passage, in order, with overlaps joined. */
export function foundIn({ text, start, end }: Passage, find: Finder): Found[] {
  const joined: Found[] = [];
  for (const found of find(text).toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (found.end <= start || found.start >= end) continue;
    if (last && found.start < last.end) last.end = Math.max(last.end, found.end);
    else joined.push({ ...found });
  }
  return joined;
}

export function mask(passage: Passage, find: Finder = findByPattern): string {
  let [masked, at] = ["", passage.start];
  for (const { kind, start, end } of foundIn(passage, find)) {
    masked += `${passage.text.slice(at, start)}[${kind}]`;
    at = end;
  }
  return masked + passage.text.slice(at, passage.end);
}
