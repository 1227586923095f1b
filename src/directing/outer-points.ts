import type { Mesh } from '../core/mesh.js';
import { pointAt, type Vec3 } from '../core/vectors.js';
import { memoize } from '../look/memo.js';

const STEPS = [-2, -1, 0, 1, 2];
/** The 49 lines through the middle of a 5 × 5 × 5 grid and its outer points. */
const AXES = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z]))).filter(
  (axis) => axis.some((step) => Math.abs(step) === 2) && (axis.find((step) => step !== 0) ?? 0) > 0,
);

/** The vertices that reach furthest in many directions. They miss a round outline by about 3%. */
export const outerPoints = memoize(({ positions }: Mesh): Vec3[] => {
  const found = new Set<number>();
  for (const [x, y, z] of positions.length > 0 ? AXES : []) {
    let [low, high, lowest, highest] = [Infinity, -Infinity, 0, 0];
    for (let i = 0; i < positions.length; i += 3) {
      const reach = x * positions[i] + y * positions[i + 1] + z * positions[i + 2];
      if (reach < low) [low, lowest] = [reach, i];
      if (reach > high) [high, highest] = [reach, i];
    }
    found.add(lowest / 3).add(highest / 3);
  }
  return [...found].map((vertex) => pointAt(positions, vertex));
});
