// Groups clauses by subject. Labels chosen by facility location seed many narrow clusters, so nothing is random. The
// nearest clusters are then merged, and spherical k-means settles which clause goes where.

import { groupBy, sum, topIndices } from "../../core/collections.js";
import { productTable } from "../../nn/products.js";
import { dot, normalize, type Vector, weightedSum } from "../../nn/vectors.js";
import { chooseFacilities } from "../facility-location.js";
import type { Clause, Material } from "./material.js";

const SEEDS = 40;
const ROUNDS = { narrow: 3, merged: 8 };
/**
 * A merge costs the cosine distance, times the smaller cluster's share of the survey (a harmonic mean, over `share`)
 * to this power. Ward's rule has the power 1, and splits a large subject in two; with 0, stray clauses stay as themes.
 */
const COST = { share: 0.02, power: 0.3 };
/** Two clusters are about one subject if they cost less than this to merge, or have this cosine. */
const SAME_SUBJECT = { cost: 0.45, cosine: 0.65 };
const EXAMPLES = { count: 4, longest: 120 };

export type Cluster = readonly Clause[];

/** How many clusters there may be. Between the two, merging goes on while two are about one subject. */
export interface Bounds {
  least: number;
  most: number;
}

export async function narrowClusters({ clauses, labels }: Material, least: number): Promise<Cluster[]> {
  const covers = labels.map(({ nearness, quality }) => nearness.map((value) => value * quality ** 0.3));
  const weights = Float32Array.from(clauses, ({ weight }) => weight);
  const count = Math.max(2 * least, Math.min(SEEDS, Math.ceil(clauses.length / 3)));
  const seeds = chooseFacilities({ covers, weights }, count, { swaps: false }).map((place) => labels[place]!);
  const nearestSeed = ({ place }: Clause): number | undefined =>
    topIndices(
      seeds.map(({ nearness }) => nearness[place]!),
      1,
    )[0];
  return settle([...groupBy(clauses, nearestSeed).values()], ROUNDS.narrow);
}

export function mergeClusters(narrow: readonly Cluster[], { least, most }: Bounds): Promise<Cluster[]> {
  const total = sum(narrow.flat().map(({ weight }) => weight));
  const describe = (members: Cluster) => {
    const summed = sumOf(members);
    return { members, direction: normalize(summed), size: Math.sqrt(dot(summed, summed)) / total };
  };
  let clusters = narrow.map(describe);
  while (clusters.length > Math.max(1, least)) {
    const pairs = clusters.flatMap((a, index) =>
      clusters.slice(0, index).map((b) => {
        const share = (a.size * b.size) / (a.size + b.size || 1);
        return { a, b, cost: (1 - dot(a.direction, b.direction)) * (share / COST.share) ** COST.power };
      }),
    );
    const { a, b, cost } = pairs.reduce((best, pair) => (pair.cost < best.cost ? pair : best));
    if (clusters.length <= most && cost > SAME_SUBJECT.cost && dot(a.direction, b.direction) < SAME_SUBJECT.cosine)
      break;
    clusters = [...clusters.filter((own) => own !== a && own !== b), describe([...a.members, ...b.members])];
  }
  return settle(
    clusters.map(({ members }) => members),
    ROUNDS.merged,
  );
}

/** Spherical k-means from the given clusters. */
async function settle(start: readonly Cluster[], rounds: number): Promise<Cluster[]> {
  const clauses = start.flat().sort((a, b) => a.place - b.place);
  const directions = clauses.map(({ direction }) => direction);
  let clusters = [...start];
  for (let round = 0; round < rounds; round++) {
    const centres = clusters.map((members) => normalize(sumOf(members)));
    const table = await productTable(directions, centres);
    const nearest = (row: number) => topIndices(table.subarray(row * centres.length, (row + 1) * centres.length), 1)[0];
    clusters = [...groupBy(clauses.keys(), nearest).values()].map((rows) => rows.map((row) => clauses[row]!));
  }
  return clusters;
}

/** A few short clauses whose mean is nearest the cluster's, chosen one at a time. */
export function chooseExamples(cluster: Cluster): string[] {
  const target = sumOf(cluster);
  const chosen: Clause[] = [];
  let open = cluster.filter(({ text }) => text.length <= EXAMPLES.longest);
  while (chosen.length < EXAMPLES.count && open.length > 0) {
    const soFar = chosen.map(({ vector }) => vector);
    const fits = open.map(({ vector }) => dot(normalize(weightedSum([...soFar, vector])), target));
    const best = open[topIndices(fits, 1)[0]!]!;
    chosen.push(best);
    open = open.filter(({ text }) => text.toLowerCase() !== best.text.toLowerCase());
  }
  return chosen.map(({ text }) => text);
}

const sumOf = (members: Cluster): Vector =>
  weightedSum(
    members.map(({ direction }) => direction),
    members.map(({ weight }) => weight),
  );
