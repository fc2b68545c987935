// Step 4 of the default method: the encoder finds each statement's nearest key points, and the verifier checks them.

import { memoize, topIndices } from "../collections.js";
import type { Judgement } from "../models/score-pairs.js";
import { productTable } from "../nn/products.js";
import { dot } from "../nn/vectors.js";
import type { Monitor } from "../progress.js";
import { type Compared, type Reader, wording } from "./reader.js";
import { type Embedded, type Statement, sameSide } from "./statements.js";

/** The most key points that a statement is checked against. */
const NEAREST = 5;
/** Beyond the nearest, a key point must be this much above the floor: few farther ones match, and half of those wrongly. */
const ALSO_MARGIN = 0.07;
/** Key points this far below the floor may still be related. */
const RELATED_MARGIN = 0.1;

/** A statement that was scored against a key point. */
export interface Link {
  statement: Statement;
  score: number;
}

export interface Matcher {
  /** The lowest score that counts as a match. */
  threshold: number;
  /** Whether a verifier has a say in the scores. */
  verified: boolean;
  /** Whether two key points are close enough to be related. */
  isNear(a: Embedded, b: Embedded): boolean;
  judge(pairs: readonly Compared[]): Promise<Judgement[]>;
  /** The pairs that are worth checking, by cosine alone. A statement's nearest key point has rank 0. */
  retrieve(
    statements: readonly Statement[],
    keyPoints: readonly Embedded[],
  ): Promise<{ statement: Statement; keyPoint: number; rank: number }[]>;
  /** For each key point, the statements that were near enough to be scored, whether or not they match. */
  link(statements: readonly Statement[], keyPoints: readonly Embedded[]): Promise<Link[][]>;
}

/** Which key points a statement is checked against, from its cosine with each. */
export function worthChecking(cosines: ArrayLike<number>, floor: number): number[] {
  return topIndices(cosines, NEAREST).filter(
    (keyPoint, rank) => cosines[keyPoint]! >= floor + (rank > 0 ? ALSO_MARGIN : 0),
  );
}

/** Linking again after a change to the list costs only the new pairs. */
export function createMatcher(reader: Reader, threshold: number, monitor: Monitor = {}): Matcher {
  const { verifier, calibration } = reader.scoring;
  const columnsOf = memoize((_: readonly Statement[]) => new Map<Embedded, Float32Array>());
  const wordingOf = memoize(wording);

  /** For each key point, its cosine with each statement. */
  async function columns(statements: readonly Statement[], keyPoints: readonly Embedded[]): Promise<Float32Array[]> {
    const known = columnsOf(statements);
    const fresh = keyPoints.filter((keyPoint) => !known.has(keyPoint));
    const table = await productTable(
      fresh.map(({ vector }) => vector),
      statements.map(({ vector }) => vector),
    );
    for (const [i, keyPoint] of fresh.entries())
      known.set(keyPoint, table.subarray(i * statements.length, (i + 1) * statements.length));
    return keyPoints.map((keyPoint) => known.get(keyPoint)!);
  }

  const retrieve: Matcher["retrieve"] = async (statements, keyPoints) => {
    const table = await columns(statements, keyPoints);
    return statements.flatMap((statement, row) => {
      const cosines = keyPoints.map((keyPoint, column) => {
        if (!sameSide(statement, keyPoint)) return -1;
        return statement.cut ? (wordingOf(statement) === wordingOf(keyPoint) ? 1 : -1) : table[column]![row]!;
      });
      return worthChecking(cosines, calibration.floor).map((keyPoint, rank) => ({ statement, keyPoint, rank }));
    });
  };

  const link: Matcher["link"] = async (statements, keyPoints) => {
    const pairs = await retrieve(statements, keyPoints);
    const judged = await reader.judge(
      pairs.map(({ statement, keyPoint }) => [statement, keyPoints[keyPoint]!]),
      monitor,
    );
    const links = keyPoints.map((): Link[] => []);
    for (const [index, { statement, keyPoint }] of pairs.entries()) {
      links[keyPoint]!.push({ statement, score: judged[index]!.score });
    }
    return links;
  };
  return {
    threshold,
    verified: verifier !== null,
    isNear: (a, b) => dot(a.vector, b.vector) >= calibration.floor - RELATED_MARGIN,
    judge: (pairs) => reader.judge(pairs, monitor),
    retrieve,
    link,
  };
}
