import type { Pose } from '../../core/pose.js';
import { invertPose, rotate } from '../../core/pose.js';
import type { Vec3 } from '../../core/vectors.js';
import { changeLink, freeJoint, type JointMotion } from '../mechanism.js';
import { wFirst } from '../solver/mujoco.js';
import type { Stage } from './event.js';

/** `velocity` is that of the link's origin. */
export function freeMotion(pose: Pose, velocity: Vec3, spin: Vec3): JointMotion {
  return {
    position: [...pose.position, ...wFirst(pose.rotation)],
    velocity: [...velocity, ...rotate(invertPose(pose).rotation, spin)],
  };
}

/** Ends a link's connections or, if it has none, cuts it from its parent. Nothing changes its speed. */
export function detach(stage: Stage, link: string): void {
  const { joints, inertia } = stage.link(link);
  if (stage.release(link) || joints[0]?.type === 'free') return;
  if (!inertia?.mass) throw new Error(`"${link}" has no mass, so it cannot fly free`);
  const pose = stage.pose(link);
  const joint = freeJoint(link);
  const motion = freeMotion(pose, stage.velocity(link, pose.position), stage.spin(link));
  stage.change(
    changeLink(stage.mechanism, link, () => ({ parent: undefined, pose, joints: [joint] })),
    { [joint.name]: motion },
  );
}
