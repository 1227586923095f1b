import { EMPTY_BOUNDS, pointBounds, unite } from '../../core/bounds.js';
import type { Mesh } from '../../core/mesh.js';
import { invertPose, multiplyMatrices, type Pose, poseMatrix, translation } from '../../core/pose.js';
import type { Mat4 } from '../../core/vectors.js';
import { farCentre } from './recentre.js';
import { meshStretcher } from './stretch-mesh.js';

/** Bakes each matrix into its mesh. An offset that float32 cannot hold stays out, as a translation that all share. */
export function bakeMeshes(placed: readonly { mesh: Mesh; matrix: Mat4 }[]): { meshes: Mesh[]; pose?: Pose } {
  const boxes = placed.map(({ mesh, matrix }) => pointBounds(mesh.positions, matrix));
  const centre = farCentre(boxes.reduce(unite, EMPTY_BOUNDS));
  const pose = centre && translation(centre);
  const back = pose && poseMatrix(invertPose(pose));
  const bake = meshStretcher();
  return { meshes: placed.map(({ mesh, matrix }) => bake(mesh, back ? multiplyMatrices(back, matrix) : matrix)), pose };
}
