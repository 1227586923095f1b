import { type Inertia, turnTensor } from '../../core/joints.js';
import { childNamed, errorAt, numberAttribute, type XmlNode } from '../xml.js';
import { readOrigin } from './origin.js';

export function readInertial(link: XmlNode): Inertia | undefined {
  const inertial = childNamed(link, 'inertial');
  if (!inertial) return undefined;
  const mass = numberAttribute(childNamed(inertial, 'mass'), 'value', 0);
  if (mass < 0) throw errorAt(inertial, `the link "${link.attributes.name}" has a negative mass`);
  const term = (name: string): number => numberAttribute(childNamed(inertial, 'inertia'), name, 0);
  const { position, rotation } = readOrigin(inertial);
  const tensor = turnTensor([term('ixx'), term('iyy'), term('izz'), term('ixy'), term('ixz'), term('iyz')], rotation);
  return { mass, centre: position, tensor };
}

/** Whether the link says what it weighs and, unless that is nothing, how the mass is spread. */
export function statesInertia(link: XmlNode): boolean {
  const inertial = childNamed(link, 'inertial');
  const mass = childNamed(inertial, 'mass')?.attributes.value?.trim();
  return Boolean(mass) && (Number(mass) === 0 || childNamed(inertial, 'inertia') !== undefined);
}
