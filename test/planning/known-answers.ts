// Small assemblies that show one point each, drawn in millimetres with z up.
import type { Model } from '../../src/core/model.js';
import type { Vec3 } from '../../src/core/vectors.js';
import { ball, box, group, modelOf, part, prism, rod, tube, turned } from './fixtures.js';

type Shape = ReturnType<typeof box>;

const drill = (shape: Shape, hole: Shape, places: readonly Vec3[]) =>
  places.reduce((left, at) => left.subtract(hole.translate([...at])), shape);
const hexagon = (acrossFlats: number, low: number, high: number) => rod(acrossFlats / Math.sqrt(3), low, high, 6);
/** An M6 socket head screw, with the underside of its head at z = 0. */
export const capScrew = (length: number) =>
  rod(3, -length, 0)
    .add(rod(5, 0, 6))
    .subtract(hexagon(5, 2.5, 7));

export const sealedPlate = (): Model =>
  modelOf(
    part('case', box([0, 0, 0], [40, 40, 20]).subtract(box([2, 2, 2], [38, 38, 18]))),
    part('plate', box([5, 5, 2], [35, 35, 3])),
  );

export const wheelBetweenShoulders = (): Model =>
  modelOf(
    part(
      'shaft',
      rod(5, 0, 60)
        .add(rod(7, 10, 20))
        .add(rod(7, 22, 32)),
    ),
    part('wheel', tube(5, 30, 20, 22)),
  );

/** The strut is drawn 1.5 mm too long at each end. */
export const longStrut = (): Model =>
  modelOf(
    part('frame', box([-40, -20, 0], [40, 20, 30]).subtract(box([-15, -21, 5], [15, 21, 25]))),
    part('strut', box([-16.5, -3, 12], [16.5, 3, 14])),
  );

/** The lid has two barbs that catch in windows of the tray. They are on slender legs, or else on a stiff block. */
export function snapLid(isSlender: boolean, { hasRamps = true } = {}): Model {
  const tray = box([-25, -20, 0], [25, 20, 30])
    .subtract(box([-22, -17, 3], [22, 17, 31]))
    .subtract(box([-26, -6, 8], [26, 6, 14]));
  const barbs = prism(
    [
      [-23, 14],
      [hasRamps ? -22 : -23, 10],
      [hasRamps ? 22 : 23, 10],
      [23, 14],
    ],
    -4,
    4,
  ).rotate([90, 0, 0]);
  const block = box([-22, -4, 10], [22, 4, 30]).add(barbs);
  const legs = isSlender ? block.subtract(box([-20.5, -5, 9], [20.5, 5, 31])) : block;
  return modelOf(part('tray', tray), part('lid', box([-25, -20, 30], [25, 20, 33]).add(legs)));
}

/** Two lugs go down through slots, and then turn 50° under the lip. */
export function bayonet(): Model {
  const lugs = (play: number, low: number, high: number) =>
    box([-13 - play, -2 - play, low], [13 + play, 2 + play, high]).intersect(rod(13 + play, low, high));
  const grooves = [0, 10, 20, 30, 40, 50].map((angle) => lugs(0.3, 9.8, 13.2).rotate([0, 0, angle]));
  const cuts = [rod(10.2, 5, 21), lugs(0.3, 9.8, 21).rotate([0, 0, 50]), ...grooves];
  return modelOf(
    part(
      'socket',
      cuts.reduce((left, cut) => left.subtract(cut), box([-25, -25, 0], [25, 25, 20])),
    ),
    part('plug', rod(10, 5, 30).add(lugs(0, 10, 13))),
  );
}

/** The arm lies on the panel. Its end goes down through a slot and hooks under the panel, and a peg stops it sliding. */
export function hook(): Model {
  const panel = box([-40, -25, -2], [60, 25, 0])
    .subtract(box([-5, -5.2, -3], [0.5, 5.2, 1]))
    .subtract(box([29.5, -2.2, -3], [33.5, 2.2, 1]));
  const arm = box([-2, -5, 0], [45, 5, 8])
    .add(box([-2, -5, -4.2], [0, 5, 2]))
    .add(box([-7, -5, -4.2], [0, 5, -2.2]))
    .add(box([30, -2, -2], [33, 2, 0]));
  return modelOf(part('panel', panel), part('arm', arm));
}

/** A block on a face of a wedge. A post on the wedge's top keeps the wedge the larger part. */
export function blockOnSlope(degrees: number): Model {
  const slope = box([-200, -40, -60], [200, 40, 0])
    .rotate([0, degrees, 0])
    .intersect(box([-50, -40, -45], [50, 40, 60]));
  return modelOf(
    part('wedge', slope.add(box([-80, -60, -50], [80, 60, -40]))),
    part('block', box([-10, -10, 0], [10, 10, 6]).rotate([0, degrees, 0])),
  );
}

/** A plate that is screwed to the side of an upright. */
export function plateOnWall(): Model {
  const sideways = (shape: Shape) => shape.rotate([0, 90, 0]);
  const places: Vec3[] = [-10, 10].map((y) => [14, y, 40]);
  const wall = box([-60, -50, 0], [60, 50, 8]).add(box([-10, -30, 0], [10, 30, 60]));
  return modelOf(
    part('stand', drill(wall, sideways(rod(2.5, -18, 0)), places)),
    part('plate', drill(box([10, -20, 30], [14, 20, 50]), sideways(rod(3.3, -5, 1)), places)),
    ...places.map((at, i) => part(`screw ${i}`, sideways(capScrew(16)), at)),
  );
}

/** A deck with three unlike brackets screwed on top, and three underneath. */
export function twoSidedDeck(): Model {
  const screw = capScrew(12);
  const spots = [1, -1].flatMap((side) => [0, 1, 2].map((i) => ({ side, i, at: [40 * i - 40, 15 * side, 0] as Vec3 })));
  const flip = (shape: Shape, side: number) => (side > 0 ? shape : shape.rotate([180, 0, 0]));
  const bracket = (i: number, side: number) => box([-10, -8 - i, 5], [10 + side, 8, 10]).subtract(rod(3.3, 0, 11));
  const screws = new Map([1, -1].map((side) => [side, flip(screw.translate([0, 0, 10]), side)]));
  return modelOf(
    part(
      'deck',
      drill(
        box([-70, -40, -5], [70, 40, 5]),
        rod(2.5, -6, 6),
        spots.map(({ at }) => at),
      ),
    ),
    ...spots.flatMap(({ side, i, at }) => [
      part(`${side > 0 ? 'upper' : 'lower'} ${'abc'[i]}`, flip(bracket(i, side), side), at),
      part(`screw ${side + 1}${i}`, screws.get(side) ?? screw, at),
    ]),
  );
}

/** A clamp whose screw could slide in under the roof, where its key does not fit. The roof is on the clamp, or loose. */
export function screwUnderRoof(isFixed: boolean): Model {
  const roof = box([-30, -15, 26], [15, 15, 29]).add(box([-30, -15, 0], [-24, 15, 29]));
  const clamp = box([-24, -10, 0], [10, 10, 5]).subtract(rod(3.3, -1, 6));
  return modelOf(
    part('bed', box([-60, -40, -10], [60, 40, 0]).subtract(rod(2.5, -9, 1))),
    ...(isFixed ? [part('clamp', clamp.add(roof))] : [part('clamp', clamp), part('roof', roof)]),
    part('screw', capScrew(10), [0, 0, 5]),
  );
}

/** A motor of three parts, which the tree names, on a bed with a pinion and a guard. */
export const motorOnBed = (): Model =>
  modelOf(
    part('bed', box([-60, -60, -5], [60, 60, 0])),
    group('Stepper motor'),
    part('can', tube(2.5, 15, 0, 30), [0, 0, 0], 'Stepper motor'),
    part('end', tube(2.5, 15, 30, 34), [0, 0, 0], 'Stepper motor'),
    part('rotor', rod(2.5, 0, 50), [0, 0, 0], 'Stepper motor'),
    part('pinion', tube(2.5, 8, 40, 48)),
    part('guard', box([30, -20, 0], [34, 20, 10])),
    part('block', box([-50, -20, 0], [-30, 20, 10])),
  );

/** A board in a tray. Its socket goes through a window in one wall, and the far wall stops it sliding back. */
export function boardInTray(): Model {
  const tray = box([-32, -22, -2], [32, 22, 14])
    .subtract(box([-30, -20, 0], [30, 20, 15]))
    .subtract(box([-33, -5.5, 1], [-29, 5.5, 7.5]));
  return modelOf(
    part('tray', tray),
    part('board', box([-29.5, -19.5, 0], [29.5, 19.5, 1.6]).add(box([-33, -5, 1.6], [-20, 5, 6]))),
  );
}

/** A push rod whose end is bent like a Z, in a hole of a lever. */
export function rodWithZBend(): Model {
  const ends: Vec3[] = [
    [-4, 0, -2.4],
    [0, 0, -2.4],
    [0, 0, 2.4],
    [40, 0, 2.4],
  ];
  const wire = ends
    .slice(1)
    .map((end, i) =>
      ball(0.6)
        .translate([...ends[i]])
        .add(ball(0.6).translate([...end]))
        .hull(),
    )
    .reduce((whole, piece) => whole.add(piece));
  return modelOf(part('lever', box([-5, -5, -0.75], [5, 60, 0.75]).subtract(rod(1.4, -2, 2))), part('rod', wire));
}

/** A servo drops through a window in a plate. Its horn, which the tree counts to it, would not pass the window. */
export const servoWithHorn = (): Model =>
  modelOf(
    part('plate', box([-50, -40, 0], [50, 40, 3]).subtract(box([-12, -6.5, -1], [12, 6.5, 4]))),
    part('foot', box([-50, -40, -30], [-45, 40, 0])),
    part('post', box([45, -40, 3], [50, 40, 30])),
    group('Servo SG90'),
    part(
      'case',
      box([-11.5, -6, -20], [11.5, 6, 6])
        .add(box([-16, -6, -2], [16, 6, 0]))
        .add(rod(2, 6, 11)),
      [0, 0, 0],
      'Servo SG90',
    ),
    part('SOLID', box([-3, -16, 8], [3, 16, 11]).subtract(rod(2, 7, 12)), [0, 0, 0], 'Servo SG90'),
  );

/** A ball with a bore, in a ring that is closed round it, in a housing. */
export function sphericalBearing(): Model {
  const arc = Array.from({ length: 19 }, (_, i): [number, number] => [
    8 * Math.sin((i * Math.PI) / 18),
    -8 * Math.cos((i * Math.PI) / 18),
  ]);
  const sphere = turned(arc);
  return modelOf(
    part('housing', box([-30, -20, -4], [30, 20, 4]).subtract(rod(11, -5, 5))),
    part('outer', rod(11, -4, 4).subtract(sphere)),
    part('inner', sphere.intersect(tube(4, 9, -5.5, 5.5))),
    part('shaft', rod(4, -20, 20)),
  );
}

/** The screw's shank is drawn 0.7 mm to one side of its hole. Ribs stand for its thread. A lip may cover its head. */
export function screwOffCentre(hasLip: boolean): Model {
  const ribs = [2, 4, 6, 8, 10].reduce(
    (screw, depth) => screw.subtract(tube(2.4, 3.1, -depth - 1, -depth)),
    capScrew(12),
  );
  const block = box([-30, -20, -15], [30, 20, 0]).subtract(rod(2.5, -16, 1));
  const lip = box([-12, -8, 0], [-9, 8, 9])
    .add(box([-12, -8, 8], [9, 8, 9]))
    .subtract(rod(3.3, 7, 10));
  return modelOf(part('block', hasLip ? block.add(lip) : block), part('screw M6x12', ribs, [0.7, 0, 0]));
}
