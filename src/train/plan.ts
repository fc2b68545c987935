// The order of training is laid out before it starts, so a run can resume at any step and needs no other random state.

import { chunks, sum } from "../core/collections.js";
import { type Random, shuffled } from "../core/random.js";
import type { Unit } from "./examples.js";

/** Units that one core takes in one run. */
export type Shard = readonly Unit[];
export type Step = readonly Shard[];

/** Few enough for the activations to stay near the core. A step's shards don't depend on the number of cores. */
const SHARD_TOKENS = 512;
/** Units are sorted by length within a window of this many, which spares attention most of its padding. */
const WINDOW = 128;

export const countTokens = ({ sequences }: Unit): number => sum(sequences.map(({ ids }) => ids.length));

export function planEpoch(units: readonly Unit[], batchTokens: number, random: Random): Step[] {
  const shardCount = 2 * Math.ceil(batchTokens / (2 * SHARD_TOKENS));
  const budget = batchTokens / shardCount;
  const longest = ({ sequences }: Unit): number => Math.max(...sequences.map(({ ids }) => ids.length));
  const ordered = chunks(shuffled(units, random), WINDOW).flatMap((window) =>
    window.sort((a, b) => longest(a) - longest(b)),
  );
  const shards: Unit[][] = [];
  let filled = Number.POSITIVE_INFINITY;
  for (const unit of ordered) {
    if (filled + countTokens(unit) / 2 > budget) {
      shards.push([]);
      filled = 0;
    }
    shards.at(-1)!.push(unit);
    filled += countTokens(unit);
  }
  return chunks(shuffled(shards, random), shardCount);
}
