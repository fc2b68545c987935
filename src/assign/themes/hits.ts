// A response's themes, as the hits of a counting job and as the matches of a result.

import { topIndices } from "../../core/collections.js";
import type { Response, ThemeMatch } from "../../core/result.js";
import { comparable } from "../../text/visible.js";
import type { Hit } from "../count-job.js";
import { labelOf } from "./codebook.js";
import type { FittedThemes } from "./fit.js";
import type { Reading } from "./read.js";
import { chooseThemes, scoreThemes, type ThemeModel } from "./scores.js";
import type { UncountedTheme } from "./tally.js";

/** Best first. A response with no theme gets a hit of score 0 for the likeliest, which carries its sentiment. */
export function themeHits(reading: Reading, model: ThemeModel, scores = scoreThemes(reading, model)): Hit[] {
  const { evidence } = reading;
  const [likeliest = 0] = topIndices(
    evidence.map((own) => own?.logit ?? Number.NEGATIVE_INFINITY),
    1,
  );
  const toHit = (theme: number, score: number): Hit[] => {
    const own = evidence[theme];
    const sentiment = own?.sentiment ?? evidence[likeliest]?.sentiment;
    return !own ? [] : [sentiment ? [theme, score, own.start, own.end, sentiment] : [theme, score, own.start, own.end]];
  };
  const chosen = chooseThemes(scores, model.thresholds).sort((a, b) => scores[b]! - scores[a]!);
  return chosen.length > 0 ? chosen.flatMap((theme) => toHit(theme, scores[theme]!)) : toHit(likeliest, 0);
}

/** For each theme, the ids of its responses among those that it was fitted on. */
export function sampleMembers(fitted: FittedThemes): Set<string>[] {
  const responses = fitted.sample.map(({ response }) => response);
  const hits = fitted.sample.map(({ reading }) => themeHits(reading, fitted.model));
  return matchThemes(fitted, responses, hits).flatMap(({ catchAll, matches }) =>
    catchAll ? [] : [new Set(matches.map(({ responseId }) => responseId))],
  );
}

/** Each theme with its own matches. A row that a person coded has that person's themes, and no others. */
export function matchThemes(
  { codes, codedAs, byTheme, list, modelCoded = [] }: FittedThemes,
  responses: readonly Response[],
  found: readonly (readonly Hit[])[],
): UncountedTheme[] {
  const matches = codes.map((): ThemeMatch[] => []);
  const catchAlls = [...codes.keys()].filter((theme) => codes[theme]!.catchAll);
  const byModel = new Set(modelCoded.map(({ text }) => comparable(text)));
  for (const [index, { id: responseId, text }] of responses.entries()) {
    const overall = found[index]![0]?.[4];
    const hits = found[index]!.filter(([, score]) => score > 0);
    const coded = codedAs(text);
    const accepted = coded && !byModel.has(comparable(text)) && ({ accepted: true } as const);
    // Every response is offered to a catch-all, and the tally keeps those that have no other theme.
    for (const theme of new Set([...(coded ?? hits.map(([own]) => own)), ...catchAlls])) {
      const [, score = 1, start = 0, end = text.length, sentiment = overall] =
        hits.find(([own]) => own === theme) ?? [];
      // A spread here would double the memory of a large survey's matches.
      const match = sentiment ? { responseId, start, end, score, sentiment } : { responseId, start, end, score };
      matches[theme]!.push(coded?.includes(theme) ? { ...match, score: 1, ...accepted } : match);
    }
  }
  return codes.map((code, theme) => ({
    id: code.id ?? `t${theme + 1}`,
    label: labelOf(code),
    description: code.description,
    ...(code.modelWritten && { modelWritten: true }),
    parent: code.parent,
    ...(code.stance && { stance: code.stance }),
    ...(code.examples.length > 0 && { examples: code.examples }),
    ...(code.label !== null && { wordings: code.wordings }),
    ...(code.searches?.length && { searches: code.searches }),
    ...(code.catchAll && { catchAll: true }),
    ...(byTheme && list.themes[theme]!.wordings.length > 0 && { reliability: byTheme[theme] }),
    matches: matches[theme]!,
  }));
}
