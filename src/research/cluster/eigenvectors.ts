// Subspace iteration: multiply a block of vectors by the matrix until it settles on the leading eigenvectors. A step is
// quadratic, where a full decomposition is cubic, and a block copes with the repeated eigenvalues of separate clusters.

import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { topIndices } from "../../core/collections.js";
import type { Random } from "../../core/random.js";
import { dot, dotTable, normalize, type Vector } from "../../nn/vectors.js";

const MAX_STEPS = 300;
const TOLERANCE = 1e-3;

/** The matrix must be symmetric and positive definite. The eigenvector of the largest eigenvalue comes first. */
export function leadingEigenvectors(rows: readonly Vector[], count: number, random: Random): Vector[] {
  const size = rows.length;
  // Spare vectors widen the gap on which the speed of settling depends.
  const width = Math.min(size, 2 * count + 10);
  let images: Vector[] = Array.from({ length: width }, () => Float32Array.from(rows, () => random() - 0.5));
  for (let step = 1; ; step++) {
    const basis = orthonormal(images);
    const products = dotTable(basis, rows);
    images = basis.map((_, i) => products.subarray(i * size, (i + 1) * size));
    const small = Matrix.from1DArray(width, width, dotTable(basis, images));
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(small, { assumeSymmetric: true });
    const leading = topIndices(realEigenvalues, count);
    const vectors = leading.map((i) => blend(basis, eigenvectorMatrix.getColumn(i)));
    const settled = leading.every((i, rank) => {
      const value = realEigenvalues[i]!;
      const residual = blend([...images, vectors[rank]!], [...eigenvectorMatrix.getColumn(i), -value]);
      return Math.sqrt(dot(residual, residual)) <= TOLERANCE * value;
    });
    if (settled || width === size || step === MAX_STEPS) return vectors;
  }
}

function blend(vectors: readonly Vector[], weights: ArrayLike<number>): Vector {
  const total = new Float64Array(vectors[0]!.length);
  for (const [index, vector] of vectors.entries()) {
    const weight = weights[index]!;
    for (let i = 0; i < total.length; i++) total[i]! += weight * vector[i]!;
  }
  return new Float32Array(total);
}

/** Gram-Schmidt, twice over, since once leaves single-precision vectors visibly askew. */
function orthonormal(vectors: readonly Vector[]): Vector[] {
  const basis: Vector[] = [];
  const straighten = (vector: Vector): Vector =>
    normalize(blend([vector, ...basis], [1, ...dotTable([vector], basis).map((overlap) => -overlap)]));
  for (const vector of vectors) basis.push(straighten(straighten(vector)));
  return basis;
}
