import { memoize } from '../core/memoize.js';
import type { Mesh } from '../core/mesh.js';
import { transformPoint, transformVector } from '../core/pose.js';
import { seededRandom } from '../core/random.js';
import { cross, length, lerp, normalize, pointAt, subtract, type Vec3 } from '../core/vectors.js';
import type { Actor } from './actors.js';

/** A patch of a surface. */
export interface Spot {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly area: number;
}

const SPOTS_PER_ACTOR = 64;

/** Spots spread evenly by area over an actor's surface, in world space. */
export const spotsOf = memoize((actor: Actor): readonly Spot[] => {
  const all = actor.meshes.flatMap(({ mesh, matrix }) =>
    meshSpots(mesh).map(({ point, normal, area }) => ({
      point: transformPoint(matrix, point),
      normal: normalize(transformVector(matrix, normal)),
      area,
    })),
  );
  return thinOut(all, SPOTS_PER_ACTOR);
});

/** At most `most` spots that stand for the same area. */
export function thinOut(spots: readonly Spot[], most: number): readonly Spot[] {
  if (spots.length <= most) return spots;
  const area = spots.reduce((sum, spot) => sum + spot.area, 0) / most;
  return pickByArea(
    spots.map((spot) => spot.area),
    most,
  ).map((i) => ({ ...spots[i], area }));
}

const meshSpots = memoize(({ positions, indices }: Mesh): Spot[] => {
  const cornersOf = (triangle: number): Vec3[] => [0, 1, 2].map((k) => pointAt(positions, indices[3 * triangle + k]));
  const areaVector = ([a, b, c]: Vec3[]): Vec3 => cross(subtract(b, a), subtract(c, a));
  const areas = Array.from(
    { length: indices.length / 3 },
    (_, triangle) => length(areaVector(cornersOf(triangle))) / 2,
  );
  const area = areas.reduce((sum, one) => sum + one, 0) / SPOTS_PER_ACTOR;
  const random = seededRandom(1);
  return pickByArea(areas, SPOTS_PER_ACTOR).map((triangle) => {
    const [a, b, c] = cornersOf(triangle);
    const point = lerp(a, lerp(b, c, random()), Math.sqrt(random()));
    return { point, normal: normalize(areaVector([a, b, c])), area };
  });
});

/** One index from each of `count` equal slices of the total. */
function pickByArea(areas: readonly number[], count: number): number[] {
  const slice = areas.reduce((sum, area) => sum + area, 0) / count;
  const random = seededRandom(2);
  const picked: number[] = [];
  let [next, passed] = [random() * slice, 0];
  for (const [i, area] of areas.entries()) {
    passed += area;
    while (picked.length < count && next < passed) {
      picked.push(i);
      next = (picked.length + random()) * slice;
    }
  }
  return picked;
}
