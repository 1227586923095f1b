import { memoize } from '../../core/memoize.js';
import { transformPoint } from '../../core/pose.js';
import { add, dot, normalize, scale, type Vec3 } from '../../core/vectors.js';
import { areaVector, meanPoint, triangleAt } from '../../geometry/triangles.js';
import type { RestingBody } from '../actors.js';
import { rayHits } from './ray-hits.js';
import { LIFT } from './visibility.js';

const TRIANGLES = 40;
/** A face that is seen nearly edge on shows nothing. */
const MIN_FACING = 0.15;

/** They are spread evenly by number, and not by area, so they gather where the part has its holes and its edges. */
const trianglesOf = memoize(({ meshes }: RestingBody): { point: Vec3; normal: Vec3 }[] =>
  meshes.flatMap(({ mesh: { positions, indices }, matrix }) => {
    const total = indices.length / 3;
    return Array.from({ length: Math.min(total, Math.ceil(TRIANGLES / meshes.length)) }, (_, i) => {
      const local = triangleAt({ points: positions, indices }, Math.floor(((i * 0.618034) % 1) * total));
      const corners = local.map((corner) => transformPoint(matrix, corner));
      return { point: meanPoint(corners), normal: normalize(areaVector(corners)) };
    });
  }),
);

/** How much of the largest body's detail an eye in the direction `back` sees. It is above 0, and at most about 1. */
export function detailInSight(bodies: readonly RestingBody[], back: Vec3): number {
  const body = bodies.reduce((a, b) => (b.size > a.size ? b : a));
  const triangles = trianglesOf(body);
  const seen = triangles.filter(
    ({ point, normal }) =>
      dot(normal, back) > MIN_FACING && !rayHits(body, add(point, scale(back, LIFT * body.size)), back),
  );
  return (seen.length + 2) / (triangles.length + 2);
}
