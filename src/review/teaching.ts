// Counts a review's themes again from what a person has coded, and says what to code next.

import { sameSide } from "../assign/codes.js";
import { groupBy, sum } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { ThemeInput } from "../core/inputs.js";
import type { TopicResult } from "../core/result.js";
import { type Coding, openCoding } from "../pipeline/coding.js";
import type { MatchOptions } from "../pipeline/options.js";
import { comparable } from "../text/visible.js";
import { auditOrder } from "./audit.js";
import { findTheme, joinDefinitions } from "./codebook.js";
import type { List } from "./list.js";
import { listOf, type Review, reviewedTopic } from "./review.js";
import { type CodedText, definitionKeys, modelRows, rowsToLearnFrom, type ThemeCount } from "./theme-counts.js";
import { codesById } from "./themes.js";

/** The start of the audit's order is never offered for coding: this many responses, or this share of a small topic. */
const FOR_THE_AUDIT = { most: 100, share: 0.2 };
/** How many of the latest coded rows are left out, to see what they changed. */
const RECENT = 20;

/** What the latest coded rows did. When they change little, more of them will too. */
export interface Effect {
  rows: number;
  /** The share of the other responses' themes that they changed. */
  changed: number;
}

/** The responses with no theme but a catch-all, or the rest. */
export type Among = "uncoded" | "others";

export interface Teacher {
  count(): ThemeCount;
  /** The ids of the responses that would teach most. `effect` is null until enough are coded to tell. */
  next(count: number, skipped: readonly string[]): { responseIds: string[]; effect: Effect | null };
  /** The ids of the responses that lack a theme and are most like its own. */
  similar(themeId: string, count: number, among?: Among): string[];
}

type Options = Pick<MatchOptions, "threads" | "cache" | "onProgress">;

/** Labels are left out, so that renaming a theme reads nothing again. */
const codebookOf = ({ codebook }: List): ThemeInput[] =>
  codebook.themes.map((theme) => {
    const { parent, stance, catchAll } = theme;
    const definition = joinDefinitions(theme);
    return { ...definition, label: definition.wordings[0]!, parent, stance, catchAll };
  });

/** For one review as it changes. The models read a topic's responses again only when its themes have changed. */
export function createTeaching(): (review: Review, topic: number, options: Options) => Promise<Teacher> {
  const read = new Map<number, { key: string; coding: Coding }>();
  return async (review, index, options) => {
    const [list, draft] = [listOf(review, index), review.draft.topics[index]!];
    const codebook = codebookOf(list);
    if (codebook.length === 0) throw new KpaError("This question has no themes. Add one first.");
    const key = JSON.stringify(codebook);
    if (read.get(index)?.key !== key) {
      const { model, strictness } = review.draft.run.options;
      // Rows that were coded in another file have to be read too.
      const learnFrom = [...(draft.coded ?? []), ...(draft.modelCoded ?? [])].map(({ text }) => ({ text, codes: [] }));
      const settings = { ...options, model, strictness, learnFrom, topic: draft.topic ?? undefined };
      read.set(index, { key, coding: await openCoding(draft.responses, codebook, settings) });
    }
    return teacherFor(read.get(index)!.coding, list, draft, () => reviewedTopic(review, index));
  };
}

function teacherFor(coding: Coding, list: List, draft: TopicResult, reviewed: () => TopicResult): Teacher {
  const coded = rowsToLearnFrom(list, draft);
  const byModel = modelRows(list, draft).map((row) => ({ ...row, byModel: true }));
  const isCoded = codesById(list.codebook, draft.responses);
  return {
    count() {
      const { themes, reliability } = coding.count([...coded, ...byModel]);
      const counted = themes.map(({ id, matches, reliability }) => {
        const { definitions, stance } = findTheme(list.codebook, id);
        return { keys: definitionKeys(definitions, stance), matches, reliability };
      });
      return { themes: counted, coded, reliability };
    },
    next(count, skipped) {
      const reserved = Math.min(FOR_THE_AUDIT.most, Math.floor(FOR_THE_AUDIT.share * draft.denominator));
      const audits = [...auditOrder(draft).slice(0, reserved), ...list.audited, ...list.codebook.audited];
      const chosen = coding.next([...coded, ...byModel], count, new Set([...audits, ...skipped, ...isCoded.keys()]));
      return {
        responseIds: chosen.map(({ responseId }) => responseId),
        effect: effectOf((rows) => coding.count([...rows, ...byModel]), coded, isCoded),
      };
    },
    similar(themeId, count, among = "uncoded") {
      const theme = findTheme(list.codebook, themeId);
      const { themes = [], uncoded = [] } = reviewed();
      const { matches } = themes.find(({ id }) => id === themeId)!;
      if (matches.length === 0) throw new KpaError("This theme has no responses to go by. Give it one or two first.");
      const left = themes.flatMap((own) => (own.catchAll ? own.matches.map(({ responseId }) => responseId) : []));
      const [bare, held] = [new Set([...uncoded, ...left]), new Set(matches.map(({ responseId }) => responseId))];
      const isOpen = (id: string): boolean =>
        bare.has(id) === (among === "uncoded") && !held.has(id) && !isCoded.has(id);
      const fitting = draft.responses.filter((own) => isOpen(own.id) && sameSide(own, theme));
      // Responses with one text are coded together, but assigned one by one.
      const distinct = groupBy(fitting, ({ id, text }) => (among === "uncoded" ? comparable(text) : id));
      const ids = [...distinct.values()].map(([first]) => first!.id);
      // The best matches stand for a large theme.
      const typical = matches.slice(0, 50).map(({ responseId }) => responseId);
      return coding.similar(typical, ids, count);
    },
  };
}

function effectOf(
  count: Coding["count"],
  coded: readonly CodedText[],
  isCoded: ReadonlyMap<string, unknown>,
): Effect | null {
  if (coded.length < RECENT) return null;
  const [before, now] = [coded.slice(0, -RECENT), coded].map((rows) => count(rows));
  const [was, is] = [before!, now!].map(
    ({ themes }) =>
      new Set(
        themes.flatMap(({ id, catchAll, matches }) =>
          catchAll
            ? []
            : matches.flatMap(({ responseId }) => (isCoded.has(responseId) ? [] : [`${id}\n${responseId}`])),
        ),
      ),
  );
  const kept = sum([...is!].map((pair) => Number(was!.has(pair))));
  const all = was!.size + is!.size - kept;
  return { rows: RECENT, changed: all > 0 ? 1 - kept / all : 0 };
}
