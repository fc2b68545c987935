// Matching, for choosing key points and for counting alike. The encoder finds each part's nearest key points, and the
// verifier checks them, reading each part in its passage. A text counts once under a key point, so its nearest part is
// checked first, and those in other passages only if that one fails.

import { groupBy, topIndices } from "../core/collections.js";
import type { Monitor } from "../core/progress.js";
import { productTable } from "../nn/products.js";
import { dot } from "../nn/vectors.js";
import { sameSide } from "./codes.js";
import type { Embedded, Reader } from "./reader.js";

/** The most key points that a part is checked against. */
const NEAREST = 5;
/** Beyond the nearest, a key point must be this much above the floor: few farther ones match, and half of those wrongly. */
const ALSO_MARGIN = 0.07;
/** How far below the floor a text's nearest pair is still checked. */
const SECOND_CHANCE = 0.1;
/** The probability of "opposite" from which a part denies a key point. */
const DENIES = 0.5;

/** A part of the text at one place in a list, beside the key point at one place in another. */
export interface Pairing<Part> {
  text: number;
  part: Part;
  keyPoint: number;
  cosine: number;
  /** 0 for the part's nearest key point. */
  rank: number;
  /** The next nearest, which is too far to be checked unless the part denies this one. */
  ifDenied?: Pairing<Part>;
}

export interface Retrieved<Part> {
  /** Those to check. */
  pairs: Pairing<Part>[];
  /** By each text's place. */
  nearest: Map<number, Pairing<Part>>;
}

/** `texts` holds the parts of each text. */
export async function retrieve<Part extends Embedded>(
  texts: readonly (readonly Part[])[],
  keyPoints: readonly Embedded[],
  floor: number,
): Promise<Retrieved<Part>> {
  const nearest = new Map<number, Pairing<Part>>();
  if (keyPoints.length === 0) return { pairs: [], nearest };
  const parts = texts.flatMap((own, text) => own.map((part) => ({ part, text })));
  const table = await productTable(
    parts.map(({ part }) => part.vector),
    keyPoints.map(({ vector }) => vector),
  );
  const pairs = parts.flatMap(({ part, text }, row) => {
    const rough = keyPoints.map((keyPoint, column) =>
      sameSide(part, keyPoint) ? table[row * keyPoints.length + column]! : Number.NEGATIVE_INFINITY,
    );
    // The table's rounding depends on its size, so the cosines that can matter are worked out again.
    const matters = Math.min(floor - SECOND_CHANCE, rough[topIndices(rough, 1)[0]!]!) - 1e-3;
    const cosines = rough.map((cosine, column) =>
      cosine > matters ? dot(part.vector, keyPoints[column]!.vector) : cosine,
    );
    const ranked = topIndices(cosines, NEAREST).map(
      (keyPoint, rank): Pairing<Part> => ({
        text,
        part,
        keyPoint,
        cosine: cosines[keyPoint]!,
        rank,
      }),
    );
    if (ranked[0]!.cosine > (nearest.get(text)?.cosine ?? Number.NEGATIVE_INFINITY)) nearest.set(text, ranked[0]!);
    const close = ranked.filter(({ cosine, rank }) => cosine >= (rank > 0 ? floor + ALSO_MARGIN : floor));
    // To the encoder, "couldn't be worse" is nearer to praise than to the complaint that it makes.
    if (close.length < 2 && ranked[1] && ranked[1].cosine >= floor - SECOND_CHANCE) ranked[0]!.ifDenied = ranked[1];
    return close;
  });
  for (const best of nearest.values())
    if (best.cosine < floor && best.cosine >= floor - SECOND_CHANCE) pairs.push(best);
  return { pairs, nearest };
}

/** The best scored part for each text and key point among `pairs`. */
export async function verify<Part extends Embedded>(
  pairs: readonly Pairing<Part>[],
  keyPoints: readonly Embedded[],
  { reader, threshold, monitor }: { reader: Reader; threshold: number; monitor: Monitor },
): Promise<(Pairing<Part> & { score: number })[]> {
  const keyOf = ({ text, keyPoint }: Pairing<Part>): number => text * keyPoints.length + keyPoint;
  // Parts in one passage get one verdict, so the nearest of them scores best.
  const ranked = [...groupBy(pairs, keyOf).values()].map((own) => {
    own.sort((a, b) => b.cosine - a.cosine);
    return [...groupBy(own, ({ part }) => reader.shown(part)).values()].map(([nearest]) => nearest!);
  });
  const best = new Map<number, Pairing<Part> & { score: number }>();
  const scoreOf = (pair: Pairing<Part>): number => best.get(keyOf(pair))?.score ?? -1;
  const afterDenial: Pairing<Part>[] = [];
  for (const wave of [ranked.map((own) => own[0]!), ranked.flatMap((own) => own.slice(1)), afterDenial]) {
    const asked = wave.filter((pair) => scoreOf(pair) < threshold);
    const judged = await reader.judge(
      asked.map(({ part, keyPoint }) => [part, keyPoints[keyPoint]!]),
      monitor,
    );
    for (const [index, pair] of asked.entries()) {
      const { score, opposite } = judged[index]!;
      if (pair.ifDenied && opposite >= DENIES) afterDenial.push(pair.ifDenied);
      if (score > scoreOf(pair)) best.set(keyOf(pair), { ...pair, score });
    }
  }
  return [...best.values()];
}
