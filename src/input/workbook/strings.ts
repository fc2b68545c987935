// The text of a cell, which is kept in the cell or in a table that all sheets share, whole or in runs of rich text.
import { LIMITS } from "../limits.js";
import type { Archive } from "./archive.js";
import { MAX_CELLS, MAX_CHARACTERS, tooLong, tooManyCells, tooMuchText } from "./refusals.js";
import { visit } from "./xml.js";

const ESCAPE = /_x([0-9A-Fa-f]{4})_/g;

/** Office writes what XML can't hold as _xHHHH_, and a literal "_x" of that shape as _x005F_x. */
export const unescapeText = (text: string): string =>
  text.replace(ESCAPE, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** A copy, since a slice of the XML would keep all the markup around it in memory. */
export const ownText = (stored: string): string => unescapeText(Buffer.from(stored).toString());

/** A phonetic run (rPh) is a reading aid above Japanese text, and no part of it. */
export const isShownText = (name?: string, parent?: string): boolean => name === "t" && parent !== "rPh";

/** Stops endless runs early. The exact length is checked where a cell uses the text, and can be named. */
export function extend(text: string, more: string): string {
  if (text.length + more.length > LIMITS.cellCharacters * "_x0000_".length) throw tooLong();
  return text + more;
}

export function readSharedStrings(archive: Archive, path: string): string[] {
  const strings: string[] = [];
  let text = "";
  let characters = 0;
  visit(archive, path, {
    text(more, name, parent) {
      if (isShownText(name, parent)) text = extend(text, more);
    },
    close(name) {
      if (name !== "si") return;
      characters += text.length;
      if (characters > MAX_CHARACTERS) throw tooMuchText();
      if (strings.push(ownText(text)) > MAX_CELLS) throw tooManyCells();
      text = "";
    },
  });
  return strings;
}
