// Scores for yes-or-no decisions.

export interface Judged {
  score: number;
  positive: boolean;
}

export interface BinaryScores {
  precision: number;
  recall: number;
  f1: number;
}

/** For accepting every item that scores at least `threshold`. */
export function binaryScores(items: readonly Judged[], threshold: number): BinaryScores {
  const accepted = items.filter(({ score }) => score >= threshold);
  const hits = accepted.filter(({ positive }) => positive).length;
  const positives = items.filter(({ positive }) => positive).length;
  return {
    precision: hits / (accepted.length || 1),
    recall: hits / (positives || 1),
    f1: (2 * hits) / (accepted.length + positives || 1),
  };
}

/**
 * For scores that are calibrated probabilities, the threshold with the best F-measure: that best value over 1 + beta²
 * (Lipton et al. 2014). The measure is too flat around its peak to read the threshold off it. Recall counts `beta` times
 * as much as precision.
 */
export function bestThreshold(items: readonly Judged[], beta = 1): number {
  const measure = (threshold: number): number => {
    const { precision, recall } = binaryScores(items, threshold);
    return ((1 + beta ** 2) * precision * recall) / (beta ** 2 * precision + recall || 1);
  };
  const best = Math.max(...Array.from({ length: 99 }, (_, i) => measure((i + 1) / 100)));
  return Math.round((100 * best) / (1 + beta ** 2)) / 100;
}

/** The mean of the precision at each positive item. Equal scores are passed together, as scikit-learn does it. */
export function averagePrecision(items: readonly Judged[]): number {
  const ranked = items.toSorted((a, b) => b.score - a.score);
  let [hits, counted, total] = [0, 0, 0];
  ranked.forEach(({ score, positive }, index) => {
    hits += Number(positive);
    if (ranked[index + 1]?.score === score) return;
    total += ((hits - counted) * hits) / (index + 1);
    counted = hits;
  });
  return total / (hits || 1);
}
