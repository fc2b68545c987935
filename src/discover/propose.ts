// Step 3 of the default method: of the candidates, pick those that together cover the most statements.

import { sameSide } from "../assign/codes.js";
import { topIndices } from "../core/collections.js";
import { sample } from "../core/sample.js";
import { productTable } from "../nn/products.js";
import { centre, dot, normalize, sigmoid, type Vector } from "../nn/vectors.js";
import type { Candidate } from "./candidates.js";
import { chooseFacilities } from "./facility-location.js";
import type { Statement } from "./statements.js";
import { createTypicality } from "./typical.js";

/** The most statements to cover in one round, whatever the size of the survey. */
const MAX_ITEMS = 2500;
/** A candidate half covers a statement at this cosine between centred vectors, and more so over this width. */
const COVER = { midpoint: 0.45, width: 0.22 };
/** How much a flawed wording lowers a candidate's cover. */
const FITNESS_POWER = 0.6;
/** How much less a statement counts in a crowded region, so that one large subject doesn't take every key point. */
const CROWD_POWER = 0.8;
/** Below this many statements, one author's details easily win by chance, so they count three times against a wording. */
const SMALL_SURVEY = 500;
/** With fewer statements the neighbours are strangers. With more, the smoothing is slow and numbers do its work. */
const SMOOTHING = { neighbours: 4, pull: 0.5, from: 100, to: 1000 };

/** The share of its cover that a statement keeps if it is near a key point but doesn't match it. */
const UNMATCHED_COVER = 0.7;

export interface Proposal {
  /** Favours general wordings more. */
  plain?: boolean;
  /** Key points that are chosen already, and the statements that none of them matches. */
  beside?: { keyPoints: readonly Statement[]; unmatched: ReadonlySet<Statement> };
}

/** Up to `count` of the candidates, chosen to cover `statements`. */
export async function propose(
  statements: readonly Statement[],
  pool: readonly Candidate[],
  count: number,
  { plain = false, beside }: Proposal = {},
): Promise<Candidate[]> {
  if (pool.length === 0 || count < 1) return [];
  const items = sample(
    statements.filter(({ cut }) => !cut),
    MAX_ITEMS,
    ({ text, weight }) => [text, weight],
  );
  const vectorOf = await placeAll(items, [...pool.map(({ statement }) => statement), ...(beside?.keyPoints ?? [])]);
  const cosines = await productTable(
    pool.map(({ statement }) => vectorOf(statement)),
    items.map(vectorOf),
  );

  const typicality = createTypicality(plain);
  const crowds = new Float32Array(items.length).fill(1);
  const covers = pool.map(({ statement, fitness }, row) => {
    const own = cosines.subarray(row * items.length, (row + 1) * items.length);
    const neighbours: Statement[] = [];
    for (let item = 0; item < own.length; item++) {
      const cosine = own[item]!;
      own[item] = sameSide(statement, items[item]!) ? coverAt(cosine) : 0;
      if (cosine <= COVER.midpoint || own[item] === 0) continue;
      crowds[item]! += own[item]!;
      if (items[item] !== statement) neighbours.push(items[item]!);
    }
    const worth =
      fitness ** FITNESS_POWER * typicality(statement, neighbours) ** (plain && items.length < SMALL_SURVEY ? 3 : 1);
    for (let item = 0; item < own.length; item++) own[item]! *= worth;
    return own;
  });
  const weights = crowds.map((crowd, item) => items[item]!.weight / crowd ** CROWD_POWER);
  const covered =
    beside &&
    Float32Array.from(items, (item) => {
      const near = beside.keyPoints.filter((point) => sameSide(point, item));
      const best = Math.max(0, ...near.map((point) => coverAt(dot(vectorOf(point), vectorOf(item)))));
      return beside.unmatched.has(item) ? UNMATCHED_COVER * best : best;
    });
  return chooseFacilities({ covers, weights, covered }, count).map((index) => pool[index]!);
}

const coverAt = (cosine: number): number => sigmoid((cosine - COVER.midpoint) / COVER.width);

/** Takes from each vector what all share, and moves it toward its neighbours, which evens out accidents of wording. */
async function placeAll(
  items: readonly Statement[],
  others: readonly Statement[],
): Promise<(statement: Statement) => Vector> {
  const all = [...new Set([...items, ...others])];
  // A handful of statements are mostly their own mean, so little of it is taken away.
  const centred = centre(
    all.map(({ vector }) => vector),
    items.length / (items.length + 20),
  );
  const smooths = items.length >= SMOOTHING.from && items.length <= SMOOTHING.to;
  const cosines = smooths ? await productTable(centred, centred.slice(0, items.length)) : null;
  const author = ({ occurrences }: Statement): string => occurrences[0]!.responseId;
  const authors = items.map(author);
  const placed = all.map((statement, row) => {
    if (!cosines) return centred[row]!;
    const own = cosines
      .subarray(row * items.length, (row + 1) * items.length)
      .map((cosine, item) => (sameSide(statement, items[item]!) && author(statement) !== authors[item] ? cosine : 0));
    const near = topIndices(own, SMOOTHING.neighbours).filter((item) => own[item]! > 0);
    const moved = centred[row]!.slice();
    for (const item of near) {
      for (let i = 0; i < moved.length; i++) moved[i]! += (SMOOTHING.pull / SMOOTHING.neighbours) * centred[item]![i]!;
    }
    return normalize(moved);
  });
  const places = new Map(all.map((statement, row) => [statement, placed[row]!]));
  return (statement) => places.get(statement)!;
}
