// The nesting of the default method against ThinkP's hierarchies (Cattan et al. 2023). That data has no responses, so
// wording alone decides. A relation is "whoever says A also says B": B is A's ancestor, or in A's own cluster.
// Usage: tsx bench/nesting.ts DATA_FOLDER

import { readFileSync } from "node:fs";
import { createReader, embedAll } from "../src/assign/reader.js";
import { mean, sum } from "../src/core/collections.js";
import { arrange } from "../src/discover/key-points/arrange.js";
import { relate } from "../src/discover/key-points/same-point.js";
import { binaryScores, loadModels } from "../src/index.js";
import { dataFile } from "../src/research/datasets/files.js";

interface Hierarchy {
  kps: string[];
  clusters: number[][];
  /** Pairs of clusters: the parent, then the child. */
  relations: [number, number][];
}

const lines = readFileSync(dataFile(process.argv[2]!, "hierarchy/ThinkP.jsonl"), "utf8").trim().split("\n");
const models = await loadModels();
const measured = [];
for (const { kps, clusters, relations: edges } of lines.map((line) => JSON.parse(line) as Hierarchy)) {
  const above = (cluster: number): number[] => [
    cluster,
    ...edges.filter(([, child]) => child === cluster).flatMap(([parent]) => above(parent)),
  ];
  const wanted = kps.map((_, a) =>
    above(clusters.findIndex((own) => own.includes(a))).flatMap((cluster) => clusters[cluster] ?? []),
  );

  const points = await embedAll(
    kps.map((text) => ({ text, stance: null })),
    models.encoder,
  );
  const survey = { reader: createReader(models, null), monitor: {} };
  const relations = (await relate(survey, points, () => true)).flat();
  // In place of a count: how much the other key points imply it.
  const generality = kps.map((_, b) => sum(relations.map(({ other, says }) => (other === b ? says.score : 0))));
  const order = [...kps.keys()].sort((a, b) => generality[b]! - generality[a]!);
  const { parents } = await arrange(survey, points, order);
  const score = (parentOf: (child: number) => number | undefined) =>
    binaryScores(
      kps.flatMap((_, a) =>
        [...kps.keys()]
          .filter((b) => b !== a)
          .map((b) => ({ score: Number(parentOf(a) === b), positive: wanted[a]!.includes(b) })),
      ),
      1,
    );
  measured.push({ nested: score((child) => parents.get(child)), "all under the first": score(() => 0) });
}
for (const name of ["nested", "all under the first"] as const) {
  const own = measured.map((scores) => scores[name]);
  const figures = (["precision", "recall", "f1"] as const).map(
    (key) => `${key} ${mean(own.map((scores) => scores[key])).toFixed(3)}`,
  );
  console.log(`${name}: ${figures.join(", ")}`);
}
await models.close();
