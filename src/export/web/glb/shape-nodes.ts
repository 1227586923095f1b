import type { Document, Node } from '@gltf-transform/core';
import { keyWidth } from '../../../core/keys.js';
import type { Shape } from '../../../core/model.js';
import { placeMesh } from '../../../core/placed-meshes.js';
import { IDENTITY_MATRIX, multiplyMatrices, poseMatrix, translation } from '../../../core/pose.js';
import type { ShapeState } from '../../../core/sample.js';
import { length, pointAt, UNIT_SIZE, type Vec3 } from '../../../core/vectors.js';
import { tubeMesh } from '../../../look/tube.js';
import type { KeyBudget } from '../key-budget.js';
import type { Clip } from './clip.js';
import type { Finish, MeshStore, Piece } from './mesh-store.js';
import { keysOf, type Limb, particleMotion, shapeMotion, shapeSampler } from './motions.js';

export interface Builder {
  readonly document: Document;
  readonly meshes: MeshStore;
  readonly clip: Clip;
  readonly budget: KeyBudget;
  /** The time at which whatever glTF cannot animate is held. */
  readonly stillTime: number;
  /** Notes something of a part's that the file cannot hold. */
  drop(what: string, part: string): void;
}

/** Each particle is a node with its own keys, which players cannot bear without limit. */
const MOST_PARTICLES = 2000;

/** Shapes that are fixed to the part become its node's mesh; each of the others gets a node below it. */
export function addShapes(node: Node, limb: Limb, finishOf: (state: ShapeState) => Finish, builder: Builder): void {
  const fixed = limb.part.shapes.flatMap((shape) => {
    const stateAt = shapeSampler(limb, shape);
    const state = stateAt(builder.stillTime);
    const moves = (['pose', 'size', 'visible', 'opacity'] as const).some((channel) => keysOf(limb, channel, shape));
    if (shape.type === 'polyline' && keysOf(limb, 'points', shape)) builder.drop('the bending of lines', limb.part.id);
    if (!moves && shape.type !== 'swarm') return state.visible ? piecesOf(state, finishOf(state)) : [];
    node.addChild(shapeNode(limb, shape, stateAt, finishOf(state), builder));
    return [];
  });
  node.setMesh(builder.meshes.meshOf(limb.part.name, fixed));
}

function piecesOf(state: ShapeState, finish: Finish): Piece[] {
  const placed = placeMesh(state);
  if (placed) return [{ ...placed, finish }];
  const { shape, points, matrix } = state;
  if (shape.type !== 'polyline' || !points) return [];
  const mesh = shape.radius ? tubeMesh(points, shape.radius) : undefined;
  return [mesh ? { mesh, matrix, finish } : { points, matrix, finish }];
}

function shapeNode(
  limb: Limb,
  shape: Shape,
  stateAt: (time: number) => ShapeState,
  finish: Finish,
  builder: Builder,
): Node {
  const { document, meshes, clip, budget } = builder;
  const node = document.createNode(`${limb.part.id}/${shape.id}`);
  const largest = { ...stateAt(timeOfLargest(limb, shape, builder.stillTime)), matrix: IDENTITY_MATRIX };
  const pieces = piecesOf(largest, finish);
  // One mesh must do for all times, so it is stretched where a template would be built anew.
  const stretchAt = (time: number): Vec3 => {
    const { size } = stateAt(time);
    const ratio = (axis: number): number => (largest.size[axis] === 0 ? 1 : size[axis] / largest.size[axis]);
    return shape.type === 'swarm' ? UNIT_SIZE : [ratio(0), ratio(1), ratio(2)];
  };
  clip.move(node, shapeMotion(limb, shape, stretchAt), budget.perTrack, budget.reach(limb.part.id));
  if (shape.type !== 'swarm') return node.setMesh(meshes.meshOf(shape.id, pieces));

  const points = keysOf(limb, 'points', shape);
  if (!points) return node.setMesh(meshes.meshOf(shape.id, scattered(pieces, shape.points)));
  const count = keyWidth(points) / 3;
  if (count > MOST_PARTICLES) builder.drop(`particles after the first ${MOST_PARTICLES}`, limb.part.id);
  for (let i = 0; i < Math.min(count, MOST_PARTICLES); i++) {
    const particle = document.createNode(`${node.getName()}/${i + 1}`).setMesh(meshes.meshOf(shape.id, pieces));
    clip.move(particle, particleMotion(points, i), budget.perTrack, budget.reach(limb.part.id));
    node.addChild(particle);
  }
  return node;
}

function timeOfLargest(limb: Limb, shape: Shape, fallback: number): number {
  const keys = keysOf(limb, 'size', shape);
  if (!keys) return fallback;
  const sizes = Array.from(keys.times, (_, i) => length(pointAt(keys.values, i)));
  return keys.times[sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b)))];
}

function scattered(pieces: readonly Piece[], points: Float32Array): Piece[] {
  return Array.from({ length: points.length / 3 }, (_, i) => pointAt(points, i))
    .filter(([x]) => !Number.isNaN(x))
    .flatMap((point) =>
      pieces.map((piece) => ({ ...piece, matrix: multiplyMatrices(poseMatrix(translation(point)), piece.matrix) })),
    );
}
