// Springs and belts, which are thin and made to bend.
import { sumBy } from '../../core/collections.js';
import { median } from '../../core/numbers.js';
import type { Vec2 } from '../../core/vectors.js';
import { convexHull, polygonArea } from '../../geometry/convex-polygon.js';
import { type Axis, pointOn } from '../axis.js';
import { meanThickness, principalAxes, type Shape } from '../shape.js';
import { mayBe, type Recogniser } from './evidence.js';
import type { Features } from './features.js';
import { fitHelixAxis } from './helix-axis.js';
import { sliceAt } from './profile.js';
import { AxialView, twist } from './sections.js';

/** A wire or a strip is thinner than this fraction of the size of the part that is made of it. */
const MAX_THICKNESS = { coil: 0.1, spring: 0.06, belt: 0.03 };
const MIN_TURNS = 2.5;

export const spring: Recogniser = (evidence) => {
  const { shape, named, name } = evidence;
  // A coil is a spring whatever else its name says, unless it is a heater's or a magnet's.
  if (meanThickness(shape) > MAX_THICKNESS.coil * shape.size || /heat|induct|wind|wire|cable/i.test(name))
    return undefined;
  const [least, , most] = principalAxes(shape);
  // A plane or a whole turned face has a full sweep. On a coil, only the ground ends do.
  const plain = sumBy(shape.simpleFaces, ({ sweep, area }) => (sweep > 0.95 ? area : 0));
  for (const { vector } of plain < 0.4 * shape.area ? [least, most] : []) {
    const coil = coilAbout(shape, fitHelixAxis(shape, { point: shape.centre, direction: vector }));
    if (coil) return coil;
  }
  return named === 'spring' && meanThickness(shape) < MAX_THICKNESS.spring * shape.size
    ? { kind: 'spring' }
    : undefined;
};

/** A section of a coil is one piece of wire beside the axis, which goes round as the section rises. */
function coilAbout(shape: Shape, axis: Axis): Features | undefined {
  const view = new AxialView(shape, axis);
  const thickness = 2 * meanThickness(shape);
  if (view.length < MIN_TURNS * thickness) return undefined;
  const slices = [0.3, 0.37, 0.44, 0.51, 0.58, 0.65].map((share) => sliceAt(view, view.low + share * view.length));
  const radius = median(slices.map(({ outside }) => outside.max));
  const isWire = slices.every(
    ({ outside, inside, coverage }) =>
      coverage > 0 &&
      inside.min > 0.3 * radius &&
      (coverage < 1 || outside.max - outside.min > 0.1 * thickness) &&
      Math.abs(outside.max - radius) < 0.25 * radius &&
      outside.max - inside.min < 1.5 * thickness + 0.1 * radius,
  );
  const turns = slices.map(({ section, height }) =>
    twist(section.outer, view.sectionAt(height + thickness / 8, section.outer.length).outer, 1),
  );
  const wireLength = (shape.inertia?.mass ?? 0) / ((Math.PI / 4) * thickness ** 2);
  const coils = wireLength / (2 * Math.PI * (radius - thickness / 2));
  // The volume gives the number of coils, and the sections must go round at the rate that this implies.
  const expected = (2 * Math.PI * coils * (thickness / 8)) / view.length;
  const isCoiled =
    coils > MIN_TURNS && turns.every((turn) => Math.abs(Math.log((turn * Math.sign(turns[0])) / expected)) < Math.LN2);
  if (!isWire || !isCoiled) return undefined;
  const middle = { point: pointOn(axis, (view.low + view.high) / 2), direction: axis.direction };
  return {
    kind: 'spring',
    form: 'coil spring',
    axis: middle,
    diameter: 2 * radius,
    length: view.length,
    thickness,
    hand: turns[0] > 0 ? 'right' : 'left',
  };
}

/** A belt's loop is at least this many times as long as the belt is thick. */
const MIN_LOOP = 50;
/** A belt turns by no more than this many radians at one corner of its outline. A frame or a gasket has sharp ones. */
const MAX_CORNER = 0.55;

/** A thin band that is drawn taut round two or more wheels, so that its outline is convex and smooth, but no circle. */
export const belt: Recogniser = (evidence) => {
  const { shape, named } = evidence;
  if (!mayBe('belt', evidence) || !shape.inertia || meanThickness(shape) > MAX_THICKNESS.belt * shape.size)
    return undefined;
  const axis = { point: shape.centre, direction: principalAxes(shape)[2].vector };
  const view = new AxialView(shape, axis);
  const segments = view.segmentsAt(view.low + 0.47 * view.length);
  const corners = Array.from({ length: segments.length / 4 }, (_, i): Vec2 => [segments[4 * i], segments[4 * i + 1]]);
  const hull = convexHull(corners, shape.chordError / 10);
  const sides = hull.map(([x, y], i): Vec2 => [hull[(i + 1) % hull.length][0] - x, hull[(i + 1) % hull.length][1] - y]);
  const around = sumBy(sides, (side) => Math.hypot(...side));
  const thickness = shape.inertia.mass / view.length / around;
  const sizes = { kind: 'belt', axis, length: around - Math.PI * thickness, width: view.length, thickness } as const;
  if (named) return sizes;
  const { coverage, inside, outside, section } = sliceAt(view, view.low + 0.47 * view.length);
  const isSmooth = sides.every(([x, y], i) => {
    const [u, v] = sides[(i + 1) % sides.length];
    return Math.atan2(x * v - y * u, x * u + y * v) < MAX_CORNER;
  });
  const enclosed = (Math.PI * section.outer.reduce((sum, radius) => sum + radius ** 2, 0)) / section.outer.length;
  const isLoop =
    coverage === 1 &&
    inside.min > 0.5 * outside.min &&
    outside.max > 1.3 * outside.min &&
    enclosed > 0.93 * polygonArea(hull);
  const straights = sides.filter((side) => Math.hypot(...side) > 0.06 * around).length;
  const isBand = around > MIN_LOOP * thickness && view.length > 1.2 * thickness && view.length < 0.12 * around;
  // Four straight runs are more often the wall of a box.
  return isLoop && isSmooth && isBand && straights < 4 ? sizes : undefined;
};
