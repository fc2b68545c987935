// Step 4 of the default method: the encoder finds each statement's nearest key points, and the verifier checks them.

import { sameSide } from "../assign/codes.js";
import { type Pairing, retrieve, verify } from "../assign/match.js";
import { type Compared, type Embedded, type Reader, wording } from "../assign/reader.js";
import { groupBy, memoize } from "../core/collections.js";
import type { Monitor } from "../core/progress.js";
import type { Judgement } from "../models/score-pairs.js";
import { dot } from "../nn/vectors.js";
import type { Statement } from "./statements.js";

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
  retrieve(statements: readonly Statement[], keyPoints: readonly Embedded[]): Promise<Pairing<Statement>[]>;
  /** For each key point, the statements that were near enough to be scored, whether or not they match. */
  link(statements: readonly Statement[], keyPoints: readonly Embedded[]): Promise<Link[][]>;
}

export function createMatcher(reader: Reader, threshold: number, monitor: Monitor = {}): Matcher {
  const { verifier, calibration } = reader.scoring;
  const wordingOf = memoize(wording);

  /** Each statement is matched as a response of one part would be. A cut matches only the key point that quotes it. */
  async function pair(statements: readonly Statement[], keyPoints: readonly Embedded[]): Promise<Pairing<Statement>[]> {
    const texts = statements.map((statement) => (statement.cut ? [] : [statement]));
    const { pairs } = await retrieve(texts, keyPoints, calibration.floor);
    const quoting = groupBy(keyPoints.keys(), (keyPoint) => wordingOf(keyPoints[keyPoint]!));
    const cuts = statements.flatMap((part, text) =>
      ((part.cut && quoting.get(wordingOf(part))) || [])
        .filter((keyPoint) => sameSide(part, keyPoints[keyPoint]!))
        .map((keyPoint, rank) => ({ text, part, keyPoint, cosine: 1, rank })),
    );
    return [...pairs, ...cuts].sort((a, b) => a.text - b.text);
  }

  const link: Matcher["link"] = async (statements, keyPoints) => {
    const links = keyPoints.map((): Link[] => []);
    const scored = await verify(await pair(statements, keyPoints), keyPoints, { reader, threshold, monitor });
    for (const { part, keyPoint, score } of scored) links[keyPoint]!.push({ statement: part, score });
    return links;
  };
  return {
    threshold,
    verified: verifier !== null,
    isNear: (a, b) => dot(a.vector, b.vector) >= calibration.floor - RELATED_MARGIN,
    judge: (pairs) => reader.judge(pairs, monitor),
    retrieve: pair,
    link,
  };
}
