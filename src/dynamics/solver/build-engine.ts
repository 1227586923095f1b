import { InputError } from '../../core/errors.js';
import type { Surface } from '../mechanism.js';
import { Engine } from './engine.js';
import { compilerFault, type Mujoco } from './mujoco.js';
import { type Blueprint, writeMjcf } from './write-mjcf.js';

export interface Built {
  readonly xml: string;
  readonly engine: Engine;
  /** Of each of the present contacts. */
  contactSurfaces(): readonly (Surface | undefined)[];
}

/** Compiles a blueprint, or keeps the engine of `previous` where the model is the same; otherwise disposes of that. */
export function buildEngine(mujoco: Mujoco, blueprint: Blueprint, previous?: Built): Built {
  const { xml, bodies, joints, geoms } = writeMjcf(blueprint);
  const built = (engine: Engine): Built => ({
    xml,
    engine,
    contactSurfaces: surfaceReader(engine, blueprint.pairs, geoms),
  });
  const names = JSON.stringify([bodies, joints]);
  if (
    previous?.xml === xml &&
    names === JSON.stringify([previous.engine.bodyNames, [...previous.engine.joints.keys()]])
  ) {
    return built(previous.engine);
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
  return built(new Engine(mujoco, model, bodies, joints));
}

function surfaceReader(
  { data }: Engine,
  pairs: Blueprint['pairs'],
  geoms: readonly string[],
): Built['contactSurfaces'] {
  // Reading a contact takes longer than finding it.
  const isUniform = pairs.every(
    ({ elasticity, friction }) => elasticity === pairs[0].elasticity && friction === pairs[0].friction,
  );
  if (isUniform) return () => new Array<Surface>(data.ncon).fill(pairs[0]);
  const keyOf = (ids: string[]): string => JSON.stringify(ids.sort());
  const byLinks = new Map(pairs.map((pair) => [keyOf(pair.links.map(({ id }) => id)), pair]));
  return () => {
    const contacts = data.contact;
    const surfaces = Array.from({ length: contacts.size() }, (_, i) => {
      const contact = contacts.get(i);
      const surface = contact && byLinks.get(keyOf([geoms[contact.geom1], geoms[contact.geom2]]));
      contact?.delete();
      return surface;
    });
    contacts.delete();
    return surfaces;
  };
}
