import { join } from 'node:path';
import type { Animation } from '../../../src/core/animation.js';
import { numberAt } from '../../../src/core/keys.js';
import { sample } from '../../../src/core/sample.js';
import { type LoadOptions, load } from '../../../src/node/jobs/load.js';
import { scratchFolder } from '../../support/run.js';

export function withLog(model: string, log: string | Uint8Array, options: LoadOptions = {}, name = 'log.csv') {
  return load(model, { data: join(scratchFolder({ [name]: log }), name), ...options });
}

export const signalAt = (animation: Animation, name: string, time: number) =>
  numberAt(animation.signals.find((signal) => signal.name === name)?.keys ?? Number.NaN, time);

export const matrixAt = (animation: Animation, id: string, time: number) =>
  sample(animation, time).parts.find(({ part }) => part.id === id)?.matrix ?? [];

export const box = (kind: 'visual' | 'collision', size: string, at = '0 0 0') =>
  `<${kind}><origin xyz="${at}"/><geometry><box size="${size}"/></geometry></${kind}>`;

export const inertial = (mass: number, at = '0 0 0') =>
  `<inertial><origin xyz="${at}"/><mass value="${mass}"/><inertia ixx="0" iyy="0" izz="0"/></inertial>`;

export const link = (name: string, inside = '') => `<link name="${name}">${inside}</link>`;

export const joint = (name: string, type: string, parent: string, child: string, inside = '') =>
  `<joint name="${name}" type="${type}"><parent link="${parent}"/><child link="${child}"/>${inside}</joint>`;

export const urdf = (...elements: string[]) => `<robot name="r">\n${elements.join('\n')}\n</robot>`;

export const urdfFile = (...elements: string[]) => join(scratchFolder({ 'r.urdf': urdf(...elements) }), 'r.urdf');

/** A table with `count` rows below `heading`. */
export const logOf = (heading: string, count: number, row: (i: number) => readonly (number | string)[]) =>
  [heading, ...Array.from({ length: count }, (_, i) => row(i).join())].join('\n');
