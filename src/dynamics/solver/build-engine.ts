import { InputError } from '../../core/errors.js';
import type { Surface } from '../mechanism.js';
import { Engine } from './engine.js';
import { compilerFault, type Mujoco } from './mujoco.js';
import { type Blueprint, writeMjcf } from './write-mjcf.js';

export interface Built {
  readonly xml: string;
  readonly engine: Engine;
  /** Of a contact between two geoms. */
  surfaceOf(first: number, second: number): Surface | undefined;
}

/** Compiles a blueprint, or keeps the engine of `previous` where the model is the same; otherwise disposes of that. */
export function buildEngine(mujoco: Mujoco, blueprint: Blueprint, previous?: Built): Built {
  const { xml, bodies, joints, geoms } = writeMjcf(blueprint);
  const surfaces = new Map<string, Surface>();
  const keyOf = (ids: string[]): string => JSON.stringify(ids.sort());
  for (const pair of blueprint.pairs) surfaces.set(keyOf(pair.links.map(({ id }) => id)), pair);
  const surfaceOf: Built['surfaceOf'] = (first, second) => surfaces.get(keyOf([geoms[first], geoms[second]]));
  const names = JSON.stringify([bodies, joints]);
  if (
    previous?.xml === xml &&
    names === JSON.stringify([previous.engine.bodyNames, [...previous.engine.joints.keys()]])
  ) {
    return { xml, engine: previous.engine, surfaceOf };
  }
  let model: Engine['model'];
  try {
    model = mujoco.MjModel.from_xml_string(xml);
  } catch (error) {
    throw new InputError(`MuJoCo cannot build these bodies: ${compilerFault(error).reason}`, {
      advice: 'Check their sizes, masses and joints.',
    });
  }
  previous?.engine.dispose();
  return { xml, engine: new Engine(mujoco, model, bodies, joints), surfaceOf };
}
