// Pseudo-summaries of one length that cover a known share of the references (Khosravani, 4.4). A metric of coverage
// should put them in order.

import { compare } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import { drawSome, type Random, seededRandom, shuffled } from "../../core/random.js";
import { quote } from "../../core/validate.js";
import type { LabelledText, LabelledTopic } from "../datasets/argkp.js";
import { referencesOf } from "./coverage.js";

export interface CoverageSetOptions {
  /** Default: 1, 0.75 and 0.5. */
  levels?: readonly number[];
  /** Texts in a set. Default: 25. */
  size?: number;
  /** Sets for each level and topic. Default: 9. */
  draws?: number;
  /** Default: 1. */
  seed?: number;
}

export interface CoverageSet {
  topic: LabelledTopic;
  level: number;
  /** From 1. */
  draw: number;
  texts: LabelledText[];
  /** By the labels. It differs from the level where that is no whole number of references. */
  coverage: number;
}

const ATTEMPTS = 200;

export function coverageSets(topics: readonly LabelledTopic[], options: CoverageSetOptions = {}): CoverageSet[] {
  const { levels = [1, 0.75, 0.5], size = 25, draws = 9, seed = 1 } = options;
  return topics.flatMap((topic) =>
    levels.flatMap((level) => {
      const random = seededRandom(seed);
      return Array.from({ length: draws }, (_, i) => ({
        topic,
        level,
        draw: i + 1,
        ...drawSet(topic, level, size, random),
      }));
    }),
  );
}

function drawSet(topic: LabelledTopic, level: number, size: number, random: Random) {
  const pool = topic.texts
    .toSorted((a, b) => compare(a.text, b.text) || compare(a.id, b.id))
    .map((text) => ({ text, matched: referencesOf(topic, text) }));
  const reachable = [...new Set(pool.flatMap(({ matched }) => matched))].sort();
  const count = Math.min(reachable.length, Math.round(level * topic.references.length));
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const chosen = drawSome(reachable, count, random);
    // A text that also matches a reference which was not chosen would raise the coverage.
    const allowed = pool.filter(({ matched }) => matched.every((id) => chosen.includes(id)));
    const queues = chosen.map((id) => shuffled(allowed, random).filter(({ matched }) => matched.includes(id)));
    const dealt = allowed.flatMap((_, round) => queues.flatMap((queue) => queue[round] ?? []));
    const taken = [...new Set(dealt)].slice(0, size);
    if (taken.length === size && new Set(taken.flatMap(({ matched }) => matched)).size === count) {
      return { texts: shuffled(taken, random).map(({ text }) => text), coverage: count / topic.references.length };
    }
  }
  throw new KpaError(
    `No ${size} texts of ${quote(topic.topic)} cover just ${count} of its references. Give another size or level.`,
  );
}
