// What every format says, apart from how they draw it.
import { groupBy } from "../core/collections.js";
import { formatCount } from "../core/printable.js";
import {
  type Audit,
  type AuditShare,
  type KeyPoint,
  NOT_SAMPLED,
  type Result,
  type Stance,
  type Theme,
  type TopicResult,
} from "../core/result.js";
import { quote } from "../input/wording.js";
import { describeMark, shownText } from "./shown-text.js";

export interface Entry<Point = KeyPoint> {
  keyPoint: Point;
  /** 0 for a key point with no parent. */
  depth: number;
}

export interface Side<Point = KeyPoint> {
  /** Null when the topic has no sides. */
  heading: string | null;
  entries: Entry<Point>[];
}

export const UNMATCHED_LABEL = "No key point matched";
export const UNCODED_LABEL = "No theme";
export const OVERLAP_NOTE = "A response can count under several key points, so shares may add up to more than 100%.";
export const UNVERIFIED_NOTE =
  "These counts are rougher: no verifier checked the matches, so a response may count under a point that it opposes.";

export const SIDES: readonly [Stance | null, string][] = [
  ["pro", "Pro"],
  ["con", "Con"],
  [null, "Either side"],
];

/** A share that is not zero never reads as zero. */
export const formatShare = (share: number): string =>
  share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const unmatchedShare = (topic: TopicResult): number => topic.unmatched.length / (topic.denominator || 1);

export const hasOverlap = (topic: TopicResult): boolean =>
  topic.keyPoints.reduce((sum, { count }) => sum + count, topic.unmatched.length) > topic.denominator ||
  (topic.themes ?? []).reduce((sum, { count }) => sum + count, topic.uncoded?.length ?? 0) > topic.denominator;

export const describeOverlap = (topics: readonly TopicResult[]): string =>
  topics.some(({ themes }) => themes?.length)
    ? OVERLAP_NOTE.replace("key points", "themes and key points")
    : OVERLAP_NOTE;

/** Records the conditions that the rows were read with, so that every format can state them. */
export const withFilter = (result: Result, where: readonly string[] = []): Result =>
  where.length === 0
    ? result
    : { ...result, run: { ...result.run, options: { ...result.run.options, where: [...where] } } };

export function describeFilter({ run }: Pick<Result, "run">): string[] {
  const conditions = (run.options?.where ?? []).map((condition) => condition.split(/=(.*)/s, 2));
  const columns = [...groupBy(conditions, ([name]) => name!.trim().toLowerCase()).values()].map(
    (own) => `${own[0]![0]!.trim()} is ${own.map(([, value]) => value?.trim() || "blank").join(" or ")}`,
  );
  return columns.length === 0 ? [] : [`Only the rows where ${columns.join(" and ")} are counted.`];
}

/** An unnamed topic needs a heading only beside others. */
export const topicHeading = ({ topic }: TopicResult, topics: number): string | null =>
  topic ?? (topics > 1 ? "(no topic)" : null);

/** States the denominator, and what was left out of it. */
export function describeRows(topic: TopicResult): string {
  const coded = 1 - (topic.uncoded?.length ?? 0) / (topic.denominator || 1);
  const matched = formatShare(1 - unmatchedShare(topic));
  const shares = !topic.themes?.length
    ? `${matched} matched`
    : `${formatShare(coded)} in a theme${topic.keyPoints.length > 0 ? `, ${matched} under a key point` : ""}`;
  const responses =
    topic.denominator === 0
      ? "No responses."
      : `${counted(topic.denominator, "response")}, ${shares}${topic.effectiveSize === undefined ? "" : " (unweighted)"}.`;
  if (topic.skipped.length === 0) return responses;
  const reasons = new Map<string, number>();
  for (const { reason } of topic.skipped) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  const parts = [...reasons]
    .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))
    .map(([reason, count]) => `${formatCount(count)} ${reason}`);
  return `${responses} ${counted(topic.skipped.length, "row")} skipped and not counted: ${parts.join(", ")}.`;
}

const listWordings = (texts: readonly string[], quotes: boolean): string =>
  quotes ? texts.map((text) => `“${text}”`).join(", ") : counted(texts.length, "key point");

/** What a person did to a key point. Without `quotes`, the wordings that it absorbed are only counted. */
export function describeReview(keyPoint: KeyPoint, quotes = true): string[] {
  const { edited, source, stale, moved, merged = [], mergedInReview, rejected = [], matches } = keyPoint;
  const accepted = matches.reduce((count, match) => count + Number(match.accepted === true), 0);
  return [
    ...(edited ? [source ? "reworded" : "added"] : []),
    ...(stale ? ["not counted since"] : []),
    ...(moved ? ["moved"] : []),
    ...(mergedInReview ? [`merged with ${listWordings(merged, quotes)}`] : []),
    ...(accepted > 0 ? [`${formatCount(accepted)} accepted`] : []),
    ...(rejected.length > 0 ? [`${formatCount(rejected.length)} rejected`] : []),
  ];
}

/** The words behind a key point's label, its other counts, and the point that opposes it. */
export function describeCounts(
  { text, label, source, count, subtreeCount, distinctCount = count, opposes = [] }: KeyPoint,
  topic: TopicResult,
): string[] {
  return [
    ...(label && label !== text ? [`${source ? "from" : "counted as"} “${text}”`] : []),
    ...(subtreeCount > count ? [`${formatCount(subtreeCount)} with sub-points`] : []),
    ...(distinctCount < count ? [`${formatCount(distinctCount)} with each campaign counted once`] : []),
    ...topic.keyPoints
      .filter(({ id }) => opposes.includes(id))
      .slice(0, 1)
      .map((other) => `against “${shownText(other)}”`),
  ];
}

const roughShare = (share: number | null): string => (share === null ? "not known" : `${Math.round(100 * share)}%`);

export const describeTheme = ({ count, distinctCount = count, reliability }: Theme): string[] => [
  ...(distinctCount < count ? [`${formatCount(distinctCount)} with each campaign counted once`] : []),
  ...(reliability && reliability.coded > 0
    ? [
        `precision ${roughShare(reliability.precision)}, recall ${roughShare(reliability.recall)} on ${counted(reliability.coded, "coded row")}`,
      ]
    : []),
];

export const SUGGESTED_LABEL = "Suggested themes, which the codebook lacks";

/** What follows a line's text, in brackets. */
export function annotate(code: Theme | KeyPoint, topic: TopicResult): string {
  const review = "text" in code ? describeReview(code) : [];
  const notes = [
    ...("text" in code ? describeCounts(code, topic) : describeTheme(code)),
    ...(review.length > 0 ? [`in review: ${review.join(", ")}`] : []),
  ];
  return notes.length > 0 ? ` (${notes.join("; ")})` : "";
}

export function describeAudit({ responses, precision, recall }: Audit, of: "points" | "themes" = "points"): string {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const figure = ({ hits, total, share, low, high }: AuditShare, what: string): string =>
    total === 0
      ? "is not known yet"
      : `is ${percent(share)} (95% interval ${percent(low)} to ${percent(high)}): ${formatCount(hits)} of ${formatCount(total)} ${what}`;
  return (
    `A reviewer judged a random sample of ${counted(responses, "response")}${of === "themes" ? " against the themes" : ""}. ` +
    `Precision ${figure(precision, "matches were right")}. Recall ${figure(recall, of === "themes" ? "themes given were counted" : "points made were counted")}.`
  );
}

function describeStudents({ students }: TopicResult): string[] {
  const parts = [
    ...(students?.keyPoints ? [{ ...students.keyPoints, of: "key points" }] : []),
    ...(students?.themes ? [{ ...students.themes, of: "themes" }] : []),
  ];
  return parts.map(
    ({ share, agreement, of }) =>
      `A quick model, taught on a sample of this survey, made about ${roughShare(share)} of the decisions on ${of}. The matches agree about ${roughShare(agreement)} with checking every one.`,
  );
}

const SHOWN_CAMPAIGNS = 5;

/** Lines on sampling, weights, campaigns and the review, to follow the denominator. Without `quotes`, they hold nobody's words. */
export function describeSample(topic: TopicResult, quotes = true): string[] {
  const { campaigns = [], effectiveSize, responses, skipped, deleted = [], audit, reliability, modelCoded } = topic;
  const left = skipped.reduce((count, { reason }) => count + Number(reason === NOT_SAMPLED), 0);
  const letters = campaigns.slice(0, SHOWN_CAMPAIGNS).map(({ count, distinct, responseIds }) => {
    const letter = responses.find(({ id }) => id === responseIds[0])?.text ?? "";
    return `Campaign: ${counted(count, "response")} in ${counted(distinct, "wording")} repeat ${quotes ? quote(letter) : "one letter"}`;
  });
  return [
    ...(left === 0
      ? []
      : [
          `A random sample of ${formatCount(responses.length)} of ${counted(responses.length + left, "response")} was counted. Shares have 95% intervals.`,
        ]),
    ...(effectiveSize === undefined
      ? []
      : [
          `Weighted shares have 95% intervals from an effective sample size of ${formatCount(Math.round(effectiveSize))}. Counts are unweighted, as is any share that is not called weighted.`,
        ]),
    ...letters,
    ...(campaigns.length > letters.length ? [`The JSON result lists ${campaigns.length - letters.length} more.`] : []),
    ...(deleted.length > 0 ? [`Deleted in review: ${listWordings(deleted, quotes)}.`] : []),
    ...(reliability
      ? [
          `Taught with ${counted(reliability.coded, "coded row")}. Cross-validated on them, precision is ${roughShare(reliability.precision)} and recall ${roughShare(reliability.recall)}.`,
        ]
      : []),
    ...(modelCoded ? [`Taught with ${counted(modelCoded.length, "response")} that a language model coded.`] : []),
    ...describeStudents(topic),
    ...describeMark(topic),
    ...(topic.themeAudit ? [describeAudit(topic.themeAudit, "themes")] : []),
    ...(audit ? [describeAudit(audit)] : []),
  ];
}

/** The key points of each side, each followed by those nested under it. */
export function outline<Point extends KeyPoint>(
  topic: Pick<TopicResult, "responses"> & { keyPoints: Point[] },
): Side<Point>[] {
  const sided = topic.keyPoints.some(({ stance }) => stance !== null);
  return SIDES.map(([stance, name]) => {
    const size = topic.responses.filter((response) => response.stance === stance).length;
    const heading = stance !== null && size > 0 ? `${name} (${counted(size, "response")})` : name;
    return { heading: sided ? heading : null, entries: nest(topic.keyPoints.filter((k) => k.stance === stance)) };
  }).filter(({ entries }) => entries.length > 0);
}

function nest<Point extends KeyPoint>(keyPoints: readonly Point[]): Entry<Point>[] {
  const ids = new Set(keyPoints.map(({ id }) => id));
  const under = (parent: Point, depth: number): Entry<Point>[] => [
    { keyPoint: parent, depth },
    ...keyPoints.filter((child) => child.parent === parent.id).flatMap((child) => under(child, depth + 1)),
  ];
  return keyPoints.filter(({ parent }) => parent === null || !ids.has(parent)).flatMap((root) => under(root, 0));
}
