import { Euler, Quaternion } from 'three';
import { type Pose, toQuat } from '../../core/pose.js';
import { ORIGIN, type Quat, type Vec3 } from '../../core/vectors.js';
import { childNamed, numbersAttribute, type XmlNode } from '../xml.js';

/** Turns about the fixed x, then y, then z axis. */
export const rollPitchYaw = (angles: Vec3): Quat => toQuat(new Quaternion().setFromEuler(new Euler(...angles, 'ZYX')));

/** The pose in an element's `<origin>`. */
export function readOrigin(node: XmlNode): Pose {
  const origin = childNamed(node, 'origin');
  return {
    position: numbersAttribute(origin, 'xyz', ORIGIN),
    rotation: rollPitchYaw(numbersAttribute(origin, 'rpy', ORIGIN)),
  };
}
