// Khosravani's method (thesis, chapter 3): cluster the arguments, then quote one representative of each cluster,
// largest cluster first.

import { groupBy } from "../../core/collections.js";
import type { Vector } from "../../nn/vectors.js";
import { cluster } from "../cluster/index.js";
import { distinct, type Quotation, type Splitter, whole } from "./quotations.js";
import type { Settings } from "./settings.js";
import { embed, type Task } from "./task.js";

/** Picks a cluster's representative. `chosen` are those of the larger clusters. */
export type PickOne<Own> = (
  members: readonly Quotation[],
  context: Task & { settings: Own; chosen: readonly Quotation[] },
) => Promise<Quotation>;

export interface ScoringFunction<Own> {
  /** How arguments are split. */
  split: Splitter;
  /** Whether that is done before clustering, and not after. */
  splitFirst?: boolean;
  pick: PickOne<Own>;
}

export type ClusterSettings = Settings<"sf3">;

export function clusterLabels(vectors: Vector[], settings: ClusterSettings): Promise<number[]> {
  const { clustering, clusters, distance, seed } = settings;
  return cluster(vectors, {
    clustering,
    clusters: clusters === null ? undefined : Math.min(clusters, vectors.length),
    distance: distance ?? undefined,
    seed,
  });
}

/** The indices of each cluster's members. What a clustering calls noise is in none, so no key point stands for it. */
export async function largestFirst(vectors: Vector[], settings: ClusterSettings): Promise<number[][]> {
  const labels = await clusterLabels(vectors, settings);
  return [...groupBy(vectors.keys(), (i) => labels[i]!)]
    .filter(([label]) => label >= 0)
    .map(([, indices]) => indices)
    .sort((a, b) => b.length - a.length);
}

export function clusterThenPick<Own extends ClusterSettings>({ split, splitFirst, pick }: ScoringFunction<Own>) {
  return async (task: Task, settings: Own): Promise<Quotation[]> => {
    const units = task.args.flatMap((argument) =>
      splitFirst
        ? split(argument).map((part) => ({ text: part.text, parts: [part] }))
        : [{ text: whole(argument)[0]!.text, parts: split(argument) }],
    );
    const clusters = await largestFirst(await embed(task, units), settings);
    let chosen: Quotation[] = [];
    for (const indices of clusters) {
      if (chosen.length === task.k) break;
      const members = indices.flatMap((i) => units[i]!.parts);
      chosen = distinct([...chosen, await pick(members, { ...task, settings, chosen })]);
    }
    return chosen;
  };
}
