// Checks the rows that a person has coded against a topic's codebook.

import { z } from "zod";
import type { Example } from "../assign/themes/teach.js";
import { compare } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { CodedRow } from "../core/inputs.js";
import { optionalText, parseList, quote } from "../core/validate.js";
import { comparable } from "../text/visible.js";
import { type PreparedTheme, themeFinder } from "./codebook.js";
import { shareOut } from "./share-out.js";

const codedRow = z.object(
  {
    text: z.string("a string"),
    codes: z.array(z.union([z.string(), z.number()], "a string or a number"), "a list of ids or labels"),
    byModel: z.boolean("true or false").nullish(),
    topic: optionalText,
    row: z.int("a whole number").nullish(),
  },
  "an object with a text and codes",
);

/** For each topic, one example for each distinct text, in an order that doesn't depend on that of the rows. */
export function prepareCodedRows(
  learnFrom: readonly CodedRow[],
  topics: readonly { topic: string | null; themes: readonly PreparedTheme[] }[],
  warn: (message: string) => void,
): Example[][] {
  const rows = parseList("learnFrom", learnFrom, codedRow).map((row, index) => ({ ...row, row: row.row ?? index + 1 }));
  const names = topics.map(({ topic }) => topic);
  return shareOut(rows, names, { noun: "coded row", warn, optional: true }).map((own, place) => {
    const { themes } = topics[place]!;
    const find = themeFinder(themes);
    const examples = new Map<string, Example>();
    const byPerson = new Set(own.flatMap(({ text, byModel }) => (byModel ? [] : [comparable(text)])));
    for (const { text, codes, row, byModel } of own) {
      const places = codes.map((code) => {
        const found = find(String(code));
        if (found.length === 1) return themes.indexOf(found[0]!);
        const problem =
          found.length > 1
            ? "which several themes have as their label. Give its code"
            : "which is not in the codebook. Correct it, or add it there";
        throw new KpaError(`Row ${row} of the coded rows has the code ${quote(String(code))}, ${problem}.`);
      });
      if (text.trim() === "") continue;
      const key = comparable(text);
      if (byModel && byPerson.has(key)) continue;
      const earlier = examples.get(key);
      examples.set(key, {
        text: earlier && compare(earlier.text, text) < 0 ? earlier.text : text,
        themes: [...new Set([...(earlier?.themes ?? []), ...places])].sort((a, b) => a - b),
        ...(byModel && { byModel }),
      });
    }
    return [...examples.values()].sort((a, b) => compare(a.text, b.text));
  });
}
