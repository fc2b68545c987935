// Puts each key point under a theme.

import { groupBy, topIndices } from "../../core/collections.js";
import { type Draft, sameSide } from "../codes.js";
import type { UncountedTheme } from "./tally.js";

/** A key point sits under a theme only if that has this share of its responses, and more than one. */
const LEAST_SHARE = 0.4;

/**
 * The id of each key point's theme: the one that was supplied, or else the one that has most of its responses.
 * `members` holds the ids of each key point's responses. A point goes where its more general point goes.
 */
export function placeKeyPoints(
  drafts: readonly Draft[],
  members: readonly (readonly string[])[],
  themes: readonly UncountedTheme[],
): (string | null)[] {
  const open = themes.filter(({ catchAll }) => !catchAll);
  const scores = open.map(({ matches }) => new Map(matches.map(({ responseId, score }) => [responseId, score])));
  const nets = groupBy(themes, ({ parent }) => parent);
  const own = drafts.map((draft, point) => {
    if (draft.theme) return draft.theme;
    const ids = members[point]!;
    const least = Math.max(LEAST_SHARE * ids.length, Math.min(2, ids.length));
    const weights = open.map((theme, place) => {
      const held = ids.flatMap((id) => scores[place]!.get(id) ?? []);
      if (!sameSide(draft, { stance: theme.stance ?? null }) || held.length < least) return 0;
      // A theme in a net says more than the net does.
      return held.sort().reduce((sum, score) => sum + score, 0) / (nets.has(theme.id) ? 2 : 1);
    });
    const [best] = topIndices(weights, 1);
    return best !== undefined && weights[best]! > 0 ? open[best]!.id : null;
  });
  const places = new Map(drafts.map(({ id }, point) => [id, point]));
  const themeOf = (point: number): string | null => {
    const { theme, under, parent } = drafts[point]!;
    const above = under ?? (parent === null ? undefined : places.get(parent));
    return theme ?? (above === undefined ? own[point]! : themeOf(above));
  };
  return drafts.map((_, point) => themeOf(point));
}
