// Plays a plan pose by pose and measures depth at points, with three-mesh-bvh. It shares no geometry with the planner.
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Mesh } from '../../src/core/mesh.js';
import type { Model } from '../../src/core/model.js';
import { seededRandom } from '../../src/core/random.js';
import type { Leg, Plan } from '../../src/planning/plan.js';
import { placeSolids, restFrame } from '../../src/templates/placed-meshes.js';

interface Surface {
  tree: MeshBVH;
  box: Box3;
  vertices: Vector3[];
  samples: Vector3[];
  tolerance: number;
}

interface Placed {
  id: string;
  surface: Surface;
  matrix: Matrix4;
}

const RAYS = [new Vector3(0.53, 0.31, 0.79), new Vector3(-0.67, 0.71, 0.23)].map((ray) => ray.normalize());

/** A sentence for each pair that goes deeper than at rest plus the meshes' tolerances and what a part may bend. */
export function findCollisions(model: Model, plan: Plan, { points = 120, poses = 10 } = {}) {
  const surfaces = new Map<Mesh, Surface>();
  const solids = new Map(
    restFrame(model).parts.map((state) => [
      state.part.id,
      placeSolids(state).map(({ mesh, matrix }): Placed => {
        const surface = surfaces.get(mesh) ?? surfaceOf(mesh, points);
        surfaces.set(mesh, surface);
        return { id: state.part.id, surface, matrix: new Matrix4().fromArray(matrix) };
      }),
    ]),
  );
  const solidsOf = (ids: readonly string[]) => ids.flatMap((id) => solids.get(id) ?? []);
  const faults = new Map<string, string>();
  const present = new Map<string | undefined, Placed[]>();
  for (const [number, step] of plan.steps.entries()) {
    const there = present.get(step.within) ?? [];
    const legs = Math.max(0, ...step.moves.map((move) => move.path.length));
    const actors = [
      ...step.moves.flatMap((move) => solidsOf(move.parts).map((solid) => ({ solid, move }))),
      ...there.map((solid) => ({ solid, move: undefined })),
    ];
    // The last leg goes on for as far again, as a director may lengthen it.
    for (let pose = 1; pose <= poses * (legs + 0.5) && legs > 0; pose++) {
      const time = (pose - 0.37) / poses;
      const moved = actors.map(({ solid, move }) => ({
        ...solid,
        matrix: displacement(move?.path ?? [], time).multiply(solid.matrix),
      }));
      const boxes = moved.map(({ surface, matrix }) => surface.box.clone().applyMatrix4(matrix));
      for (const [i, a] of actors.entries()) {
        for (let j = i + 1; a.move && j < actors.length; j++) {
          const b = actors[j];
          const pair = `${a.solid.id} and ${b.solid.id}`;
          if (a.move === b.move || faults.has(pair) || !boxes[i].intersectsBox(boxes[j])) continue;
          const ids = [a.solid.id, b.solid.id];
          if (plan.forced.some(({ parts, through }) => ids.every((id) => parts.includes(id) || through.includes(id))))
            continue;
          const give = Math.max(0, ...step.moves.map(({ bend }) => (bend && ids.includes(bend.part) ? bend.give : 0)));
          const tolerance = a.solid.surface.tolerance + b.solid.surface.tolerance + give;
          const depth = pairDepth(moved[i], moved[j], tolerance, false);
          if (depth <= tolerance || depth <= tolerance + restDepth(a.solid, b.solid)) continue;
          faults.set(
            pair,
            `step ${number + 1}: ${pair} are ${depth} deep, against ${restDepth(a.solid, b.solid)} at rest`,
          );
        }
      }
    }
    present.set(step.within, [...there, ...solidsOf(step.parts)]);
  }
  return [...faults.values()];
}

const restDepths = new WeakMap<Placed, Map<Placed, number>>();

function restDepth(a: Placed, b: Placed) {
  const known = restDepths.get(a) ?? new Map<Placed, number>();
  restDepths.set(a, known);
  if (!known.has(b)) known.set(b, pairDepth(a, b, 0, true));
  return known.get(b) ?? 0;
}

function displacement(path: readonly Leg[], time: number) {
  const matrix = new Matrix4();
  for (const [i, { direction, distance, turn }] of path.entries()) {
    const share = i === path.length - 1 && time > i + 1 ? 2 * (time - i) - 1 : Math.min(1, Math.max(0, time - i));
    const axis = new Vector3(...direction);
    if (turn) {
      const point = new Vector3(...turn.point);
      matrix.premultiply(new Matrix4().makeTranslation(point.clone().negate()));
      matrix.premultiply(new Matrix4().makeRotationAxis(axis, turn.angle * share).setPosition(point));
    }
    matrix.premultiply(new Matrix4().makeTranslation(axis.multiplyScalar(distance * share)));
  }
  return matrix;
}

const pairDepth = (a: Placed, b: Placed, least: number, thorough: boolean) =>
  Math.max(depthIn(a, b, least, thorough), depthIn(b, a, least, thorough));

function depthIn(from: Placed, into: Placed, least: number, thorough: boolean) {
  const toLocal = into.matrix.clone().invert().multiply(from.matrix);
  const { tree, box } = into.surface;
  const point = new Vector3();
  const isInside = (direction: Vector3) => {
    const hit = tree.raycastFirst(new Ray(point, direction), DoubleSide);
    return (hit?.face?.normal.dot(direction) ?? 0) > 0;
  };
  let deepest = least;
  for (const sample of thorough ? from.surface.vertices : from.surface.samples) {
    if (!box.containsPoint(point.copy(sample).applyMatrix4(toLocal)) || !RAYS.every(isInside)) continue;
    deepest = Math.max(deepest, tree.closestPointToPoint(point, undefined, deepest)?.distance ?? 0);
  }
  return deepest;
}

function surfaceOf({ positions, indices, tolerance }: Mesh, count: number): Surface {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  const box = new Box3().setFromArray(positions);
  const random = seededRandom(1);
  const corner = (at: number) => new Vector3().fromArray(positions, 3 * indices[at]);
  const onSurface = (i: number) => {
    const at = 3 * Math.floor((random() * indices.length) / 3);
    const onEdge = corner(at + (i % 3)).lerp(corner(at + ((i + 1) % 3)), i % 4 === 0 ? 0 : random());
    return i % 4 === 3 ? onEdge.lerp(corner(at + ((i + 2) % 3)), random()) : onEdge;
  };
  const vertices = Array.from({ length: 20 * count }, (_, i) => onSurface(i));
  const size = box.getSize(new Vector3()).length();
  return {
    tree: new MeshBVH(geometry),
    box,
    vertices,
    samples: vertices.slice(0, count),
    tolerance: Math.max(tolerance ?? 1e-3 * size, 1e-4 * size),
  };
}
