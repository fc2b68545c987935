// From each theme's own matches to its count. A theme holds its key points' responses, and a net its themes', each
// counted once. It needs no model, so a review calls it again after each edit.

import { compare, groupBy } from "../../core/collections.js";
import type { Sentiment, Theme, ThemeMatch, TopicResult } from "../../core/result.js";
import { campaignAuthors } from "../campaigns.js";

/** A theme whose figures are yet to be worked out. Matches that are marked `inherited` are ignored. */
export type UncountedTheme = Omit<Theme, "count" | "share">;

type Counted = Pick<TopicResult, "responses" | "keyPoints" | "campaigns">;

/** Intervals, weights and groups are left to `addShares`. */
export function tallyThemes(
  themes: readonly UncountedTheme[],
  { responses, keyPoints, campaigns }: Counted,
): { themes: Theme[]; uncoded: string[] } {
  const children = groupBy(themes, ({ parent }) => parent);
  const pointsOf = groupBy(keyPoints, ({ theme }) => theme);
  const withSentiment = themes.some(({ matches }) => matches.some(({ sentiment }) => sentiment));
  const held = new Map<UncountedTheme, Map<string, ThemeMatch>>();

  function gather(theme: UncountedTheme): Map<string, ThemeMatch> {
    const all = new Map<string, ThemeMatch>();
    for (const match of theme.matches) if (!match.inherited) all.set(match.responseId, match);
    const below = (children.get(theme.id) ?? []).filter(({ catchAll }) => !catchAll).map(gather);
    const fromThemes = below.flatMap((matches) => [...matches.values()]);
    const fromPoints = (pointsOf.get(theme.id) ?? []).flatMap(({ matches }) => {
      const sentiment = commonest(matches.map(({ responseId }) => all.get(responseId)?.sentiment));
      return matches
        .filter(({ responseId }) => !all.has(responseId))
        .map((match): ThemeMatch => ({ ...match, ...(sentiment && { sentiment }) }));
    });
    for (const [id, copies] of groupBy([...fromThemes, ...fromPoints], ({ responseId }) => responseId))
      if (!all.has(id)) all.set(id, inherit(copies));
    // A catch-all in a net takes the net's responses that the net's other themes don't.
    const placed = new Set(fromThemes.map(({ responseId }) => responseId));
    for (const other of (children.get(theme.id) ?? []).filter(({ catchAll }) => catchAll)) {
      const rest = [...all.values()].filter(({ responseId }) => !placed.has(responseId));
      for (const [id, match] of fillCatchAll(other, rest)) if (!all.has(id)) all.set(id, inherit([match]));
    }
    held.set(theme, all);
    return all;
  }

  /** It also keeps what a person put in it, and what it holds. */
  function fillCatchAll(theme: UncountedTheme, rest: readonly ThemeMatch[]): Map<string, ThemeMatch> {
    const read = new Map(theme.matches.map((match) => [match.responseId, match]));
    const taken = rest.map(({ inherited, accepted, searched, ...match }) => read.get(match.responseId) ?? match);
    return gather({ ...theme, matches: [...taken, ...theme.matches.filter(({ accepted }) => accepted)] });
  }

  const top = children.get(null) ?? [];
  const coded = new Set(top.filter(({ catchAll }) => !catchAll).flatMap((theme) => [...gather(theme).keys()]));
  for (const other of top.filter(({ catchAll }) => catchAll)) {
    const rest = responses
      .filter(({ id, stance }) => !coded.has(id) && (!other.stance || stance === other.stance))
      .map(({ id, text }) => ({ responseId: id, start: 0, end: text.length, score: 1 }));
    for (const id of fillCatchAll(other, rest).keys()) coded.add(id);
  }

  const matchesOf = new Map([...held].map(([{ id }, matches]) => [id, [...matches.values()]]));
  const textOf = new Map(responses.map(({ id, text }) => [id, text]));
  const authorOf = campaigns && campaignAuthors(campaigns);
  const counted = themes.map(({ matches: _, sentiment: __, ...theme }): Theme => {
    const matches = matchesOf
      .get(theme.id)!
      .map((match) => (withSentiment && !match.sentiment ? { ...match, sentiment: "neutral" as const } : match))
      .sort(
        (a, b) =>
          b.score - a.score ||
          compare(textOf.get(a.responseId)!, textOf.get(b.responseId)!) ||
          compare(a.responseId, b.responseId),
      );
    const total = (kind: Sentiment): number => matches.filter(({ sentiment }) => sentiment === kind).length;
    return {
      ...theme,
      count: matches.length,
      share: matches.length / Math.max(1, responses.length),
      ...(withSentiment && {
        sentiment: { positive: total("positive"), negative: total("negative"), neutral: total("neutral") },
      }),
      ...(authorOf && { distinctCount: new Set(matches.map(({ responseId }) => authorOf(responseId))).size }),
      matches,
    };
  });
  return { themes: counted, uncoded: responses.flatMap(({ id }) => (coded.has(id) ? [] : [id])) };
}

/** One response's matches, as one. Praise for one thing and a complaint about another make it neutral. */
function inherit(copies: readonly ThemeMatch[]): ThemeMatch {
  const { accepted, searched, sentiment: _, ...best } = copies.reduce((a, b) => (b.score > a.score ? b : a));
  const sentiments = new Set(
    copies.flatMap(({ sentiment }) => (sentiment && sentiment !== "neutral" ? [sentiment] : [])),
  );
  return { ...best, ...(sentiments.size === 1 && { sentiment: [...sentiments][0] }), inherited: true };
}

function commonest(sentiments: readonly (Sentiment | undefined)[]): Sentiment | undefined {
  const groups = [...groupBy(sentiments.filter(Boolean), (sentiment) => sentiment)];
  return groups.sort(([a, m], [b, n]) => n.length - m.length || compare(a!, b!))[0]?.[0];
}
