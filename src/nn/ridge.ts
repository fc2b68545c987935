// Ridge regression for several targets at once, with each row's leave-one-out prediction, which has a closed form.

import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { dot, dotTable, type Vector } from "./vectors.js";

export interface Ridge {
  /** For each target. */
  weights: Vector[];
  /** For each target, what the other rows predict for each row. */
  leftOut(): number[][];
}

/** `targets` has a value for each row in each of its lists. */
export function fitRidge(rows: readonly Vector[], targets: readonly Vector[], penalty: number): Ridge {
  const columns = transpose(rows);
  // The smaller of the two systems gives the same answer sooner.
  if (rows.length <= columns.length) {
    const inverse = invertGram(rows, penalty);
    const duals = targets.map((target) => multiply(inverse, target));
    return {
      weights: duals.map((dual) => multiply(columns, dual)),
      leftOut: () => duals.map((dual, t) => Array.from(dual, (value, i) => targets[t]![i]! - value / inverse[i]![i]!)),
    };
  }
  const inverse = invertGram(columns, penalty);
  const weights = targets.map((target) => multiply(inverse, multiply(columns, target)));
  return {
    weights,
    leftOut() {
      const leverages = rows.map((row) => dot(row, multiply(inverse, row)));
      return weights.map((own, t) =>
        rows.map((row, i) => (dot(row, own) - leverages[i]! * targets[t]![i]!) / (1 - leverages[i]!)),
      );
    },
  };
}

const multiply = (rows: readonly Vector[], vector: Vector): Vector => dotTable([vector], rows);

const transpose = (rows: readonly Vector[]): Vector[] =>
  Array.from(rows[0] ?? [], (_, column) => Float32Array.from(rows, (row) => row[column]!));

/** The inverse of the table of the vectors' dot products, with the penalty added to its diagonal. */
function invertGram(vectors: readonly Vector[], penalty: number): Vector[] {
  const size = vectors.length;
  const gram = Matrix.eye(size, size, penalty);
  for (const [i, vector] of vectors.entries()) {
    for (const [j, value] of multiply(vectors.slice(0, i + 1), vector).entries()) {
      gram.set(i, j, gram.get(i, j) + value);
      gram.set(j, i, gram.get(i, j));
    }
  }
  const inverse = new CholeskyDecomposition(gram).solve(Matrix.eye(size));
  return vectors.map((_, row) => Float32Array.from(inverse.getRow(row)));
}
