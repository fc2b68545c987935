// How the chosen key points stand to each other: a specific one goes under a general one, and opposites are linked.

import { sameSide } from "../../assign/codes.js";
import type { Embedded } from "../../assign/reader.js";
import type { Survey } from "../../assign/survey.js";
import { type Relation, relate } from "./same-point.js";

/** Opposites each deny the other with this probability. */
const OPPOSED = 0.7;

export interface Arrangement {
  /** By their places in the list. */
  parents: Map<number, number>;
  opposites: number[][];
}

/**
 * `order` runs from general to specific, and holds the key points that may be given a parent. `roots` may only be given
 * children.
 */
export async function arrange(
  survey: Pick<Survey, "reader" | "monitor">,
  keyPoints: readonly Embedded[],
  order: readonly number[],
  roots: readonly number[] = [],
): Promise<Arrangement> {
  const relations = await relate(survey, keyPoints, () => true);
  const { strict } = survey.reader.scoring.calibration.thresholds;

  // There are two levels. A key point goes under one that it is a sure match for, as a response would be.
  const parents = new Map<number, number>();
  const top = new Set(roots);
  for (const point of order) {
    const [parent] = relations[point]!.filter(
      ({ other, says }) => top.has(other) && says.score >= strict && sameSide(keyPoints[point]!, keyPoints[other]!),
    ).sort((a, b) => b.says.score - a.says.score);
    if (parent) parents.set(point, parent.other);
    else top.add(point);
  }

  const denies = ({ says, saysBack }: Relation): boolean => Math.min(says.opposite, saysBack.opposite) >= OPPOSED;
  const denied = relations.map((near, point) => {
    const others = near.filter(denies).map(({ other }) => other);
    const { stance } = keyPoints[point]!;
    // To the verifier, nearly any two points from the two sides of a debate are opposed, so only the nearest counts.
    return stance === null ? others : others.filter((other) => keyPoints[other]!.stance !== stance).slice(0, 1);
  });
  return {
    parents,
    opposites: denied.map((others, point) => others.filter((other) => denied[other]!.includes(point))),
  };
}
