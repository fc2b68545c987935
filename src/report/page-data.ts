// What the page is given. The sentences are made here, since a published page lacks the rows that they count.
import {
  FILTERED_OUT,
  type KeyPoint,
  type Response,
  type Result,
  type Stance,
  type Theme,
  type TopicResult,
} from "../core/result.js";
import { type Crosstab, crosstab } from "./crosstab.js";
import { describeMethod } from "./method.js";
import { describeFilter, describeReview, describeRows, describeSample, topicHeading } from "./summary.js";

/** A figure that a published page leaves out. Its field holds 0, or for praise and complaints a lower bound. */
export type Withheld = "count" | "positive" | "negative";

export interface PageTheme extends Theme {
  withheld?: Withheld[];
}

export interface PagePoint extends KeyPoint {
  withheld?: Withheld[];
  /** What a person did to it. */
  review: string[];
}

export interface PageTopic extends TopicResult {
  heading: string | null;
  /** Says which rows of the file were counted, if not all. */
  filter?: string;
  /** The denominator first, then sampling, weights, campaigns and the review. */
  summary: string[];
  themes?: PageTheme[];
  keyPoints: PagePoint[];
  sideSizes: Record<Stance, number>;
  table: Crosstab;
}

export interface PageData {
  topics: PageTopic[];
  method: string[];
  warnings: string[];
  /** If so, `responses` and `matches` hold only a few quotes, and `unmatched` and `skipped` are empty. */
  published: boolean;
}

export function pageData(result: Result): PageData {
  const topics = result.topics.map((topic): PageTopic => {
    return {
      ...topic,
      heading: topicHeading(topic, result.topics.length),
      filter: describeFilter(result)[0],
      summary: [describeRows(topic), ...describeSample(topic)],
      skipped: topic.skipped.filter(({ reason }) => reason !== FILTERED_OUT),
      keyPoints: topic.keyPoints.map((keyPoint) => ({ ...keyPoint, review: describeReview(keyPoint) })),
      sideSizes: countSides(topic.responses),
      table: crosstab(topic),
    };
  });
  return { topics, method: describeMethod(result), warnings: result.warnings, published: false };
}

export function countSides(responses: readonly Response[]): Record<Stance, number> {
  const size = (side: Stance): number => responses.filter(({ stance }) => stance === side).length;
  return { pro: size("pro"), con: size("con") };
}
