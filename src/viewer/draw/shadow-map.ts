import { DepthTexture, LessEqualCompare, LinearFilter, WebGLRenderTarget } from 'three';
import { transformPoint } from '../../core/pose.js';
import { cross, dot, type Mat4, perpendicular, scale } from '../../core/vectors.js';
import { directionInEye, spanAlong } from './eye-space.js';
import type { Staged } from './staging.js';

const SHADOW_MAP_SIZE = 2048;
/** The map reaches no further from the target than this many times the view's diagonal, however large a floor there is. */
const WIDEST_MAP = 0.75;
/** Seen more nearly edge-on than this sine, the ground shows no shadow. */
const FLATTEST_VIEW = 0.02;
/** A solid that is less opaque than this casts no shadow, and is picked only where nothing is behind it. */
export const SEE_THROUGH = 0.5;

export function createShadowMap(): WebGLRenderTarget {
  const depthTexture = new DepthTexture(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
  Object.assign(depthTexture, { compareFunction: LessEqualCompare, minFilter: LinearFilter, magFilter: LinearFilter });
  return new WebGLRenderTarget(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, { depthTexture });
}

/** The view from the first light, fitted round all the solids, and the size of one of its texels in eye space. */
export function lightView({ view, instances }: Staged): { eyeToShadow: Mat4; shadowTexel: number } {
  const toward = directionInEye(view.lens, view.lighting.lights[0].direction);
  const across = perpendicular(toward);
  const rows = [across, cross(toward, across), scale(toward, -1)].map((axis, i) => {
    const [centre, reach] = spanAlong(instances, axis);
    const widest = i < 2 ? WIDEST_MAP * Math.hypot(view.area.width, view.area.height) : Infinity;
    const [low, high] = [Math.max(-widest, centre - reach), Math.min(widest, centre + reach)];
    const [middle, half] = [(low + high) / 2, Math.max(1, (high - low) / 2)];
    return { numbers: [...scale(axis, 1 / half), -middle / half], half };
  });
  const eyeToShadow = [0, 1, 2, 3].flatMap((column) => [
    ...rows.map(({ numbers }) => numbers[column]),
    Number(column === 3),
  ]);
  return { eyeToShadow, shadowTexel: (2 * Math.max(rows[0].half, rows[1].half)) / SHADOW_MAP_SIZE };
}

/** The plane that the model stands on, in eye space, if it is both lit and seen from above. */
export function groundOf({ view: { lens, lighting }, batches, instances }: Staged): readonly number[] | undefined {
  const up = directionInEye(lens, lighting.up);
  if (up[2] < FLATTEST_VIEW || dot(lighting.lights[0].direction, lighting.up) <= 0) return undefined;
  let lowest = Infinity;
  for (const { mesh, like, first, count } of batches) {
    for (const { matrix } of like.opacity < SEE_THROUGH ? [] : instances.slice(first, first + count)) {
      lowest = Math.min(lowest, ...mesh.corners.map((corner) => dot(transformPoint(matrix, corner), up)));
    }
  }
  return lowest < Infinity ? [...up, -lowest] : undefined;
}
