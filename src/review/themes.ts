// A topic's themes as a person has edited and coded them, counted.

import { addSearched } from "../assign/themes/searches.js";
import { tallyThemes, type UncountedTheme } from "../assign/themes/tally.js";
import type { Response, ThemeMatch, TopicResult } from "../core/result.js";
import { comparable } from "../text/visible.js";
import { scoreThemeAudit } from "./audit.js";
import { type Codebook, type EditedTheme, joinDefinitions } from "./codebook.js";
import type { List } from "./list.js";
import { modelRows, rowsToLearnFrom, type ThemeMatches } from "./theme-counts.js";

/** Comparing every text again after each edit would take most of its time. */
const comparableTexts = new WeakMap<readonly Response[], string[]>();

/** The themes that a person gave each response, by its id. */
export function codesById({ coded }: Codebook, responses: readonly Response[]): Map<string, string[]> {
  if (coded.size === 0) return new Map();
  const keys = comparableTexts.get(responses) ?? responses.map(({ text }) => comparable(text));
  comparableTexts.set(responses, keys);
  return new Map(
    responses.flatMap(({ id }, row) => (coded.has(keys[row]!) ? [[id, coded.get(keys[row]!)!.codes]] : [])),
  );
}

/** `topic` has its key points counted, and the draft's themes. With `isRanked`, the themes are sorted by count. */
export function withThemes(topic: TopicResult, list: List, found: ThemeMatches, isRanked: boolean): TopicResult {
  const { themes: _, uncoded: _uncoded, reliability: _reliability, coded: _coded, modelCoded: _model, ...rest } = topic;
  const { codebook } = list;
  if (codebook.themes.length === 0) return rest;
  const codes = codesById(codebook, topic.responses);
  const lengths = new Map(topic.responses.map(({ id, text }) => [id, text.length]));
  const own = codebook.themes.map((theme): UncountedTheme => {
    const { id, label, parent, stance, catchAll, searches } = theme;
    const { wordings, description, examples } = joinDefinitions(theme);
    const { matches, stale, reliability } = found.of(theme);
    return {
      ...{ id, label, description, parent },
      ...(topic.themes?.some((own) => own.modelWritten && own.id === id && own.label === label) && {
        modelWritten: true,
      }),
      ...(stance && { stance }),
      ...(examples.length > 0 && { examples }),
      ...((wordings.length > 1 || wordings[0] !== label) && { wordings }),
      ...(searches.length > 0 && { searches }),
      ...(catchAll && { catchAll }),
      ...(stale && { stale }),
      ...(reliability && { reliability }),
      matches: decide(theme, matches, codes, lengths),
    };
  });
  const searched = addSearched(own, topic.responses, ({ id }) => codes.has(id));
  const { themes, uncoded } = tallyThemes(searched, topic);
  if (isRanked) themes.sort((a, b) => b.count - a.count);
  const stillUncoded = new Set([...uncoded, ...themes.flatMap((own) => (own.catchAll ? own.matches : [])).map(idOf)]);
  const suggestedThemes = topic.suggestedThemes
    ?.filter(({ label }) => !codebook.themes.some((theme) => joinDefinitions(theme).wordings.includes(label)))
    .map((theme) => ({ ...theme, responseIds: theme.responseIds.filter((id) => stillUncoded.has(id)) }))
    .map((theme) => ({ ...theme, count: theme.responseIds.length }))
    .filter(({ count }) => count > 0);
  const modelCoded = modelRows(list, topic);
  return {
    ...{ ...rest, themes, uncoded },
    ...(suggestedThemes && { suggestedThemes }),
    ...(found.reliability && { reliability: found.reliability }),
    ...(codebook.coded.size > 0 && { coded: rowsToLearnFrom(list, topic) }),
    ...(modelCoded.length > 0 && { modelCoded }),
    ...(codebook.audited.size > 0 && { themeAudit: scoreThemeAudit(codebook, themes) }),
  };
}

const idOf = ({ responseId }: ThemeMatch): string => responseId;

/** A theme's own matches: the models', except where a person has decided. */
function decide(
  theme: EditedTheme,
  read: readonly ThemeMatch[],
  codes: ReadonlyMap<string, readonly string[]>,
  lengths: ReadonlyMap<string, number>,
): ThemeMatch[] {
  const best = new Map<string, ThemeMatch>();
  for (const match of read) {
    const isOwn = !match.inherited && !match.searched;
    if (isOwn && match.score > (best.get(match.responseId)?.score ?? -1)) best.set(match.responseId, match);
  }
  const chosen = new Set([
    ...[...theme.assigned].filter((id) => !codes.has(id)),
    ...[...codes].flatMap(([id, own]) => (own.includes(theme.id) ? [id] : [])),
  ]);
  // A match that was counted as accepted, and is no longer chosen, is from a decision that was undone.
  const isModels = ({ responseId, accepted }: ThemeMatch): boolean =>
    !accepted && !chosen.has(responseId) && (theme.catchAll || !codes.has(responseId));
  return [
    ...[...best.values()].filter(isModels),
    ...[...chosen].map((responseId): ThemeMatch => {
      const match = best.get(responseId) ?? { responseId, start: 0, end: lengths.get(responseId)! };
      return { ...match, score: 1, accepted: true };
    }),
  ];
}
