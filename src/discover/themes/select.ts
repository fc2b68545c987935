// Chooses themes among the proposed labels. A set of labels is worth how well each clause's best label fits it, less
// what the labels share and a price for each. Labels that were passed over then join the theme that they belong to.

import { sum, topIndices } from "../../core/collections.js";
import { centre, dot, normalize, type Vector } from "../../nn/vectors.js";
import type { Proposal, Proposals } from "./propose.js";

export const SETTINGS = {
  /** A label's fit to a clause is the response's score, times this plus the label's nearness. */
  base: 0.3,
  power: 1,
  /** The share of two labels' common fit that is lost. */
  overlap: 0.5,
  /** What a theme must add: this many responses' worth of fit, and this share of all responses' worth. */
  price: { responses: 0.7, share: 0.008 },
  /** Two labels are twins if the cosine of their responses' mean vectors is this high. */
  twins: 0.75,
  /** A label joins a theme if that cosine is this high, and this much higher than with any other theme. */
  joins: 0.4,
  margin: 0.1,
};
const MOST_THEMES = 20;
const MOST_WORDINGS = 5;

/** Each theme's labels, the one that names it first. `count` is null for an automatic number. */
export function selectThemes(proposals: Proposals, count: number | null, settings = SETTINGS): string[][] {
  const { labels, clauses, readings } = proposals;
  const vectors = readings.map(({ vector }) => vector);
  const fits = labels.map(({ scores, nearness, quality }) =>
    Float32Array.from(
      clauses,
      ({ response, weight }, clause) =>
        weight * quality * scores[response]! ** settings.power * (settings.base + nearness[clause]!),
    ),
  );
  const centred = centre(vectors);
  const directions = labels.map(({ scores }) => meanOf(centred, scores));
  const likeness = directions.map((a) => directions.map((b) => dot(a, b)));
  const shared = fits.map((a) => fits.map((b) => sum(a.map((fit, clause) => Math.min(fit, b[clause]!)))));
  const typical = settings.base + 0.3;
  const price = count === null ? typical * (settings.price.responses + settings.price.share * vectors.length) : 0;

  /** What each label would add to the others. */
  const gainsBeside = (others: readonly number[]): number[] => {
    const best = Float32Array.from(clauses, (_, clause) =>
      Math.max(0, ...others.map((other) => fits[other]![clause]!)),
    );
    return fits.map((own, label) => {
      if (others.some((other) => other === label || likeness[label]![other]! >= settings.twins))
        return Number.NEGATIVE_INFINITY;
      const added = sum(own.map((fit, clause) => Math.max(0, fit - best[clause]!)));
      return added - settings.overlap * sum(others.map((other) => shared[label]![other]!)) - price;
    });
  };
  const heads = search(gainsBeside, count);
  return joinRest(heads, labels, likeness, settings).map((own) => own.map((label) => labels[label]!.text));
}

/** Adds the best label while one is worth adding, and replaces or drops each in turn, until nothing changes. */
function search(gainsBeside: (others: readonly number[]) => number[], count: number | null): number[] {
  const least = count === null ? 0 : Number.NEGATIVE_INFINITY;
  const bestBeside = (others: readonly number[]): number[] => {
    const gains = gainsBeside(others);
    return topIndices(gains, 1).filter((label) => gains[label]! > least);
  };
  let chosen: number[] = [];
  for (const seen = new Set<string>(); !seen.has(chosen.join()); ) {
    seen.add(chosen.join());
    for (
      let more = bestBeside(chosen);
      more.length > 0 && chosen.length < (count ?? MOST_THEMES);
      more = bestBeside(chosen)
    )
      chosen = [...chosen, ...more];
    for (const label of chosen) {
      const others = chosen.filter((other) => other !== label);
      chosen = [...others, ...bestBeside(others)];
    }
  }
  return chosen;
}

function joinRest(
  heads: readonly number[],
  labels: readonly Proposal[],
  likeness: readonly number[][],
  settings: typeof SETTINGS,
): number[][] {
  const themes = heads.map((head) => [head]);
  const covered = Float32Array.from(labels[0]?.scores ?? [], (_, response) =>
    Math.max(0, ...heads.map((head) => labels[head]!.scores[response]!)),
  );
  const added = (label: number): number =>
    sum(labels[label]!.scores.map((score, response) => Number(score >= 0.5 && covered[response]! < 0.3)));
  for (const label of topIndices(
    labels.map((_, place) => added(place)),
    labels.length,
  )) {
    const near = heads.map((head) => likeness[label]![head]!);
    const [first, second] = topIndices(near, 2);
    if (first === undefined || heads.includes(label) || added(label) === 0 || themes[first]!.length >= MOST_WORDINGS)
      continue;
    if (near[first]! < Math.max(settings.joins, (near[second!] ?? 0) + settings.margin)) continue;
    themes[first]!.push(label);
    for (const [response, score] of labels[label]!.scores.entries())
      covered[response] = Math.max(covered[response]!, score);
  }
  return themes;
}

/** Squared weights keep the many faint scores from outweighing the few sure ones. */
function meanOf(vectors: readonly Vector[], weights: Float32Array): Vector {
  const total = new Float32Array(vectors[0]?.length ?? 0);
  for (const [index, vector] of vectors.entries())
    for (let i = 0; i < vector.length; i++) total[i]! += weights[index]! ** 2 * vector[i]!;
  return normalize(total);
}
