// Checks a supplied codebook, and shares it out among the topics.

import { z } from "zod";
import { labelOf, type ThemeCode, withoutNetMark } from "../assign/themes/codebook.js";
import { groupBy } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { KeyPointInput, ThemeInput } from "../core/inputs.js";
import { optionalId, optionalStance, optionalText, parseList, quote } from "../core/validate.js";
import { comparable } from "../text/visible.js";
import { shareOut } from "./share-out.js";

export const MOST_THEMES = 1000;
export const DEEPEST_NET = 20;

const CATCH_ALL =
  /^(?:(?:all |any )?others?|misc(?:ellaneous)?|(?:anything|everything|something) else|unclassified|uncategori[sz]ed|not (?:elsewhere|otherwise) (?:classified|specified)|none of (?:the above|these)|sonstiges?|andere|autres?|divers|otr[oa]s?|其他|其它)(?: (?:others?|misc(?:ellaneous)?|comments?|mentions?|issues?|reasons?|responses?|answers?|topics?|themes?|feedback|specify|please specify|unclear|general))*$/;

export const isCatchAll = (label: string): boolean =>
  CATCH_ALL.test(comparable(label.replace(/[^\p{L}\p{N}]+/gu, " ")));

export type PreparedTheme = ThemeCode & { id: string };

export interface PreparedCodebook {
  themes: PreparedTheme[];
  /** Those that the codebook lists under its themes. */
  keyPoints: KeyPointInput[];
}

const words = z.string("a string").refine((text) => text.trim() !== "", "some words");
const themeInput = z.object(
  {
    label: words,
    id: optionalId,
    // The names of a codebook's columns serve too.
    code: optionalId,
    parent: optionalId,
    net: optionalId,
    topic: optionalText,
    stance: optionalStance,
    description: optionalText,
    examples: z.array(z.string("a string"), "a list of strings").nullish(),
    wordings: z.array(words, "a list of strings").nullish(),
    searches: z.array(words, "a list of strings").nullish(),
    catchAll: z.boolean("true or false").nullish(),
    modelWritten: z.boolean("true or false").nullish(),
    keyPoints: z.array(z.custom<string | KeyPointInput>(), "a list").nullish(),
    row: z.int("a whole number").nullish(),
  },
  "a string or an object with a label",
);

type Line = z.infer<typeof themeInput> & { row: number };

const given = (value: string | number | null | undefined): string | null => String(value ?? "").trim() || null;
/** pandas writes the number 12 as "12.0" in a column that has an empty cell. */
const withoutPoint = (code: string): string => code.replace(/^(\d+)\.0$/, "$1");
const fault = ({ row }: Line, problem: string): KpaError => new KpaError(`Row ${row} of the codebook ${problem}`);

/** One codebook for each of `topics`. */
export function prepareCodebook(
  codebook: readonly (string | ThemeInput)[],
  topics: readonly (string | null)[],
  warn: (message: string) => void,
): PreparedCodebook[] {
  const objects = Array.isArray(codebook)
    ? codebook.map((line) => (typeof line === "string" ? { label: line } : line))
    : codebook;
  const lines = parseList("codebook", objects, themeInput).map((line, index) => ({
    ...line,
    row: line.row ?? index + 1,
  }));
  if (lines.length === 0) throw new KpaError("The codebook is empty. Give at least one code to count against.");
  return shareOut(lines, topics, { noun: "code", warn }).map(prepareLines);
}

function prepareLines(lines: readonly Line[]): PreparedCodebook {
  if (lines.length > MOST_THEMES)
    throw new KpaError(`The codebook has ${lines.length} codes for one question. Give at most ${MOST_THEMES}.`);
  const ids = assignIds(lines);
  const parents = findParents(lines, ids);
  refuseCycles(lines, parents);
  refuseTwins(lines, parents);
  const themes = lines.map((line, index): PreparedTheme => {
    const label = line.label.trim();
    const [first = label, ...more] = line.wordings ?? [];
    return {
      id: ids[index]!,
      label: first === label && more.length === 0 ? null : label,
      wordings: [first, ...more],
      parent: ids[parents[index] ?? -1] ?? null,
      stance: line.stance ?? null,
      description: given(line.description),
      examples: (line.examples ?? []).flatMap((example) => given(example) ?? []),
      ...(line.modelWritten && { modelWritten: true }),
      ...(line.searches && { searches: line.searches }),
      catchAll: line.catchAll ?? (isCatchAll(label) && !parents.includes(index)),
    };
  });
  const keyPoints = lines.flatMap((line, index) =>
    (line.keyPoints ?? []).map((point) => ({
      stance: line.stance,
      ...(typeof point === "string" ? { text: point } : point),
      topic: null,
      theme: ids[index]!,
    })),
  );
  return { themes, keyPoints };
}

function assignIds(lines: readonly Line[]): string[] {
  const owners = new Map<string, Line>();
  const codes = lines.map((line) => {
    const code = given(line.id ?? line.code);
    const earlier = code === null ? undefined : owners.get(code);
    if (earlier) throw fault(line, `repeats the code ${quote(code!)} of row ${earlier.row}. Give each its own.`);
    if (code !== null) owners.set(code, line);
    return code;
  });
  let number = 0;
  return codes.map((code, index) => {
    if (code !== null) return code;
    number = Math.max(number, index) + 1;
    while (owners.has(`t${number}`)) number++;
    return `t${number}`;
  });
}

/** The place of each line's net. Of several with the label, it is the nearest above. */
function findParents(lines: readonly Line[], ids: readonly string[]): (number | null)[] {
  const byLabel = groupBy(lines.keys(), (index) => comparable(withoutNetMark(lines[index]!.label.trim())));
  return lines.map((line, index) => {
    const net = given(line.parent ?? line.net);
    if (net === null) return null;
    const id = [net, withoutPoint(net)].find((code) => ids.includes(code));
    if (id !== undefined) return ids.indexOf(id);
    const named = byLabel.get(comparable(withoutNetMark(net))) ?? [];
    const others = named.filter((other) => other !== index);
    const parent = others.findLast((other) => other < index) ?? others[0] ?? named[0];
    if (parent !== undefined) return parent;
    throw fault(
      line,
      `has the net ${quote(net)}, which is no row's code or label. Correct it, or add a row for the net.`,
    );
  });
}

function refuseCycles(lines: readonly Line[], parents: readonly (number | null)[]): void {
  for (const [index, line] of lines.entries()) {
    const above = new Set<number>();
    for (let net = parents[index] ?? null; net !== null && !above.has(net); net = parents[net] ?? null) above.add(net);
    if (above.has(index))
      throw fault(line, `puts ${quote(line.label)} in a net that leads back to it. Remove one of the nets.`);
    if (above.size > DEEPEST_NET) throw fault(line, `is more than ${DEEPEST_NET} nets deep. Use fewer levels.`);
  }
}

function refuseTwins(lines: readonly Line[], parents: readonly (number | null)[]): void {
  const seen = new Map<string, Line>();
  for (const [index, line] of lines.entries()) {
    const key = JSON.stringify([
      comparable(line.label),
      parents[index],
      line.stance ?? null,
      given(line.id ?? line.code),
    ]);
    const earlier = seen.get(key);
    if (earlier) throw fault(line, `repeats the label ${quote(line.label)} of row ${earlier.row}. Remove one of them.`);
    seen.set(key, line);
  }
}

/** Finds the themes that a name stands for: an id, a label, or a label after its net's, as in "Staff > Attitude". */
export function themeFinder<Theme extends Pick<PreparedTheme, "id" | "label" | "wordings" | "parent">>(
  themes: readonly Theme[],
): (name: string) => Theme[] {
  const key = (name: string): string => comparable(withoutPoint(withoutNetMark(name.trim()))).replace(/ ?[>:] ?/g, ":");
  const byId = new Map(themes.map((theme) => [theme.id, theme]));
  const names = themes.flatMap((theme) => {
    const net = byId.get(theme.parent ?? "");
    const own = [labelOf(theme), ...(net ? [`${labelOf(net)}:${labelOf(theme)}`] : []), theme.id];
    return [...new Set(own.map(key))].map((name) => ({ name, theme }));
  });
  const byName = groupBy(names, ({ name }) => name);
  return (name) =>
    byId.has(name.trim()) ? [byId.get(name.trim())!] : (byName.get(key(name)) ?? []).map(({ theme }) => theme);
}
