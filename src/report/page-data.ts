// What the page is given. The sentences are made here, since a published page lacks the rows that they count.
import type { KeyPoint, Response, Result, Stance, TopicResult } from "../core/result.js";
import { describeMethod } from "./method.js";
import { describeReview, describeRows, describeSample, topicHeading } from "./summary.js";

export interface PagePoint extends KeyPoint {
  /** What a person did to it. */
  review: string[];
}

export interface PageTopic extends TopicResult {
  heading: string | null;
  /** The denominator first, then sampling, weights, campaigns and the review. */
  summary: string[];
  keyPoints: PagePoint[];
  sideSizes: Record<Stance, number>;
  /** Null where it is not known, as for one group of a published page. */
  unmatchedCount: number | null;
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
      summary: [describeRows(topic), ...describeSample(topic)],
      keyPoints: topic.keyPoints.map((keyPoint) => ({ ...keyPoint, review: describeReview(keyPoint) })),
      sideSizes: countSides(topic.responses),
      unmatchedCount: topic.unmatched.length,
    };
  });
  return { topics, method: describeMethod(result), warnings: result.warnings, published: false };
}

export function countSides(responses: readonly Response[]): Record<Stance, number> {
  const size = (side: Stance): number => responses.filter(({ stance }) => stance === side).length;
  return { pro: size("pro"), con: size("con") };
}
