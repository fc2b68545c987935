// The result as a workbook: a summary, the rows with a column for each key point, the matches, and the groups.
import { indexBy } from "../core/collections.js";
import type { Result, Share, TopicResult } from "../core/result.js";
import { codedSheet, type OwnRows } from "./coded-rows.js";
import { groupName } from "./groups.js";
import { describeMethod } from "./method.js";
import {
  describeReview,
  describeRows,
  describeSample,
  outline,
  topicHeading,
  UNMATCHED_LABEL,
  unmatchedShare,
} from "./summary.js";
import { type Cell, EXCEL, type Sheet, xlsxPieces } from "./xlsx.js";

export interface WorkbookOptions {
  /** From `readResponsesWithTable`, for every column of the input. Default: only the columns that the result holds. */
  input?: OwnRows;
}

export const formatWorkbook = (result: Result, options?: WorkbookOptions): Uint8Array =>
  Buffer.concat([...workbookPieces(result, options)]);

export function workbookPieces(result: Result, { input }: WorkbookOptions = {}): Iterable<Uint8Array> {
  const hasGroups = result.topics.some(({ groups }) => groups?.length);
  return xlsxPieces([
    summarySheet(result),
    codedSheet(result, input),
    matchesSheet(result),
    ...(hasGroups ? [groupsSheet(result)] : []),
  ]);
}

const percent = (value: number): Cell => ({ value, style: "percent" });
const wrapped = (value: string): Cell => ({ value, style: "wrapped" });
const title = (value: string): Cell[] => [{ value, style: "title" }];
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
    ...[describeRows(topic), ...describeSample(topic)].map((line) => [wrapped(line)]),
    ...keyPointRows(topic),
    [],
  ]);
  return {
    name: "Summary",
    widths: [72, ...Array<number>(12).fill(16)],
    rows: [...topics, title("Method"), ...notes.map((note) => [wrapped(note)])],
  };
}

function keyPointRows(topic: TopicResult): Cell[][] {
  const points = outline(topic).flatMap(({ entries }) => entries.map(({ keyPoint }) => keyPoint));
  const optional = (shown: unknown, value: Cell[]): Cell[] => (shown ? value : []);
  const [isSampled, isWeighted] = [points.some(({ interval }) => interval), points.some(({ weighted }) => weighted)];
  const isSided = points.some(({ stance }) => stance);
  const header = [
    ...["Key point", "Count", "Share"],
    ...optional(isSampled, ["Share, low", "Share, high"]),
    ...optional(isWeighted, ["Weighted share", "Weighted, low", "Weighted, high"]),
    "With sub-points",
    ...optional(topic.campaigns, ["Campaigns counted once"]),
    ...optional(isSided, ["Side"]),
    ...["Id", "Under", "Review"],
  ];
  return [
    header.map((value) => ({ value: String(value), style: "heading" })),
    ...points.map((point) => [
      ...[
        { value: point.text, style: point.parent === null ? "wrapped" : "indented" } as const,
        point.count,
        percent(point.share),
      ],
      ...(point.interval ? range(point.interval) : []),
      ...(point.weighted ? [percent(point.weighted.share), ...range(point.weighted)] : []),
      point.subtreeCount,
      ...optional(topic.campaigns, [point.distinctCount]),
      ...optional(isSided, [point.stance]),
      ...[point.id, point.parent, describeReview(point).join(", ")],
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

function groupsSheet({ topics }: Result): Sheet {
  function* rows(): Generator<Cell[]> {
    for (const { topic, keyPoints, groups = [] } of topics) {
      for (const { id, text, groups: shares = [] } of keyPoints) {
        for (const [at, own] of shares.entries()) {
          yield [
            topic,
            id,
            text,
            own.field,
            groupName(own),
            groups[at]!.size,
            own.count,
            percent(own.share),
            ...range(own),
            own.p,
            own.differs,
          ];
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
    ],
    widths: [20, 10, 44, 18, 16, 10, 9, 9, 9, 9, 13, 14],
    rows: rows(),
  };
}
