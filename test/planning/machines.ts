// Everyday mechanisms whose order of assembly any fitter knows, drawn in millimetres with z up.
import type { Model } from '../../src/core/model.js';
import type { Vec3 } from '../../src/core/vectors.js';
import { box, modelOf, part, rod, tube } from './fixtures.js';

type Shape = ReturnType<typeof box>;

const alongX = (shape: Shape, at: Vec3 = [0, 0, 0]) => shape.rotate([0, 90, 0]).translate([...at]);
const screw = (radius: number, length: number) => rod(radius, -length, 0).add(rod(1.7 * radius, 0, 1.4 * radius, 6));
const drill = (shape: Shape, hole: Shape, places: readonly Vec3[]) =>
  places.reduce((left, at) => left.subtract(hole.translate([...at])), shape);

/** Three pulleys that run free between the cheeks of a fork, on pins of two lengths. */
export function pulleyBlock(): Model {
  const places: Vec3[] = [-30, 0, 30].map((y) => [0, y, 25]);
  const cheeks = box([-12, -45, 0], [12, 45, 35]).subtract(box([-6, -46, 5], [6, 46, 36]));
  const pulley = alongX(tube(2, 10, -4, 4));
  const [short, long] = [12, 16].map((half) => alongX(rod(2, -half, half)));
  return modelOf(
    part('fork', drill(cheeks, long, places)),
    ...places.map((at, i) => part(`pulley ${i}`, pulley, at)),
    ...places.map((at, i) => (i === 0 ? part('long pin', long, at) : part(`pin ${i}`, short, at))),
  );
}

/** A shaft with three wheels, in two bushes in a block that stands on a foot. */
export function lineShaft(): Model {
  const bush = tube(6, 9, 0, 12);
  const block = box([-20, -20, 0], [20, 20, 50])
    .add(box([-30, -30, 0], [30, 30, 6]))
    .subtract(alongX(rod(7, -21, 21), [0, 0, 34]));
  const seats: Vec3[] = [-20, 8].map((x) => [x, 0, 34]);
  const wheel = alongX(tube(6, 22, 0, 10));
  return modelOf(
    part('block', drill(block, alongX(rod(9, 0, 12)), seats)),
    ...seats.map((at, i) => part(`bush ${i}`, alongX(bush), at)),
    part('shaft', alongX(rod(6, -40, 110), [0, 0, 34])),
    ...[40, 60, 80].map((x, i) => part(`wheel ${i}`, wheel, [x, 0, 34])),
  );
}

/** A bracket with a motor and a heat sink, whose fins have more area than the bracket has; and a spare beside them. */
export function finnedDrive(): Model {
  const fins = Array.from({ length: 12 }, (_, i) => box([5 + 3 * i, -20, 4], [6 + 3 * i, 20, 40]));
  return modelOf(
    part(
      'sink',
      fins.reduce((all, fin) => all.add(fin), box([5, -20, 4], [39, 20, 7])),
    ),
    part('spare', box([70, -15, 0], [100, 15, 12])),
    part('bracket', box([-45, -25, 0], [45, 25, 4]).add(box([-45, -25, 0], [-41, 25, 50]))),
    part('motor', alongX(rod(18, -95, -45), [0, 0, 28])),
    part('switch', box([-30, -8, 4], [-20, 8, 12])),
  );
}

/** A barrel in a stand, with a flange whose bolts have no room to go in once it is on the barrel. */
export function flangedBarrel(): Model {
  const places: Vec3[] = [-18, 18].map((y) => [0, y, 30]);
  const flange = (low: number) => drill(alongX(tube(8, 26, low, low + 6), [0, 0, 30]), alongX(rod(3.2, 0, 60)), places);
  return modelOf(
    part('stand', box([-30, -30, 0], [19.5, 30, 60]).subtract(alongX(rod(8, -31, 31), [0, 0, 30]))),
    part('barrel', alongX(tube(6, 8, -30, 30), [0, 0, 30])),
    part('inner flange', flange(24).add(alongX(tube(8, 11, 20, 24), [0, 0, 30]))),
    part('outer flange', flange(30)),
    ...places.map((at, i) => part(`bolt ${i}`, alongX(screw(3, 20).rotate([180, 0, 0]), [24, 0, 0]), at)),
    ...places.map((at, i) => part(`nut ${i}`, alongX(rod(5.5, 36, 41, 6).subtract(rod(3, 0, 50))), at)),
  );
}

/** A board on four spacers in a tray, under a screwed lid that is larger than the tray. */
export function enclosure(): Model {
  const corners = (x: number, y: number, z: number) => [-x, x].flatMap((u) => [-y, y].map((v): Vec3 => [u, v, z]));
  const tray = box([-50, -35, 0], [50, 35, 30]).subtract(box([-42, -27, 4], [42, 27, 31]));
  const [spacer, long, short] = [tube(1.6, 3.5, 0, 6), screw(1.5, 11), screw(2, 10)];
  return modelOf(
    part('lid', drill(box([-60, -45, 30], [60, 45, 33]), rod(2.2, -5, 5), corners(46, 31, 30))),
    part('tray', drill(drill(tray, rod(2, -9, 1), corners(46, 31, 30)), rod(1.5, -1, 5), corners(32, 18, 0))),
    part('board', drill(box([-38, -24, 10], [38, 24, 11.6]), rod(1.6, 0, 20), corners(32, 18, 0))),
    ...corners(32, 18, 4).map((at, i) => part(`spacer ${i}`, spacer, at)),
    ...corners(32, 18, 11.6).map((at, i) => part(`board screw ${i}`, long, at)),
    ...corners(46, 31, 33).map((at, i) => part(`lid screw ${i}`, short, at)),
  );
}

/** A piston on a connecting rod, whose cap is screwed on round a crank pin. */
export function pistonAndRod(): Model {
  const [gudgeon, journal] = [alongX(rod(4, -19, 19), [0, 0, 80]), alongX(rod(10, -30, 30))];
  const places: Vec3[] = [-15, 15].map((y) => [0, y, -14]);
  const bolt = screw(2.5, 24).rotate([180, 0, 0]);
  const bored = (shape: Shape) => drill(shape.subtract(gudgeon).subtract(journal), bolt, places);
  const webs = [-16, 8].map((x) => box([x, -14, -40], [x + 8, 14, 14]));
  return modelOf(
    part(
      'crank',
      alongX(rod(10, -16, 16))
        .add(webs[0])
        .add(webs[1]),
    ),
    part('rod', bored(box([-7, -20, 0], [7, 20, 14]).add(box([-7, -7, 0], [7, 7, 88])))),
    part('cap', bored(box([-7, -20, -14], [7, 20, 0]))),
    ...places.map((at, i) => part(`bolt ${i}`, bolt, at)),
    part(
      'piston',
      rod(21, 65, 100)
        .subtract(box([-9, -12, 60], [9, 12, 92]))
        .subtract(alongX(rod(4, -22, 22), [0, 0, 80])),
    ),
    part('gudgeon pin', gudgeon),
  );
}

/** Four legs and a top, joined by dowels. */
export function table(): Model {
  const corners = (z: number) => [-200, 200].flatMap((x) => [-120, 120].map((y): Vec3 => [x, y, z]));
  const dowel = rod(4, -15, 12);
  const leg = box([-20, -20, 0], [20, 20, 400]).subtract(dowel.translate([0, 0, 400]));
  return modelOf(
    part('top', drill(box([-250, -160, 400], [250, 160, 420]), dowel, corners(400))),
    ...corners(0).map((at, i) => part(`leg ${i}`, leg, at)),
    ...corners(400).map((at, i) => part(`dowel ${i}`, dowel, at)),
  );
}
