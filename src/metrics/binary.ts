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

/** The threshold, in hundredths, with the best F-measure. Recall counts `beta` times as much as precision. */
export function bestThreshold(items: readonly Judged[], beta = 1): number {
  const measure = (threshold: number): number => {
    const { precision, recall } = binaryScores(items, threshold);
    return ((1 + beta ** 2) * precision * recall) / (beta ** 2 * precision + recall || 1);
  };
  const measured = Array.from({ length: 99 }, (_, i) => (i + 1) / 100).map((at) => ({ at, value: measure(at) }));
  return measured.reduce((best, next) => (next.value > best.value ? next : best)).at;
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
