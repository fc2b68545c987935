// Trying key points against the statements of a sample.

import type { Draft } from "../assign/codes.js";
import type { SidedText } from "../assign/count-job.js";
import type { Embedded } from "../assign/reader.js";
import { groupBy } from "../core/collections.js";
import type { Casing } from "../text/casing.js";
import { tidyKeyPoint } from "../text/tidy.js";
import type { Candidate } from "./candidates.js";
import type { Tried } from "./keep.js";
import type { Matcher } from "./matcher.js";
import { type Relations, relate } from "./relations.js";
import { type Statement, voicesOf } from "./statements.js";

/** With fewer statements near it, a point costs little to verify. */
const SCREEN = { from: 20, firstChoice: 0.45 };

export interface Trial {
  statements: readonly Statement[];
  /** Gives all the copies of a campaign one voice. */
  authorOf(responseId: string): string;
  matcher: Matcher;
  casing: Casing;
  /** Embeds key points as they are worded for display, so that `match` gives the same counts for the same list. */
  embed(wordings: readonly SidedText[]): Promise<Embedded[]>;
}

export type Point = Pick<Tried, "draft" | "embedded" | "origin" | "round">;

export async function quote(picked: readonly Candidate[], round: number, { casing, embed }: Trial): Promise<Point[]> {
  const drafts = picked.map(({ statement }): Draft => {
    const { quote, ...source } = statement.occurrences[0]!;
    return {
      id: null,
      label: null,
      wordings: [tidyKeyPoint(quote, casing)],
      stance: statement.stance,
      parent: null,
      source,
    };
  });
  const embedded = await embed(drafts.map(({ wordings: [text], stance }) => ({ text, stance })));
  return picked.map(({ statement }, i) => ({ draft: drafts[i]!, embedded: embedded[i]!, origin: statement, round }));
}

export async function tryOut(
  points: readonly Point[],
  { statements, matcher, authorOf, embed }: Trial,
): Promise<Tried[]> {
  const wordings = points.flatMap(({ draft }, point) =>
    draft.wordings.map((text) => ({ text, stance: draft.stance, point })),
  );
  const links = await matcher.link(statements, await embed(wordings));
  return points.map((point, i) => {
    const matched = new Map<Statement, number>();
    for (const { statement, score } of links.filter((_, wording) => wordings[wording]!.point === i).flat()) {
      if (score >= (matched.get(statement) ?? matcher.threshold)) matched.set(statement, score);
    }
    return { ...point, matched, voices: voicesOf([...matched.keys()], authorOf) };
  });
}

/**
 * The fresh points that are worth verifying. One that is second choice for most of the statements near it would be dropped
 * as a borrower, unless it says the opposite of another.
 */
export async function screen(
  kept: readonly Point[],
  fresh: readonly Point[],
  { statements, matcher }: Trial,
): Promise<Point[]> {
  const embedded = [...kept, ...fresh].map((point) => point.embedded);
  const near = groupBy(await matcher.retrieve(statements, embedded), ({ keyPoint }) => keyPoint);
  const { opposed } = await relate(embedded, matcher);
  return fresh.filter((_, i) => {
    const own = near.get(kept.length + i) ?? [];
    const first = own.filter(({ rank }) => rank === 0);
    return (
      own.length < SCREEN.from ||
      first.length >= SCREEN.firstChoice * own.length ||
      opposed[kept.length + i]!.length > 0
    );
  });
}

/** A cut goes with the sentence that it was cut from. */
export function unmatched(statements: readonly Statement[], points: readonly Tried[]): Set<Statement> {
  const matched = new Set(points.flatMap((point) => [...point.matched.keys()]));
  return new Set(statements.filter((statement) => !matched.has(statement) && !matched.has(statement.cut ?? statement)));
}

export function relateAll(points: readonly Tried[], matcher: Matcher): Promise<Relations> {
  return relate(
    points.map(({ embedded }) => embedded),
    matcher,
    points.map(({ matched }) => matched),
  );
}
