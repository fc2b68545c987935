// A later survey, counted against a reviewed one's themes and key points. Both are kept in one result, with the wave as
// a group, so every report compares them, and a later edit applies to both.

import { toCodebook } from "../assign/themes/codebook.js";
import { groupBy, indexBy } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { ResponseInput } from "../core/inputs.js";
import type { Result, TopicResult } from "../core/result.js";
import { codedByModel, codedInReview } from "../input/coded-rows.js";
import type { Models } from "../models/models.js";
import { match } from "../pipeline/match.js";
import type { MatchOptions } from "../pipeline/options.js";
import { comparable } from "../text/visible.js";
import { earlierTopic, type Pairing, WAVE, wavesOf } from "./pairing.js";
import { reviewedResult } from "./review.js";

export interface WaveOptions extends Pick<MatchOptions, "by" | "onProgress"> {
  model: Models;
  /** The name of the earlier wave, if it has none yet, and of the new one. */
  names: readonly [string, string];
  pairs: readonly Pairing[];
}

export async function addWave(
  earlier: Result,
  responses: readonly ResponseInput[],
  { names, pairs, by = [], ...options }: WaveOptions,
): Promise<Result> {
  const waves = wavesOf(earlier).length > 0 ? wavesOf(earlier) : [names[0]];
  if (waves.map(comparable).includes(comparable(names[1])))
    throw new KpaError(`An earlier wave is called ${JSON.stringify(names[1])}. Give this one another name.`);
  const { strictness, verifyAll, keepNonAnswers, stance } = earlier.run.options;
  const counting = { ...options, by, strictness, verifyAll, keepNonAnswers, stance };
  const questions = [...groupBy(responses, ({ topic }) => comparable(topic ?? "")).values()];
  const asked = questions.map((rows) => rows[0]!.topic ?? null);
  const before = earlier.topics.map(({ topic }) => topic);
  const places = asked.map((topic) => {
    const place = earlierTopic(topic, asked, before, pairs);
    if (place !== undefined) return place;
    throw new KpaError(
      `The earlier file has no question ${JSON.stringify(topic)}. It has ${before.map((own) => JSON.stringify(own)).join(", ")}. Pair it with one of them, or leave it out.`,
    );
  });

  const [topics, warnings] = [[] as TopicResult[], new Set<string>()];
  let run: Result["run"] | undefined;
  for (const [index, rows] of questions.entries()) {
    const old = earlier.topics[places[index] ?? -1];
    if (!old) {
      warnings.add(`${JSON.stringify(asked[index])} is left out, as it is paired with no earlier question.`);
      continue;
    }
    const themes = old.themes && {
      codebook: toCodebook(old),
      learnFrom: [...codedInReview(old), ...codedByModel(old)].map(({ topic: _, ...row }) => row),
    };
    const keyPoints = old.keyPoints.map(({ id, text, stance, merged, theme }) => ({ id, text, stance, merged, theme }));
    const counted = await match(rows, keyPoints, { ...counting, ...themes });
    topics.push(join(asEarlier(old, waves), inWave(counted.topics[0]!, names[1])));
    for (const warning of counted.warnings) warnings.add(warning);
    run = counted.run;
  }
  if (!run) throw new KpaError("No question is paired with an earlier one. Pair at least one.");
  const threshold = Math.min(run.threshold, earlier.run.threshold);
  const settings = { ...run.options, by: [...new Set([WAVE, ...by])], waves: [...waves, names[1]] };
  return tallied({ ...earlier, run: { ...run, options: settings, threshold }, topics, warnings: [...warnings] });
}

/** The newest wave alone. Its ids are those of its own file. */
export function onlyLatestWave(result: Result): Result {
  const earlier = wavesOf(result).slice(0, -1);
  const topics = result.topics.map(({ groups: _, audit: _audit, themeAudit: _themeAudit, ...topic }) => {
    const own = withIds(topic, (id) => (isFrom(id, earlier) ? null : id));
    return { ...own, themes: own.themes?.map(({ groups: _groups, ...theme }) => theme) };
  });
  const by = result.run.options.by?.filter((field) => field !== WAVE);
  return tallied({
    ...result,
    run: { ...result.run, options: { ...result.run.options, by, waves: undefined } },
    topics,
  });
}

/** Works every figure out again from the matches. */
const tallied = (draft: Result): Result => reviewedResult({ draft, counts: [], edits: [] });

const inWave = (topic: TopicResult, name: string): TopicResult => ({
  ...topic,
  responses: topic.responses.map((response) => ({ ...response, fields: { ...response.fields, [WAVE]: name } })),
});

const isFrom = (id: string, waves: readonly string[]): boolean => waves.some((wave) => id.startsWith(`${wave}/`));

/** The ids of every wave but the newest have its name in front, since the next file will use them again. */
function asEarlier(topic: TopicResult, waves: readonly string[]): TopicResult {
  const [older, last] = [waves.slice(0, -1), waves.at(-1)!];
  return withIds(older.length > 0 ? topic : inWave(topic, last), (id) => (isFrom(id, older) ? id : `${last}/${id}`));
}

/** Gives each response the id that `rename` returns, or leaves it out for null. The figures are left as they were. */
function withIds(topic: TopicResult, rename: (id: string) => string | null): TopicResult {
  const ids = (some: readonly string[]): string[] => some.flatMap((id) => rename(id) ?? []);
  const renamed = <Item extends { responseId: string }>(items: readonly Item[]): Item[] =>
    items.flatMap((item) => ids([item.responseId]).map((responseId) => ({ ...item, responseId })));
  const rows = <Row extends { id: string; originalId?: string }>(all: readonly Row[]): Row[] =>
    all.flatMap((row) =>
      ids([row.id]).map((id) => (id === row.id ? row : { ...row, id, originalId: row.originalId ?? row.id })),
    );
  const [responses, skipped] = [rows(topic.responses), rows(topic.skipped)];
  const { suggestedThemes: _, ...rest } = topic;
  return {
    ...{ ...rest, responses, skipped, denominator: responses.length, unmatched: renamed(topic.unmatched) },
    keyPoints: topic.keyPoints.map((point) => ({
      ...{ ...point, matches: renamed(point.matches), rejected: ids(point.rejected ?? []) },
      source: point.source && (renamed([point.source])[0] ?? null),
    })),
    themes: topic.themes?.map((theme) => ({ ...theme, matches: renamed(theme.matches) })),
    campaigns: topic.campaigns
      ?.map((campaign) => ({ ...campaign, responseIds: ids(campaign.responseIds) }))
      .filter(({ responseIds }) => responseIds.length > 0),
  };
}

/** The list is the earlier one's. */
function join(earlier: TopicResult, later: TopicResult): TopicResult {
  const withLater = <Code extends { id: string; matches: unknown[] }>(
    codes: readonly Code[],
    more: readonly Code[],
  ) => {
    const byId = indexBy(more, ({ id }) => id);
    return codes.map((code): Code => ({ ...code, matches: [...code.matches, ...byId.get(code.id)!.matches] }));
  };
  const responses = [...earlier.responses, ...later.responses];
  const campaigns = [...(earlier.campaigns ?? []), ...(later.campaigns ?? [])].map((campaign, place) => ({
    ...campaign,
    id: `c${place + 1}`,
  }));
  return {
    ...{
      topic: later.topic,
      denominator: responses.length,
      responses,
      skipped: [...earlier.skipped, ...later.skipped],
    },
    ...(earlier.themes && {
      themes: withLater(earlier.themes, later.themes!),
      coded: earlier.coded,
      modelCoded: earlier.modelCoded,
    }),
    keyPoints: withLater(earlier.keyPoints, later.keyPoints),
    unmatched: [...earlier.unmatched, ...later.unmatched],
    ...((later.students ?? earlier.students) && { students: later.students ?? earlier.students }),
    ...(later.reliability && { reliability: later.reliability }),
    ...(campaigns.length > 0 && { campaigns }),
  };
}
