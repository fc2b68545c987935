// Affinity propagation (Frey and Dueck): points tell each other how well one would serve as the other's exemplar
// (responsibility) and how much support it has from the rest (availability), until the exemplars stop changing.

import { groupBy, sum } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import type { Random } from "../../core/random.js";
import { cheapest, PairTable, type Point } from "./points.js";

const ATTEMPTS = 3;
const ROUNDS = 200;
const STEADY_ROUNDS = 15;

export function affinity(
  points: readonly Point[],
  damping: number,
  preference: number | undefined,
  random: Random,
): number[] {
  const table = new PairTable(points);
  const similarity = points.map((_, i) => table.row(i).map((gap) => -gap));
  const own = preference ?? median(similarity);
  const first = similarity[0]!.at(-1)!;
  // Messages can't choose among points that are all equally far apart.
  if (similarity.every((row, i) => row.every((value, j) => i === j || value === first))) {
    return points.map((_, i) => (own > first ? i : 0));
  }
  // A jitter far below the vectors' precision breaks the ties, between copies above all, on which messages oscillate.
  const jitter = 1e-12 * Math.max(...similarity[0]!.map(Math.abs));
  for (const [i, row] of similarity.entries()) {
    row[i] = own;
    for (let j = 0; j < row.length; j++) row[j]! += jitter * random();
  }

  const assign = (exemplars: number[]): number[] =>
    similarity.map((row, i) =>
      exemplars.includes(i) ? i : exemplars[cheapest(exemplars.length, (e) => -row[exemplars[e]!]!)]!,
    );
  const medoid = (members: number[]): number =>
    members[cheapest(members.length, (m) => -sum(members.map((i) => similarity[i]![members[m]!]!)))]!;

  const draft = assign(settle(similarity, damping));
  return assign([...groupBy(draft.keys(), (i) => draft[i]).values()].map(medoid));
}

/** Tight clusters make messages oscillate. scikit-learn then warns and returns its last round; we damp harder. */
function settle(similarity: readonly Float64Array[], damping: number): number[] {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const exemplars = findExemplars(similarity, 1 - (1 - damping) / 2 ** attempt, ROUNDS * (attempt + 1));
    if (exemplars) return exemplars;
  }
  throw new KpaError("Affinity propagation did not settle. Change its damping or preference, or use ward.");
}

function findExemplars(similarity: readonly Float64Array[], damping: number, rounds: number): number[] | undefined {
  const size = similarity.length;
  const responsibility = similarity.map(() => new Float64Array(size));
  const availability = similarity.map(() => new Float64Array(size));
  let exemplars: number[] = [];
  let steady = 0;
  for (let round = 0; round < rounds; round++) {
    const support = new Float64Array(size);
    for (let i = 0; i < size; i++) {
      const [s, r, a] = [similarity[i]!, responsibility[i]!, availability[i]!];
      let favourite = 0;
      let best = -Infinity;
      let second = -Infinity;
      for (let k = 0; k < size; k++) {
        const value = a[k]! + s[k]!;
        if (value > best) [favourite, best, second] = [k, value, best];
        else if (value > second) second = value;
      }
      for (let k = 0; k < size; k++) {
        r[k] = damping * r[k]! + (1 - damping) * (s[k]! - (k === favourite ? second : best));
        support[k]! += k === i ? r[k]! : Math.max(0, r[k]!);
      }
    }
    for (let i = 0; i < size; i++) {
      const [r, a] = [responsibility[i]!, availability[i]!];
      for (let k = 0; k < size; k++) {
        const fromOthers = k === i ? support[k]! - r[k]! : Math.min(0, support[k]! - Math.max(0, r[k]!));
        a[k] = damping * a[k]! + (1 - damping) * fromOthers;
      }
    }
    const current = [...similarity.keys()].filter((i) => availability[i]![i]! + responsibility[i]![i]! > 0);
    steady = current.join() === exemplars.join() ? steady + 1 : 1;
    exemplars = current;
    if (round >= STEADY_ROUNDS && steady >= STEADY_ROUNDS && exemplars.length > 0) return exemplars;
  }
  return undefined;
}

function median(rows: readonly Float64Array[]): number {
  const all = new Float64Array(rows.length ** 2);
  for (const [i, row] of rows.entries()) all.set(row, i * rows.length);
  all.sort();
  return (all[(all.length - 1) >> 1]! + all[all.length >> 1]!) / 2;
}
