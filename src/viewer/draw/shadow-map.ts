import { DepthTexture, LessEqualCompare, LinearFilter, WebGLRenderTarget } from 'three';
import { cross, type Mat4, perpendicular, scale } from '../../core/vectors.js';
import { directionInEye, spanAlong } from './eye-space.js';
import type { Staged } from './staging.js';

const SHADOW_MAP_SIZE = 2048;

export function createShadowMap(): WebGLRenderTarget {
  const depthTexture = new DepthTexture(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
  Object.assign(depthTexture, { compareFunction: LessEqualCompare, minFilter: LinearFilter, magFilter: LinearFilter });
  return new WebGLRenderTarget(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, { depthTexture });
}

/** The view from the first light, fitted round all the solids, and the size of one of its texels in eye space. */
export function lightView({ view, instances }: Staged): { eyeToShadow: Mat4; shadowTexel: number } {
  const toward = directionInEye(view.lens, view.lighting.lights[0].direction);
  const across = perpendicular(toward);
  const rows = [across, cross(toward, across), scale(toward, -1)].map((axis) => {
    const [middle, half] = spanAlong(instances, axis);
    return { numbers: [...scale(axis, 1 / half), -middle / half], half };
  });
  const eyeToShadow = [0, 1, 2, 3].flatMap((column) => [
    ...rows.map(({ numbers }) => numbers[column]),
    Number(column === 3),
  ]);
  return { eyeToShadow, shadowTexel: (2 * Math.max(rows[0].half, rows[1].half)) / SHADOW_MAP_SIZE };
}
