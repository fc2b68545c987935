// The aspect clustering of Alshomary et al.: tag what each sentence is about, cluster those phrases, and greedily take
// the sentence that covers the most clusters not yet covered.

import { groupBy, sum } from "../../core/collections.js";
import { dot } from "../../nn/vectors.js";
import { bySide, findCandidates } from "./candidates.js";
import { sentences, textOf } from "./quotations.js";
import type { Settings } from "./settings.js";
import { embed, type Task } from "./task.js";
import { clusterLabels } from "./thesis.js";

/** The aspect clusters that each sentence mentions, and the number of mentions of each cluster. */
async function clusterAspects(task: Task, settings: Settings<"aspects">) {
  const texts = [...new Set(task.args.flatMap(sentences).map(textOf))];
  const spans = await task.models.aspectModel.tag(texts, task.monitor);
  const mentions = texts.flatMap((sentence, i) =>
    spans[i]!.map(({ start, end }) => ({ sentence, text: sentence.slice(start, end).toLowerCase() })),
  );
  const labels = mentions.length > 0 ? await clusterLabels(await embed(task, mentions), settings) : [];
  const clustered = mentions
    .map(({ sentence }, i) => ({ sentence, label: labels[i]! }))
    .filter(({ label }) => label >= 0);
  const bySentence = groupBy(clustered, ({ sentence }) => sentence);
  const byLabel = groupBy(clustered, ({ label }) => label);
  return {
    clustersOf: (sentence: string): number[] => [...new Set(bySentence.get(sentence)?.map(({ label }) => label))],
    sizeOf: (label: number): number => byLabel.get(label)!.length,
  };
}

export const aspectSummary = bySide<Settings<"aspects">>(async (task, settings) => {
  const candidates = await findCandidates(task, settings);
  if (candidates.length === 0) return [];
  const { clustersOf, sizeOf } = await clusterAspects(task, settings);
  const vectors = await embed(
    task,
    candidates.map(({ quotation }) => quotation),
  );
  let open = candidates.map((candidate, i) => ({
    ...candidate,
    vector: vectors[i]!,
    uncovered: clustersOf(candidate.quotation.text),
  }));

  const chosen = [];
  while (chosen.length < task.k) {
    // Ties go to the aspects that are mentioned most, and then to quality.
    const [best, ...rest] = open
      .filter(({ uncovered }) => uncovered.length > 0)
      .map((candidate) => ({ ...candidate, mentions: sum(candidate.uncovered.map(sizeOf)) }))
      .sort((a, b) => b.uncovered.length - a.uncovered.length || b.mentions - a.mentions || b.quality - a.quality);
    if (!best) break;
    chosen.push(best.quotation);
    open = rest
      .filter(({ vector }) => Math.min(1, dot(vector, best.vector)) <= settings.maxSimilarity)
      .map((other) => ({ ...other, uncovered: other.uncovered.filter((label) => !best.uncovered.includes(label)) }));
  }
  return chosen;
});
