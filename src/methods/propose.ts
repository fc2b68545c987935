// Steps 2 and 3 of the default method: of the statements that can stand as key points, pick those that cover the most.

import { createHash } from "node:crypto";
import { topIndices } from "../collections.js";
import { centre, dotTable, sigmoid } from "../nn/vectors.js";
import { chooseFacilities } from "./facility-location.js";
import { type Statement, sameSide } from "./statements.js";

/** The table of covers has at most this many rows and columns, whatever the size of the survey. */
const MAX_CANDIDATES = 1200;
const MAX_ITEMS = 3000;
/** A candidate half covers a statement at this cosine between centred vectors, and more so over this width. */
const COVER = { midpoint: 0.4, width: 0.2 };
/** How much a flawed wording lowers a candidate's cover. */
const FITNESS_POWER = 0.5;

export interface Candidate {
  statement: Statement;
  /** From 0 to 1: how well its wording serves as a key point. */
  fitness: number;
}

/** Up to `count` of the candidates, chosen to cover `statements`. */
export function propose(
  statements: readonly Statement[],
  candidates: readonly Candidate[],
  count: number,
): Candidate[] {
  const items = sample(statements, MAX_ITEMS, ({ text, weight }) => draw(text, weight));
  const pool = sample(candidates, MAX_CANDIDATES, ({ statement, fitness }) =>
    draw(statement.text, statement.weight * fitness ** 4),
  );
  // A handful of statements are mostly their own mean, so little of it is taken away.
  const share = items.length / (items.length + 20);
  const vectors = centre(
    [...items, ...pool.map(({ statement }) => statement)].map(({ vector }) => vector),
    share,
  );
  const cosines = dotTable(vectors.slice(items.length), vectors.slice(0, items.length));

  const density = new Float32Array(items.length).fill(1);
  const covers = pool.map(({ statement, fitness }, row) => {
    const worth = fitness ** FITNESS_POWER;
    return cosines.subarray(row * items.length, (row + 1) * items.length).map((cosine, item) => {
      if (!sameSide(statement, items[item]!)) return 0;
      const cover = sigmoid((cosine - COVER.midpoint) / COVER.width);
      if (cosine > COVER.midpoint) density[item]! += cover;
      return cover * worth;
    });
  });
  // Statements in crowded regions count for less, so that one large subject doesn't take every key point.
  const weights = density.map((crowd, item) => items[item]!.weight / Math.sqrt(crowd));
  return chooseFacilities({ covers, weights }, count).map((index) => pool[index]!);
}

function sample<Item>(items: readonly Item[], size: number, key: (item: Item) => number): readonly Item[] {
  return items.length <= size ? items : topIndices(items.map(key), size).map((index) => items[index]!);
}

/** A key for weighted sampling (Efraimidis and Spirakis 2006) whose random number is the text's hash. */
function draw(text: string, weight: number): number {
  const uniform = (createHash("sha1").update(text).digest().readUInt32BE(0) + 1) / (2 ** 32 + 1);
  return Math.log(uniform) / weight;
}
