// A search that is kept as a rule gives its theme to every response that it finds.

import type { Response, ThemeMatch } from "../../core/result.js";
import { searchFor } from "../../text/search.js";
import { sameSide } from "../codes.js";
import type { UncountedTheme } from "./tally.js";

/** Adds those responses to each theme's own matches. One that a person has coded keeps that person's themes. */
export function addSearched(
  themes: readonly UncountedTheme[],
  responses: readonly Response[],
  isCoded: (response: Response) => boolean,
): UncountedTheme[] {
  return themes.map((theme) => {
    if (!theme.searches) return theme;
    const searches = theme.searches.map(searchFor);
    const held = new Set(theme.matches.map(({ responseId }) => responseId));
    const found = responses.flatMap((response): ThemeMatch[] => {
      if (held.has(response.id) || !sameSide(response, { stance: theme.stance ?? null })) return [];
      const span = searches.map((search) => search(response.text)).find(Boolean);
      return span && !isCoded(response) ? [{ responseId: response.id, ...span, score: 1, searched: true }] : [];
    });
    return { ...theme, matches: [...theme.matches, ...found] };
  });
}
