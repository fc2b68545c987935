// The graph summary of Alshomary et al., "Key Point Analysis via Contrastive Learning and Extractive Argument
// Summarization": sentences are nodes, matches are edges, and PageRank favours what many good sentences resemble.

import { sum, topIndices } from "../../core/collections.js";
import { dotTable } from "../../nn/vectors.js";
import { bySide, findCandidates } from "./candidates.js";
import type { Settings } from "./settings.js";
import { embed } from "./task.js";

const TOLERANCE = 1e-10;

/**
 * `edges` is a square table of weights, row after row. A walker jumps with probability `damping`, or when its node has
 * no edge, and lands in proportion to `preference`.
 */
export function pageRank(edges: ArrayLike<number>, preference: readonly number[], damping: number): number[] {
  const n = preference.length;
  const total = sum(preference);
  const landing = preference.map((weight) => (total > 0 ? weight / total : 1 / n));
  const degrees = landing.map((_, from) => sum(landing.map((_, to) => edges[from * n + to]!)));
  let ranks = landing;
  for (let change = 1; change > TOLERANCE; ) {
    const walked = new Float64Array(n);
    degrees.forEach((degree, from) => {
      const flow = degree > 0 ? ((1 - damping) * ranks[from]!) / degree : 0;
      for (let to = 0; to < n; to++) walked[to]! += flow * edges[from * n + to]!;
    });
    const jumped = 1 - sum(walked);
    const next = landing.map((share, node) => walked[node]! + jumped * share);
    change = sum(next.map((rank, node) => Math.abs(rank - ranks[node]!)));
    ranks = next;
  }
  return ranks;
}

export const graphSummary = bySide<Settings<"pagerank">>(async (task, settings) => {
  const nodes = await findCandidates(task, settings);
  const prefix = settings.topicPrefix === "yes" && task.topic ? `${task.topic} ` : "";
  const vectors = await embed(
    task,
    nodes.map(({ quotation }) => ({ text: prefix + quotation.text })),
  );
  const n = nodes.length;
  const match = dotTable(vectors, vectors);
  const edges = match.map((score, cell) => (cell % (n + 1) !== 0 && score > settings.matchThreshold ? score : 0));
  const quality = nodes.map((node) => node.quality);

  const chosen: number[] = [];
  for (const node of topIndices(pageRank(edges, quality, settings.damping), n)) {
    if (chosen.length === task.k) break;
    if (chosen.every((other) => Math.min(1, match[node * n + other]!) <= settings.maxSimilarity)) chosen.push(node);
  }
  return chosen.map((node) => nodes[node]!.quotation);
});
