import { groupBy, indexBy } from "../core/collections.js";
import type { KeyPoint, Match, Response, Result, Skipped, TopicResult } from "../core/result.js";
import { themesByResponse } from "./lines.js";
import { hasModelWords, wordsOf } from "./shown-text.js";
import { describeReview } from "./summary.js";
import { formatRows } from "./write-rows.js";

const COLUMNS = [
  "topic",
  "id",
  "row",
  "text",
  "stance",
  "status",
  "reason",
  "key_point_id",
  "key_point",
  "key_point_stance",
  "key_point_parent",
  "score",
  "quote",
] as const;

const REVIEW_COLUMNS = ["key_point_review", "decision", "rejected_from"] as const;

/** A response's themes are separated by "|", in the same order in each column. */
const THEME_COLUMNS = ["codes", "themes", "sentiments", "key_point_theme"] as const;

const MODEL_COLUMNS = ["label_model_written", "themes_model_written"] as const;

const yesOrNo = (mark?: true): string => (mark ? "yes" : "no");

type Column = [...typeof COLUMNS, ...typeof MODEL_COLUMNS, ...typeof REVIEW_COLUMNS, ...typeof THEME_COLUMNS][number];

type Line = Partial<Record<Column | "weight" | "campaign" | "key_point_label", string | number | null>> & {
  fields?: Record<string, string>;
};

const ROWS_AT_ONCE = 256;

export const formatCsv = (result: Result): string => [...csvPieces(result)].join("");

/** A row for each response and key point that it matches, and one for each unmatched or skipped row. */
export function* csvPieces(result: Result): Generator<string> {
  const kept = new Set<string>();
  for (const { responses } of result.topics) {
    for (const { fields } of responses) for (const name of Object.keys(fields)) kept.add(name);
  }
  const columns = [
    ...COLUMNS,
    ...(result.topics.some(({ effectiveSize }) => effectiveSize !== undefined) ? (["weight"] as const) : []),
    ...(result.topics.some(({ campaigns }) => campaigns) ? (["campaign"] as const) : []),
    ...(result.topics.some(({ keyPoints }) => keyPoints.some((point) => describeReview(point).length > 0))
      ? REVIEW_COLUMNS
      : []),
  ];
  const header: string[] = [...columns];
  for (let name of kept) {
    while (header.includes(name)) name = `field_${name}`;
    header.push(name);
  }
  // These follow the user's own columns and give way to their names, so that those are where programs expect them.
  const last = [
    ...(result.topics.some(({ themes }) => themes?.length) ? THEME_COLUMNS : []),
    ...(result.topics.some(({ keyPoints }) => keyPoints.some(({ label }) => label))
      ? (["key_point_label"] as const)
      : []),
    ...(result.topics.some(hasModelWords) ? MODEL_COLUMNS : []),
  ];
  for (let name of last as string[]) {
    while (header.includes(name)) name = `kpa_${name}`;
    header.push(name);
  }
  const names = [...kept];
  let rows: Parameters<typeof formatRows>[0] = [header];
  for (const topic of result.topics) {
    for (const line of topicLines(topic)) {
      if (rows.length === ROWS_AT_ONCE) {
        yield formatRows(rows);
        rows = [];
      }
      const { fields = {} } = line;
      rows.push([
        ...columns.map((name) => line[name]),
        ...names.map((name) => (Object.hasOwn(fields, name) ? fields[name] : null)),
        ...last.map((name) => line[name]),
      ]);
    }
  }
  yield formatRows(rows);
}

/** In the order of the input, and a response's best match first. Only indices are sorted, and each line is made when it is due. */
function* topicLines({
  topic,
  responses,
  skipped,
  themes,
  keyPoints,
  unmatched,
  campaigns = [],
}: TopicResult): Generator<Line> {
  const campaignOf = new Map<string, string>();
  for (const { id, responseIds } of campaigns) for (const member of responseIds) campaignOf.set(member, id);
  const reviews = new Map(keyPoints.map((keyPoint) => [keyPoint, describeReview(keyPoint).join(", ")]));
  const rejections = groupBy(
    keyPoints.flatMap(({ id, rejected = [] }) => rejected.map((responseId) => ({ id, responseId }))),
    ({ responseId }) => responseId,
  );
  const themesOf = themesByResponse({ themes });
  const byId = indexBy(responses, ({ id }) => id);
  const matches: Match[] = keyPoints.flatMap((keyPoint) => keyPoint.matches);
  const points: KeyPoint[] = keyPoints.flatMap((keyPoint) => keyPoint.matches.map(() => keyPoint));
  const subjects: (Response | Skipped)[] = [
    ...[...matches, ...unmatched].map(({ responseId }) => byId.get(responseId)!),
    ...skipped,
  ];
  const rows = new Float64Array(subjects.map(({ row }) => row));
  const scoreAt = (index: number): number => matches[index]?.score ?? -1;

  for (const index of [...subjects.keys()].sort((a, b) => rows[a]! - rows[b]! || scoreAt(b) - scoreAt(a))) {
    const subject = subjects[index]!;
    const { id, originalId = id, row, text } = subject;
    if ("reason" in subject) {
      yield { topic, id: originalId, row, text, status: "skipped", reason: subject.reason };
      continue;
    }
    const [match, keyPoint] = [matches[index], points[index]];
    const own = themesOf.get(id) ?? [];
    yield {
      topic,
      id: originalId,
      row,
      text,
      stance: subject.stance,
      fields: subject.fields,
      weight: subject.weight,
      campaign: campaignOf.get(id),
      status: match ? "matched" : "unmatched",
      key_point_id: keyPoint?.id,
      key_point: keyPoint?.text,
      key_point_stance: keyPoint?.stance,
      key_point_parent: keyPoint?.parent,
      key_point_theme: keyPoint?.theme,
      key_point_label: keyPoint && wordsOf(keyPoint),
      label_model_written: keyPoint && yesOrNo(keyPoint.modelWritten),
      themes_model_written: own.map(({ theme }) => yesOrNo(theme.modelWritten)).join("|"),
      codes: own.map(({ theme }) => theme.id).join("|"),
      themes: own.map(({ theme }) => wordsOf(theme)).join("|"),
      sentiments: own.map(({ match }) => match.sentiment ?? "").join("|"),
      score: match?.score,
      quote: match && text.slice(match.start, match.end),
      key_point_review: keyPoint && reviews.get(keyPoint),
      decision: match?.accepted && "accepted",
      rejected_from: rejections
        .get(id)
        ?.map((point) => point.id)
        .join(" "),
    };
  }
}
