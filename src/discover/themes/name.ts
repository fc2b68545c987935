// Names clusters of clauses. A good name is near the clauses, reads like a label, and is made of words that this
// cluster uses and the others don't. The coder then reads some of the clauses against the best few names.

import type { Survey } from "../../assign/survey.js";
import { mean, memoize, sum, topIndices } from "../../core/collections.js";
import { CODER_OUTPUTS } from "../../models/coder.js";
import { dot, softmax } from "../../nn/vectors.js";
import { countWords } from "../../text/words.js";
import type { Cluster } from "./cluster.js";
import type { Label, Material } from "./material.js";

/** A name's score is the weighted sum of these, each but `stock` and `long` as a logarithm. */
const WEIGHTS = { nearness: 1.5, ownWords: 0.75, quality: 0.8, stock: 0.5, long: -0.3, coder: 0.8 };
/** What is added to the overlap of a word with a cluster, so that a fitting label may have words that nobody wrote. */
const UNUSED_WORD = 0.03;
/** The size of cluster at which its words count half. */
const TELLING_SIZE = 10;
/** How many labels are scored for a cluster, how many of those the coder reads, and against how many clauses. */
const MOST = { scored: 30, read: 9, clauses: 10 };
/** A second label joins a name if it makes the name this much nearer, scores within this of the first, and is no synonym. */
const SECOND = { gain: 0.2, within: 0.9, cosine: 0.55 };
const MOST_WORDS = 4;

interface Rival {
  label: Label;
  score: number;
}

export interface Named {
  cluster: Cluster;
  text: string;
  score: number;
}

const weightOf = (clauses: Cluster): number => sum(clauses.map(({ weight }) => weight));
const bestFirst = (a: { score: number }, b: { score: number }): number => b.score - a.score;

function nearnessOf(cluster: Cluster, label: Label, other = label): number {
  let total = 0;
  for (const { place, weight } of cluster) total += weight * Math.max(label.nearness[place]!, other.nearness[place]!);
  return total / weightOf(cluster);
}

/** Best first. Of two clusters that want one label, the one that it suits better has it. */
export async function nameClusters(clusters: readonly Cluster[], material: Material, survey: Survey): Promise<Named[]> {
  const usersOf = memoize((word: string) => material.clauses.filter(({ words }) => words.has(word)));
  const ranked = await Promise.all(
    clusters.map(async (cluster) => ({
      cluster,
      rivals: await askCoder(cluster, rankLabels(cluster, material.labels, usersOf), survey),
    })),
  );
  const taken = new Set<Label>();
  return ranked
    .filter(({ rivals }) => rivals.length > 0)
    .sort((a, b) => bestFirst(a.rivals[0]!, b.rivals[0]!))
    .flatMap(({ cluster, rivals }) => {
      const [first, ...others] = rivals.filter(({ label }) => !taken.has(label));
      if (!first) return [];
      const wanted = (label: Label): boolean => ranked.some(({ rivals: [best] }) => best?.label === label);
      // The word that joins two labels is English.
      const second = survey.models.englishOnly
        ? others.find((other) => !wanted(other.label) && completes(first, other, cluster))?.label
        : undefined;
      taken.add(first.label).add(second ?? first.label);
      return [{ cluster, score: first.score, text: first.label.text + (second ? ` and ${second.lower}` : "") }];
    })
    .sort(bestFirst);
}

function rankLabels(cluster: Cluster, labels: readonly Label[], usersOf: (word: string) => Cluster): Rival[] {
  const members = new Set(cluster);
  const overlapOf = (word: string): number =>
    (2 * weightOf(usersOf(word).filter((clause) => members.has(clause)))) /
    (weightOf(cluster) + weightOf(usersOf(word)));
  // In a small cluster, which words happen to be repeated says little.
  const trust = weightOf(cluster) / (weightOf(cluster) + TELLING_SIZE);
  const nearness = labels.map((label) => nearnessOf(cluster, label));
  return topIndices(nearness, MOST.scored)
    .map((index) => {
      const label = labels[index]!;
      const overlaps = label.words.length > 0 ? label.words.map(overlapOf) : [0];
      const score =
        WEIGHTS.nearness * Math.log(nearness[index]! + 0.01) +
        WEIGHTS.ownWords * trust * mean(overlaps.map((overlap) => Math.log(2 * (UNUSED_WORD + overlap)))) +
        WEIGHTS.quality * Math.log(label.quality) +
        WEIGHTS.stock * Number(label.stock) +
        WEIGHTS.long * Number(label.words.length > 2);
      return { label, score };
    })
    .sort(bestFirst)
    .slice(0, MOST.read);
}

async function askCoder(cluster: Cluster, rivals: Rival[], { reader, topic, monitor }: Survey): Promise<Rival[]> {
  if (rivals.length === 0) return rivals;
  const labels = rivals.map(({ label }) => label.text);
  // The clauses keep the sample's random order.
  const tasks = cluster.slice(0, MOST.clauses).map(({ text }) => ({ question: topic, text, labels }));
  const answers = await reader.code(tasks, { signal: monitor.signal });
  if (!answers) return rivals;
  const width = CODER_OUTPUTS.length;
  const shareOf = (place: number): number =>
    mean(answers.map((logits) => 1 - softmax(logits.subarray(place * width, (place + 1) * width))[0]!));
  return rivals
    .map(({ label, score }, place) => ({ label, score: score + WEIGHTS.coder * Math.log(shareOf(place) + 0.01) }))
    .sort(bestFirst);
}

/** Whether "First and second" names the cluster better than "First". */
function completes({ label: a, score }: Rival, { label: b, score: less }: Rival, cluster: Cluster): boolean {
  const sharesStem = a.words.some((word) => b.words.some((other) => word.slice(0, 4) === other.slice(0, 4)));
  const hasGrammar = [a, b].some(({ text, words }) => countWords(text) > words.length);
  return (
    !sharesStem &&
    !hasGrammar &&
    b.quality >= 0.5 &&
    a.words.length + b.words.length < MOST_WORDS &&
    less >= score - SECOND.within &&
    dot(a.vector, b.vector) < SECOND.cosine &&
    b.words.every((word) => cluster.filter(({ words }) => words.has(word)).length >= 2) &&
    nearnessOf(cluster, a, b) >= (1 + SECOND.gain) * nearnessOf(cluster, a)
  );
}
