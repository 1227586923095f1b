import { firstOf } from '../../core/collections.js';
import { makeShape, type Shape } from '../shape.js';
import { onePieceBearing } from './bearing.js';
import { cycloidalDisc } from './cycloidal-disc.js';
import type { Recogniser } from './evidence.js';
import type { Features, Kind } from './features.js';
import { belt, spring } from './flexible.js';
import { doubtfulTeeth, toothedWheel } from './gear.js';
import { namedKind } from './names.js';
import { nut } from './nut.js';
import { key, pin } from './pins.js';
import { profileOf } from './profile.js';
import { rack } from './rack.js';
import { plainPulley, retainingRing, seal, washer } from './rings.js';
import { rivet } from './rivet.js';
import { screw } from './screw.js';
import { isNear } from './standards.js';
import { worm } from './worm.js';

/** The first that is sure decides, so kinds with a telling shape come before plain rings and rods. */
const RECOGNISERS: readonly Recogniser[] = [
  screw,
  nut,
  onePieceBearing,
  toothedWheel,
  cycloidalDisc,
  rack,
  worm,
  spring,
  belt,
  seal,
  rivet,
  retainingRing,
  washer,
  key,
  pin,
  plainPulley,
  doubtfulTeeth,
];

/** These are often patterned inside one component. */
const PATTERNED: readonly (Kind | undefined)[] = ['screw', 'nut', 'washer', 'pin', 'bearing'];

/** What a part is by its own shape and name. Its axes are in its own frame. */
export function recognise(shape: Shape, name: string): Features {
  if (!shape.inertia) return {};
  const named = namedKind(name);
  // A motor or a servo has a shaft with teeth or a hexagon, but is neither a gear nor a screw.
  if (named === 'bought unit') return {};
  const set = setOfBodies(shape, name);
  if (set) return set;
  const evidence = { shape, name, named, profile: profileOf(shape) };
  return firstOf(RECOGNISERS, (recogniser) => recogniser(evidence)) ?? {};
}

/** Several like fasteners or bearings that are the bodies of one part. They have their sizes, but no one axis. */
function setOfBodies({ bodies, area, size }: Shape, name: string): Features | undefined {
  if (bodies.length < 2) return undefined;
  const first = makeShape(bodies.slice(0, 1));
  // Bodies that lie within each other, as a bearing's rings do, are pieces of one thing.
  if (!first || !isNear(bodies.length * first.area, area, 0.01) || size < 1.1 * first.size) return undefined;
  const { axis, ...features } = recognise(first, name);
  const { kind } = features;
  return PATTERNED.includes(kind) ? { ...features, form: `set of ${bodies.length} ${kind}s` } : undefined;
}
