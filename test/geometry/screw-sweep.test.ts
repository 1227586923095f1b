import { describe, expect, it } from 'vitest';
import { DEGREE } from '../../src/core/numbers.js';
import { IDENTITY_MATRIX } from '../../src/core/pose.js';
import { seededRandom } from '../../src/core/random.js';
import { sweepScrew } from '../../src/geometry/collision/screw-sweep.js';
import { makeSolid } from '../../src/geometry/solid.js';
import { box, meshOf, rod, tube } from '../planning/fixtures.js';

type Shape = ReturnType<typeof box>;

function posed(shape: Shape) {
  const solid = makeSolid([{ mesh: meshOf(shape), matrix: IDENTITY_MATRIX }]);
  if (!solid) throw new Error('the shape is empty');
  return { solid, matrix: IDENTITY_MATRIX };
}

/** The free angle about z in degrees. `lead` is the advance in one turn, in millimetres. */
function freeAngle(mover: Shape, obstacle: Shape, degrees: number, { lead = 0, tolerance = 0.01 } = {}) {
  const screw = { point: [0, 0, 0], axis: [0, 0, 1], advance: (1e-3 * lead) / (2 * Math.PI) } as const;
  return (
    sweepScrew(posed(mover), posed(obstacle), screw, { angle: degrees * DEGREE, tolerance: 1e-3 * tolerance }) / DEGREE
  );
}

describe('a sweep along a screw', () => {
  const arm = box([10, -0.02, 0], [30, 0, 5]);
  const foil = (degrees: number, low = 1) => box([20, 0, low], [21, 0.02, low + 2]).rotate([0, 0, degrees]);

  it.each([20, 100, 179, 181, 300])(
    'finds a foil that stands %d° ahead of another, and only that way round',
    (degrees) => {
      expect(freeAngle(arm, foil(degrees), 350)).toBeCloseTo(degrees, 0);
      expect(freeAngle(arm, foil(degrees), degrees - 5)).toBe(Infinity);
      expect(freeAngle(arm, foil(degrees), -355)).toBeCloseTo(360 - degrees, 0);
    },
  );

  it('meets a foil in the turn in which it has risen to it', () => {
    expect(freeAngle(arm, foil(90, 22), 1000, { lead: 8 })).toBeCloseTo(810, 0);
    expect(freeAngle(arm, foil(90, 22), -1000, { lead: 8 })).toBe(Infinity);
    expect(freeAngle(arm, foil(90, 22), 1000, { lead: 40 })).toBe(Infinity);
  });

  it('lets a shaft turn in a bore that is meshed differently, but not a square in a square', () => {
    expect(freeAngle(rod(5, 0, 30, 23).add(rod(8, 20, 22)), tube(5, 9, 10, 20), 360, { tolerance: 0.075 })).toBe(
      Infinity,
    );
    const socket = box([-9, -9, 0], [9, 9, 5]).subtract(box([-5.5, -5.5, -1], [5.5, 5.5, 6]));
    const corner = Math.acos(5 / Math.hypot(5, 5)) - Math.acos(5.5 / Math.hypot(5, 5));
    expect(freeAngle(box([-5, -5, 1], [5, 5, 9]), socket, 90)).toBeCloseTo(corner / DEGREE, 0);
  });

  it.each([1, 2, 3])('agrees with Boolean intersections of random slabs at small steps, seed %d', (seed) => {
    const random = seededRandom(seed);
    const slab = (degrees: number) =>
      box([-6, -3, -0.3], [6, 3, 0.3])
        .rotate([360 * random(), 360 * random(), 0])
        .translate([15 + 8 * random(), 0, 8 * random()])
        .rotate([0, 0, degrees]);
    const results = Array.from({ length: 6 }, () => {
      const [a, b, lead] = [slab(0), slab(90), 30 * (random() - 0.5)];
      const meets = (degrees: number) =>
        !a
          .rotate([0, 0, degrees])
          .translate([0, 0, (lead * degrees) / 360])
          .intersect(b)
          .isEmpty();
      const expected = Array.from({ length: 260 }, (_, i) => 25 + i / 2).find(meets) ?? Infinity;
      const found = freeAngle(a, b, 155, { lead });
      expect(found === expected || Math.abs(found - expected) < 1).toBe(true);
      return found;
    });
    expect(results.some(Number.isFinite)).toBe(true);
  });
});
