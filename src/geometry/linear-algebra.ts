import type { Vec3 } from '../core/vectors.js';

/** Jacobi's method converges quadratically, so this many sweeps are ample for a 3 × 3 matrix. */
const SWEEPS = 8;

export interface Eigenpair {
  readonly value: number;
  readonly vector: Vec3;
}

/** The eigenvalues of a symmetric 3 × 3 matrix in rising order, with unit vectors. */
export function eigenpairs(matrix: ArrayLike<number>): Eigenpair[] {
  const a = Array.from(matrix);
  const v = [1, 0, 0, 0, 1, 0, 0, 0, 1];
  const turn = (m: number[], i: number, k: number, cos: number, sin: number): void => {
    const first = m[i];
    m[i] = cos * first - sin * m[k];
    m[k] = sin * first + cos * m[k];
  };
  for (let step = 0; step < 3 * SWEEPS; step++) {
    const p = step % 3;
    const q = (p + 1) % 3;
    if (a[3 * p + q] === 0) continue;
    const angle = Math.atan((2 * a[3 * p + q]) / (a[4 * q] - a[4 * p])) / 2;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    for (let k = 0; k < 3; k++) turn(a, 3 * k + p, 3 * k + q, cos, sin);
    for (let k = 0; k < 3; k++) turn(a, 3 * p + k, 3 * q + k, cos, sin);
    for (let k = 0; k < 3; k++) turn(v, 3 * k + p, 3 * k + q, cos, sin);
  }
  return [0, 1, 2]
    .map((k): Eigenpair => ({ value: a[4 * k], vector: [v[k], v[3 + k], v[6 + k]] }))
    .sort((one, other) => one.value - other.value);
}

export function inner(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Finds the x that best fits equations `row · x = value`, by the normal equations. */
export class LeastSquares {
  private readonly matrix: Float64Array;
  private readonly right: Float64Array;

  constructor(private readonly count: number) {
    this.matrix = new Float64Array(count * count);
    this.right = new Float64Array(count);
  }

  add(row: ArrayLike<number>, value: number, weight = 1): void {
    const { count, matrix, right } = this;
    for (let i = 0; i < count; i++) {
      right[i] += weight * row[i] * value;
      for (let k = 0; k <= i; k++) matrix[i * count + k] += weight * row[i] * row[k];
    }
  }

  /** Unknowns that the equations leave free come out as zero. `damping` is a fraction of the largest diagonal term. */
  solve(damping = 1e-12): Float64Array {
    const { count } = this;
    const factor = this.matrix.slice();
    const x = this.right.slice();
    let largest = Number.MIN_VALUE;
    for (let i = 0; i < count; i++) largest = Math.max(largest, factor[i * count + i]);
    // This is Cholesky's factorisation, with the forward substitution done row by row.
    for (let i = 0; i < count; i++) {
      for (let k = 0; k <= i; k++) {
        let sum = factor[i * count + k];
        for (let j = 0; j < k; j++) sum -= factor[i * count + j] * factor[k * count + j];
        factor[i * count + k] = k < i ? sum / factor[k * count + k] : Math.sqrt(Math.max(0, sum) + damping * largest);
      }
      for (let j = 0; j < i; j++) x[i] -= factor[i * count + j] * x[j];
      x[i] /= factor[i * count + i];
    }
    for (let i = count - 1; i >= 0; i--) {
      for (let j = i + 1; j < count; j++) x[i] -= factor[j * count + i] * x[j];
      x[i] /= factor[i * count + i];
    }
    return x;
  }
}
