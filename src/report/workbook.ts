// The result as a workbook: a summary, the rows with a column for each code, the matches, and the tables of groups.
import { indexBy } from "../core/collections.js";
import type { Result, Share, TopicResult } from "../core/result.js";
import { codebookRows, hasThemes } from "./codebook.js";
import { codedSheet, type OwnRows } from "./coded-rows.js";
import { crosstab, listsKeyPoints } from "./crosstab.js";
import { groupName } from "./groups.js";
import { themesInOrder } from "./lines.js";
import { describeMethod } from "./method.js";
import { shownText } from "./shown-text.js";
import {
  describeFilter,
  describeReview,
  describeRows,
  describeSample,
  outline,
  SUGGESTED_LABEL,
  topicHeading,
  UNCODED_LABEL,
  UNMATCHED_LABEL,
  unmatchedShare,
} from "./summary.js";
import { tableSheets } from "./table-sheets.js";
import { type Cell, EXCEL, heading, percent, type Sheet, title, wrapped, xlsxPieces } from "./xlsx.js";

export interface WorkbookOptions {
  /** From `readResponsesWithTable`, for every column of the input. Default: only the columns that the result holds. */
  input?: OwnRows;
}

export const formatWorkbook = (result: Result, options?: WorkbookOptions): Uint8Array =>
  Buffer.concat([...workbookPieces(result, options)]);

export function workbookPieces(result: Result, { input }: WorkbookOptions = {}): Iterable<Uint8Array> {
  const hasGroups = result.topics.some(({ groups, keyPoints }) => groups?.length && keyPoints.length > 0);
  return xlsxPieces([
    summarySheet(result),
    codedSheet(result, input),
    matchesSheet(result),
    ...(hasGroups ? [groupsSheet(result)] : []),
    ...tableSheets(result),
    ...(hasThemes(result) ? [themeMatchesSheet(result), codebookSheet(result)] : []),
  ]);
}

const optional = (shown: unknown, cells: Cell[]): Cell[] => (shown ? cells : []);
const range = ({ low, high }: Omit<Share, "share">): Cell[] => [percent(low), percent(high)];

function summarySheet(result: Result): Sheet {
  const isCut = result.topics.some(({ responses }) => responses.some(({ text }) => text.length > EXCEL.cellCharacters));
  const notes = [
    ...describeMethod(result),
    ...result.warnings.map((warning) => `Warning: ${warning}`),
    ...(isCut
      ? ["Some responses are longer than a cell holds, and are marked as cut short. They were counted whole."]
      : []),
  ];
  const topics = result.topics.flatMap((topic) => [
    title(topicHeading(topic, result.topics.length) ?? "Key points"),
    ...[...describeFilter(result), describeRows(topic), ...describeSample(topic)].map((line) => [wrapped(line)]),
    ...themeRows(topic),
    ...(listsKeyPoints(topic) ? keyPointRows(topic) : []),
    [],
  ]);
  return {
    name: "Summary",
    widths: [72, ...Array<number>(18).fill(16)],
    rows: [...topics, title("Method"), ...notes.map((note) => [wrapped(note)])],
  };
}

function themeRows(topic: TopicResult): Cell[][] {
  const { denominator, themes = [], uncoded = [], suggestedThemes = [] } = topic;
  if (themes.length === 0) return [];
  const has = (field: "sentiment" | "interval" | "weighted" | "distinctCount" | "reliability" | "stance"): boolean =>
    themes.some((theme) => theme[field]);
  const header = [
    ...["Theme", "Count", "Share"],
    ...optional(has("sentiment"), ["Praise", "Complaint", "Neutral"]),
    ...optional(has("interval"), ["Share, low", "Share, high"]),
    ...optional(has("weighted"), ["Weighted share", "Weighted, low", "Weighted, high"]),
    ...optional(has("distinctCount"), ["Campaigns counted once"]),
    ...optional(has("reliability"), ["Coded rows", "Precision", "Recall"]),
    ...optional(has("stance"), ["Side"]),
    ...["Id", "Net"],
  ];
  const rows = themesInOrder(topic).map(({ code, depth, kind }): Cell[] => {
    const { count, share, sentiment, interval, weighted, distinctCount, reliability, stance, id, parent } = code;
    const agreement = [reliability?.precision, reliability?.recall].map((own) =>
      typeof own === "number" ? percent(own) : null,
    );
    return [
      { value: shownText(code), wraps: true, indent: 2 * depth, ...(kind === "net" && { font: "bold" }) },
      ...[count, percent(share)],
      ...optional(has("sentiment"), [sentiment?.positive, sentiment?.negative, sentiment?.neutral]),
      ...(interval ? range(interval) : []),
      ...(weighted ? [percent(weighted.share), ...range(weighted)] : []),
      ...optional(has("distinctCount"), [distinctCount]),
      ...optional(has("reliability"), [reliability?.coded, ...agreement]),
      ...optional(has("stance"), [stance]),
      ...[id, parent],
    ];
  });
  const figures = (label: string, count: number): Cell[] => [
    wrapped(label),
    count,
    percent(count / (denominator || 1)),
  ];
  return [
    header.map((value) => heading(String(value))),
    ...rows,
    figures(UNCODED_LABEL, uncoded.length),
    [],
    ...(suggestedThemes.length > 0
      ? [
          [SUGGESTED_LABEL, "Count", "Share"].map(heading),
          ...suggestedThemes.map((own) => figures(own.label, own.count)),
          [],
        ]
      : []),
  ];
}

function keyPointRows(topic: TopicResult): Cell[][] {
  const points = outline(topic).flatMap(({ entries }) => entries.map(({ keyPoint }) => keyPoint));
  const [isSampled, isWeighted] = [points.some(({ interval }) => interval), points.some(({ weighted }) => weighted)];
  const [hasLabels, hasWordings] = [points.some(({ label }) => label), points.some(({ merged }) => merged)];
  const isSided = points.some(({ stance }) => stance);
  const header = [
    ...["Key point", "Count", "Share"],
    ...optional(isSampled, ["Share, low", "Share, high"]),
    ...optional(isWeighted, ["Weighted share", "Weighted, low", "Weighted, high"]),
    "With sub-points",
    ...optional(topic.campaigns, ["Campaigns counted once"]),
    ...optional(isSided, ["Side"]),
    ...["Id", "Under", "Review"],
    ...optional(topic.themes?.length, ["Theme"]),
    ...optional(hasLabels, ["Label"]),
    ...optional(hasWordings, ["Other wordings"]),
  ];
  return [
    header.map((value) => heading(String(value))),
    ...points.map((point) => [
      ...[{ value: point.text, wraps: true, indent: point.parent === null ? 0 : 2 }, point.count, percent(point.share)],
      ...(point.interval ? range(point.interval) : []),
      ...(point.weighted ? [percent(point.weighted.share), ...range(point.weighted)] : []),
      point.subtreeCount,
      ...optional(topic.campaigns, [point.distinctCount]),
      ...optional(isSided, [point.stance]),
      ...[point.id, point.parent, describeReview(point).join(", ")],
      ...optional(topic.themes?.length, [point.theme]),
      ...optional(hasLabels, [shownText(point)]),
      ...optional(hasWordings, [point.merged?.join(" | ")]),
    ]),
    [UNMATCHED_LABEL, topic.unmatched.length, percent(unmatchedShare(topic))],
  ];
}

/** A rejected match is listed too, so that every decision can be traced. */
function matchesSheet({ topics }: Result): Sheet {
  function* rows(): Generator<Cell[]> {
    for (const { topic, responses, keyPoints } of topics) {
      const byId = indexBy(responses, ({ id }) => id);
      for (const { id: pointId, text: point, matches, rejected = [] } of keyPoints) {
        const line = (
          responseId: string,
          counted: 0 | 1,
          decision: Cell,
          score?: number,
          start = 0,
          end = 0,
        ): Cell[] => {
          const { id, originalId = id, row, text } = byId.get(responseId)!;
          return [topic, pointId, point, originalId, row, counted, decision, score, text.slice(start, end), text];
        };
        for (const { responseId, accepted, score, start, end } of matches)
          yield line(responseId, 1, accepted && "accepted", score, start, end);
        for (const responseId of rejected) yield line(responseId, 0, "rejected");
      }
    }
  }
  return {
    name: "Matches",
    header: ["Topic", "Key point id", "Key point", "Id", "Row", "Counted", "Decision", "Score", "Quote", "Response"],
    widths: [20, 10, 36, 12, 8, 11, 11, 9, 50, 70],
    rows: rows(),
  };
}

function themeMatchesSheet({ topics }: Result): Sheet {
  function* rows(): Generator<Cell[]> {
    for (const { topic, responses, themes = [] } of topics) {
      const byId = indexBy(responses, ({ id }) => id);
      for (const theme of themes) {
        for (const { responseId, sentiment, inherited, accepted, score, start, end } of theme.matches) {
          const { id, originalId = id, row, text } = byId.get(responseId)!;
          const how = inherited ? "inherited" : accepted && "accepted";
          yield [topic, theme.id, shownText(theme), originalId, row, sentiment, how, score, text.slice(start, end)];
        }
      }
    }
  }
  return {
    name: "Theme matches",
    header: ["Topic", "Theme id", "Theme", "Id", "Row", "Sentiment", "Decision", "Score", "Quote"],
    widths: [20, 10, 28, 12, 8, 12, 11, 9, 80],
    rows: rows(),
  };
}

function codebookSheet(result: Result): Sheet {
  const [header, ...rows] = codebookRows(result);
  return {
    name: "Codebook",
    header: header!.map(String),
    widths: [8, 30, 8, 40, 40, 24, 8, 60, 10, 30, 14].slice(0, header!.length),
    rows: rows.map((row) => row.map((value) => value && wrapped(value))),
  };
}

/** The key points of the sheet Table, as a row for each group. */
function groupsSheet({ topics }: Result): Sheet {
  function* rows(): Generator<Cell[]> {
    for (const topic of topics) {
      const { banners, rows: lines, weighted } = crosstab(topic);
      for (const { id, text } of topic.keyPoints) {
        const { across } = lines.find((line) => line.kind === "keyPoint" && line.id === id)!;
        for (const [place, { field, groups }] of banners.entries()) {
          for (const [at, group] of groups.entries()) {
            const own = across[place]!.cells[at]!;
            yield [
              ...[topic.topic, id, text, field, groupName(group), group.size, own.count, percent(own.share)],
              ...[...range(own), own.p, own.differs, own.unadjustedP, weighted ? "weighted" : "unweighted"],
            ];
          }
        }
      }
    }
  }
  return {
    name: "Groups",
    header: [
      "Topic",
      "Key point id",
      "Key point",
      "Column",
      "Group",
      "Group size",
      "Count",
      "Share",
      "95% low",
      "95% high",
      "Corrected p",
      "Differs from the rest",
      "Unadjusted p",
      "Share is",
    ],
    widths: [20, 10, 44, 18, 16, 10, 9, 9, 9, 9, 13, 14, 13, 12],
    rows: rows(),
  };
}
