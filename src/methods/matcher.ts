// Step 4 of the default method: the encoder finds each statement's nearest key points, and the verifier checks them.

import { onceEach, topIndices } from "../collections.js";
import type { Calibration } from "../models/calibration.js";
import { scoreEvidence } from "../models/score-pairs.js";
import type { Verdict, Verifier } from "../models/verifier.js";
import { dot, dotTable } from "../nn/vectors.js";
import type { Monitor } from "../progress.js";
import { type Embedded, type Statement, sameSide } from "./statements.js";

/** How many key points a statement is checked against. */
const NEAREST = 5;

export interface Scoring {
  verifier: Verifier | null;
  calibration: Calibration;
}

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
  /** For each pair, how surely the first text makes the point of the second, and how surely it says the opposite. */
  judge(pairs: readonly (readonly [Embedded, Embedded])[]): Promise<{ score: number; opposite: number }[]>;
  /** For each key point, the statements that were near enough to be scored, whether or not they match. */
  link(statements: readonly Statement[], keyPoints: readonly Embedded[]): Promise<Link[][]>;
}

/** It remembers the verifier's verdicts, so linking again after a change to the list costs only the new pairs. */
export function createMatcher({ verifier, calibration }: Scoring, threshold: number, monitor: Monitor = {}): Matcher {
  const known = new Map<string, Verdict>();

  const judge: Matcher["judge"] = async (pairs) => {
    const texts = pairs.map(([statement, keyPoint]) => ({ text: statement.text, keyPoint: keyPoint.text }));
    const verdicts =
      verifier &&
      (await onceEach(
        texts,
        (pair) => `${pair.text}\n${pair.keyPoint}`,
        (fresh) => verifier.verify(fresh, monitor),
        known,
      ));
    return pairs.map(([statement, keyPoint], index) => {
      if (wording(statement) === wording(keyPoint)) return { score: 1, opposite: 0 };
      const verdict = verdicts?.[index] ?? null;
      const cosine = dot(statement.vector, keyPoint.vector);
      const score = scoreEvidence(calibration, { ...texts[index]!, cosine, verdict });
      return { score, opposite: verdict?.opposite ?? 0 };
    });
  };

  const link: Matcher["link"] = async (statements, keyPoints) => {
    const pairs = retrieve(statements, keyPoints, calibration.floor);
    const judged = await judge(pairs.map(({ statement, keyPoint }) => [statement, keyPoints[keyPoint]!]));
    const links = keyPoints.map((): Link[] => []);
    for (const [index, { statement, keyPoint }] of pairs.entries()) {
      links[keyPoint]!.push({ statement, score: judged[index]!.score });
    }
    return links;
  };
  return { threshold, verified: verifier !== null, judge, link };
}

/** A text without the case, spacing and end punctuation that quoting it as a key point may change. */
export function wording({ text }: { text: string }): string {
  return text
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/(?<![.!,;:…。！，；：、-])[.!,;:…。！，；：、-]+$/u, "");
}

interface Retrieved {
  statement: Statement;
  keyPoint: number;
  cosine: number;
}

/** Each statement's nearest key points above the floor, and each response's nearest pair even if it is below. */
function retrieve(statements: readonly Statement[], keyPoints: readonly Embedded[], floor: number): Retrieved[] {
  const vectorOf = ({ vector }: Embedded) => vector;
  const table = dotTable(statements.map(vectorOf), keyPoints.map(vectorOf));
  const pairs = new Set<Retrieved>();
  const nearestOfResponse = new Map<string, Retrieved>();
  const wordings = keyPoints.map(wording);
  statements.forEach((statement, row) => {
    if (statement.cut) {
      const own = wording(statement);
      const keyPoint = keyPoints.findIndex((point, i) => wordings[i] === own && sameSide(statement, point));
      if (keyPoint >= 0) pairs.add({ statement, keyPoint, cosine: 1 });
      return;
    }
    const cosines = keyPoints.map((keyPoint, column) =>
      sameSide(statement, keyPoint) ? table[row * keyPoints.length + column]! : Number.NEGATIVE_INFINITY,
    );
    for (const keyPoint of topIndices(cosines, NEAREST)) {
      const pair = { statement, keyPoint, cosine: cosines[keyPoint]! };
      if (pair.cosine >= floor) pairs.add(pair);
      for (const { responseId } of statement.occurrences) {
        const nearest = nearestOfResponse.get(responseId)?.cosine ?? Number.NEGATIVE_INFINITY;
        if (pair.cosine > nearest) nearestOfResponse.set(responseId, pair);
      }
    }
  });
  for (const pair of nearestOfResponse.values()) pairs.add(pair);
  return [...pairs];
}
