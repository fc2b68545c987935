// Counts a topic's responses against its key points and themes, in one pass over the responses.

import { compare } from "../core/collections.js";
import type { Response, TopicResult } from "../core/result.js";
import type { Draft } from "./codes.js";
import type { Counter, Hit, Students } from "./count-job.js";
import { findAllHits } from "./find-hits.js";
import type { Survey } from "./survey.js";
import { tally } from "./tally.js";
import type { FittedThemes } from "./themes/fit.js";
import { matchThemes } from "./themes/hits.js";
import { placeKeyPoints } from "./themes/place.js";
import { addSearched } from "./themes/searches.js";
import { tallyThemes, type UncountedTheme } from "./themes/tally.js";

/** `remote` counts in place of this machine. */
export async function countTopic(
  survey: Survey,
  drafts: readonly Draft[],
  fitted: FittedThemes | null,
  remote?: Counter,
): Promise<TopicResult> {
  const { topic, responses, skipped, campaigns, threshold } = survey;
  const found = await findAllHits(survey, responses, drafts, fitted, remote);
  const authorOf = campaigns.length > 0 ? survey.authorOf : undefined;
  const rows = { topic, denominator: responses.length, responses, skipped, ...describeStudents(found.students) };
  const letters = campaigns.length > 0 ? { campaigns } : {};
  if (!fitted) return { ...rows, ...tally(responses, drafts, found.keyPoints, threshold, authorOf), ...letters };

  const own = matchThemes(fitted, responses, found.themes);
  const members = drafts.map((): string[] => []);
  for (const [index, hits] of found.keyPoints.entries())
    for (const [point, score] of hits) if (score >= threshold) members[point]!.push(responses[index]!.id);
  const places = placeKeyPoints(drafts, members, own);
  const placed = drafts.map((draft, point) => ({ ...draft, theme: places[point]! }));
  const hits = found.keyPoints.map((all, index) => asCoded(all, responses[index]!, placed, own, fitted));
  const { keyPoints, unmatched } = tally(responses, placed, hits, threshold, authorOf);
  const searched = addSearched(own, responses, ({ text }) => fitted.codedAs(text) !== undefined);
  const { themes, uncoded } = tallyThemes(searched, { responses, keyPoints, ...letters });
  const modelCoded = fitted.modelCoded?.map(({ text, themes }) => ({ text, codes: themes.map((at) => own[at]!.id) }));
  const counted = {
    ...rows,
    themes,
    keyPoints,
    unmatched,
    uncoded,
    ...letters,
    ...(modelCoded?.length && { modelCoded }),
  };
  if (fitted.reliability) return { ...counted, reliability: fitted.reliability };
  return fitted.codes.some(({ id }) => id === null) ? numberByCount(counted) : counted;
}

function describeStudents(students: Students | undefined): Pick<TopicResult, "students"> {
  const round = (value: number): number => Math.round(value * 1000) / 1000;
  const describe = (student: Students[keyof Students]) =>
    student && { share: round(student.trust.share), agreement: round(student.trust.agreement) };
  return students ? { students: { keyPoints: describe(students.keyPoints), themes: describe(students.themes) } } : {};
}

/** A row that a person coded makes no key point of a theme that they didn't give it. */
function asCoded(
  hits: Hit[],
  { text }: Response,
  drafts: readonly Draft[],
  themes: readonly UncountedTheme[],
  { codedAs }: FittedThemes,
): Hit[] {
  const coded = codedAs(text)?.map((theme) => themes[theme]!.id);
  return coded ? hits.filter(([point]) => !drafts[point]!.theme || coded.includes(drafts[point]!.theme!)) : hits;
}

/** Sorts found themes, and gives them ids in that order. */
function numberByCount(topic: TopicResult): TopicResult {
  const sorted = topic.themes!.toSorted(
    (a, b) => b.count - a.count || compare(a.label, b.label) || compare(a.stance ?? "", b.stance ?? ""),
  );
  const ids = new Map(sorted.map(({ id }, rank) => [id, `t${rank + 1}`]));
  return {
    ...topic,
    themes: sorted.map((theme) => ({ ...theme, id: ids.get(theme.id)! })),
    keyPoints: topic.keyPoints.map((point) => ({ ...point, theme: point.theme && ids.get(point.theme)! })),
    ...(topic.modelCoded && {
      modelCoded: topic.modelCoded.map(({ text, codes }) => ({ text, codes: codes.map((id) => ids.get(id)!) })),
    }),
  };
}
