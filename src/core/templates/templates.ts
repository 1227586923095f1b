import { InputError } from '../errors.js';
import { didYouMean } from '../names.js';
import { arrow } from './arrow.js';
import { beam } from './beam.js';
import { bearing } from './bearing.js';
import { bolt } from './bolt.js';
import { box } from './box.js';
import { capsule } from './capsule.js';
import { cone } from './cone.js';
import { cylinder } from './cylinder.js';
import { gear } from './gear.js';
import { gearwheel } from './gearwheel.js';
import { nut } from './nut.js';
import { pipe, pipecylinder } from './pipe.js';
import { ring } from './ring.js';
import { screw } from './screw.js';
import { shaft } from './shaft.js';
import { sphere } from './sphere.js';
import { spring } from './spring.js';
import type { Template } from './template.js';
import { torus } from './torus.js';
import { washer } from './washer.js';

export const TEMPLATES: readonly Template[] = [
  box,
  sphere,
  cylinder,
  cone,
  pipe,
  pipecylinder,
  beam,
  gearwheel,
  spring,
  capsule,
  torus,
  arrow,
  shaft,
  ring,
  washer,
  bolt,
  screw,
  nut,
  bearing,
  gear,
];

const BY_NAME = new Map(TEMPLATES.map((template) => [template.name, template]));

export function templateNamed(name: string): Template {
  const template = BY_NAME.get(name);
  if (template) return template;
  throw new InputError(`there is no template "${name}"`, {
    advice: didYouMean(name, BY_NAME.keys()) ?? `There are: ${[...BY_NAME.keys()].join(', ')}.`,
  });
}
