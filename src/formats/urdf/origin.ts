import { type Pose, rollPitchYaw } from '../../core/pose.js';
import { ORIGIN } from '../../core/vectors.js';
import { childNamed, numbersAttribute, type XmlNode } from '../xml.js';

/** The pose in an element's `<origin>`. */
export function readOrigin(node: XmlNode): Pose {
  const origin = childNamed(node, 'origin');
  return {
    position: numbersAttribute(origin, 'xyz', ORIGIN),
    rotation: rollPitchYaw(numbersAttribute(origin, 'rpy', ORIGIN)),
  };
}
