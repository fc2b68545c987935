// The models' matches for a topic's themes: those of the analysis, or of the last time that they were counted again.

import { compare } from "../core/collections.js";
import type { Theme, ThemeMatch, TopicResult } from "../core/result.js";
import { comparable } from "../text/visible.js";
import { type Definition, definitionOf, type EditedTheme } from "./codebook.js";
import type { List } from "./list.js";

export type CodedText = NonNullable<TopicResult["coded"]>[number];

export interface ThemeCount extends Pick<TopicResult, "reliability"> {
  /** Each with its own matches, and a key for each definition that it was counted by. */
  themes: (Pick<Theme, "matches" | "reliability"> & { keys: string[] })[];
  /** The rows that were learned from. */
  coded: CodedText[];
}

export const definitionKeys = (definitions: readonly Definition[], stance: Theme["stance"] = null): string[] =>
  definitions.map(({ id, wordings, description, examples }) =>
    JSON.stringify([id, stance, wordings, description, examples]),
  );

/** The coded rows, in the order of coding, less those of either audit: what is learned from would pass it unfairly. */
export function rowsToLearnFrom({ codebook, audited }: List, { responses }: TopicResult): CodedText[] {
  const judged = responses.filter(({ id }) => audited.has(id) || codebook.audited.has(id));
  const held = new Set(judged.map(({ text }) => comparable(text)));
  return [...codebook.coded].flatMap(([key, row]) => (held.has(key) ? [] : [row]));
}

/**
 * The rows that a language model coded and no person has. They follow a merge or a deletion, and are all set aside once
 * there is a theme that the model was never shown.
 */
export function modelRows({ codebook }: List, { themes = [], modelCoded = [] }: TopicResult): CodedText[] {
  const shown = new Set(definitionKeys(themes.map(definitionOf)));
  const own = codebook.themes.filter(({ id, isHeading }) => !isHeading || themes.some((theme) => theme.id === id));
  if (!own.every(({ definitions }) => definitionKeys(definitions).every((key) => shown.has(key)))) return [];
  const holders = (codes: string[]) =>
    own.filter(({ definitions }) => definitions.some(({ id }) => codes.includes(id)));
  return modelCoded.flatMap(({ text, codes }) =>
    codebook.coded.has(comparable(text)) ? [] : [{ text, codes: holders(codes).map(({ id }) => id) }],
  );
}

const signature = (rows: readonly CodedText[]): string =>
  JSON.stringify(rows.map(({ text, codes }) => JSON.stringify([text, codes.toSorted()])).sort(compare));

const countIn = ({ themes = [], coded = [], reliability }: TopicResult): ThemeCount => ({
  themes: themes.map((theme) => ({ ...theme, keys: definitionKeys([definitionOf(theme)], theme.stance) })),
  ...{ coded, reliability },
});

export interface ThemeMatches extends Pick<TopicResult, "reliability"> {
  /** Whether some definition was never counted, or some coded row never learned from. */
  isStale: boolean;
  /** Whether exactly these themes were counted, with none merged or deleted since. */
  isCounted: boolean;
  /** A theme that is stale keeps the matches of its last definitions that were counted. */
  of(theme: EditedTheme): { matches: ThemeMatch[]; stale: boolean } & Pick<Theme, "reliability">;
}

export function themeMatchesFor(list: List, draft: TopicResult, count: ThemeCount | null): ThemeMatches {
  const themes = list.codebook.themes.filter(({ isHeading }) => !isHeading);
  const learned = signature(rowsToLearnFrom(list, draft));
  /** Those that were counted by these definitions and no other. */
  const entriesFor = (from: ThemeCount, keys: readonly string[]): ThemeCount["themes"] =>
    from.themes.filter((entry) => entry.keys.every((key) => keys.includes(key)));
  const covers = (from: ThemeCount, keys: readonly string[]): boolean =>
    entriesFor(from, keys).flatMap((entry) => entry.keys).length === keys.length;
  const wanted = themes.map(({ definitions, stance }) => definitionKeys(definitions, stance));
  const ranked = [...(count ? [count] : []), countIn(draft)]
    .map((from) => ({
      from,
      missing: wanted.filter((keys) => !covers(from, keys)).length,
      isBehind: Number(signature(from.coded) !== learned),
      changes: Math.abs(from.themes.length - list.codebook.themes.length),
    }))
    .sort((a, b) => a.missing - b.missing || a.isBehind - b.isBehind || (a.isBehind ? 0 : a.changes - b.changes));
  const best = ranked[0]!;
  const isStale = themes.length > 0 && best.missing + best.isBehind > 0;
  return {
    isStale,
    isCounted: themes.length === 0 || (!isStale && best.changes === 0),
    reliability: best.from.reliability,
    of({ definitions, earlier, stance, isHeading }) {
      const keys = definitionKeys(definitions, stance);
      const exact = ranked.find(({ from }) => covers(from, keys))?.from;
      const standIn = (): ThemeCount["themes"] => {
        const known = definitionKeys([...definitions, ...earlier.flat()], stance);
        return ranked.map(({ from }) => entriesFor(from, known)).find((some) => some.length > 0) ?? [];
      };
      const entries = exact ? entriesFor(exact, keys) : standIn();
      return {
        matches: entries.flatMap(({ matches }) => matches),
        stale: !exact && !isHeading,
        reliability: entries.length === 1 ? entries[0]!.reliability : undefined,
      };
    },
  };
}
