import { describe, expect, it } from 'vitest';
import {
  cut,
  cylinder,
  extrude,
  fuse,
  oc,
  type Point,
  polar,
  polygon,
  revolve,
  type Solid,
} from '../../scripts/cad/solids.js';
import { DEGREE } from '../../src/core/numbers.js';
import { seededRandom } from '../../src/core/random.js';
import { anywhere, designationsOf, expectFeatures } from './samples.js';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 2) }, (_, seed) => seed);
const FLANK_SLOPE = Math.tan(20 * DEGREE);

type Pick = <T>(...choices: T[]) => T;

/** Teeth with straight flanks, which reach outward and inward from the pitch circle. */
function outline(teeth: number, radius: number, [outward, inward]: Point, turn = 0): Point[] {
  const halfAngle = (height: number) => Math.PI / teeth / 2 - (height * FLANK_SLOPE) / radius;
  return Array.from({ length: teeth }, (_, i) =>
    [
      [-inward, -1],
      [outward, -1],
      [outward, 1],
      [-inward, 1],
    ].map(([height, side]) => polar(radius + height, turn + (2 * Math.PI * i) / teeth + side * halfAngle(height))),
  ).flat();
}

/** A solid through outlines at some heights. */
function loft(sections: readonly (readonly [height: number, corners: Point[]])[]): Solid {
  const maker = new oc.BRepOffsetAPI_ThruSections(true, false, 1e-6);
  maker.CheckCompatibility(false);
  for (const [height, corners] of sections) {
    const wire = new oc.BRepBuilderAPI_MakeWire();
    const at = (i: number) => new oc.gp_Pnt(...corners[i % corners.length], height);
    for (const i of corners.keys()) wire.Add(new oc.BRepBuilderAPI_MakeEdge(at(i), at(i + 1)).Edge());
    maker.AddWire(wire.Wire());
  }
  return maker.Shape();
}

const shares = (count: number) => Array.from({ length: count + 1 }, (_, i) => i / count);

const MAKERS: Record<string, (pick: Pick, hand: 'left' | 'right') => [Solid, Record<string, unknown>]> = {
  helical: (pick, hand) => {
    const [module, teeth, helixAngle] = [pick(1, 1.5, 2), pick(14, 19, 26), pick(15, 25, 35)];
    const [radius, width] = [(module * teeth) / 2 / Math.cos(helixAngle * DEGREE), 8 * module];
    const turn = ((hand === 'right' ? 1 : -1) * width * Math.tan(helixAngle * DEGREE)) / radius;
    const solid = loft(
      shares(4).map((share) => [share * width, outline(teeth, radius, [module, 1.25 * module], share * turn)]),
    );
    return [solid, { form: 'helical', teeth, module, helixAngle, hand }];
  },
  bevel: (pick) => {
    const [module, teeth, cone] = [pick(1, 2), pick(16, 20, 30), pick(27, 45, 63) * DEGREE];
    const radius = (module * teeth) / 2;
    const apex = radius / Math.tan(cone);
    // The teeth run to the apex. This carries each corner from the back cone to the plane of the pitch circle.
    const flat = outline(teeth, radius, [module, 1.25 * module]).map(([x, y]) => {
      const angle = cone + Math.atan(((Math.hypot(x, y) - radius) * Math.sin(cone)) / radius);
      return polar(apex * Math.tan(angle), Math.atan2(y, x));
    });
    const pyramid = loft(
      [1.9, 0.2].map((scale) => [(1 - scale) * apex, flat.map(([x, y]): Point => [scale * x, scale * y])]),
    );
    const onEnd = (scale: number, height: number): Point => [
      scale * (radius + height * Math.cos(cone)),
      apex + scale * (height * Math.sin(cone) - apex),
    ];
    const corners = [onEnd(1, -2 * module), onEnd(1, 2 * module), onEnd(0.7, 2 * module), onEnd(0.7, -2 * module)];
    const blank = revolve([[0, corners[0][1]], ...corners, [0, corners[3][1]]]);
    return [new oc.BRepAlgoAPI_Common(pyramid, blank).Shape(), { form: 'bevel', teeth, module }];
  },
  worm: (pick, hand) => {
    const [module, starts] = [pick(1, 2), pick(1, 2)];
    const [pitch, radius] = [Math.PI * module, 5 * module];
    const length = 4 * pitch;
    // Across the axis, the trapezoid of one pitch is spread over one start's share of the turn.
    const section = (turn: number) =>
      shares(24 * starts)
        .slice(1)
        .map((share) => {
          const along = pitch * Math.abs(((share * starts) % 1) - 0.5);
          const height = Math.min(module, Math.max(-1.25 * module, (pitch / 4 - along) / FLANK_SLOPE));
          return polar(radius + height, turn + 2 * Math.PI * share);
        });
    const turn = ((hand === 'right' ? 1 : -1) * 2 * Math.PI * length) / (pitch * starts);
    const solid = loft(shares(48 / starts).map((share) => [share * length, section(share * turn)]));
    return [solid, { form: 'worm', teeth: starts, module, hand }];
  },
  internal: (pick) => {
    const [module, teeth] = [pick(1, 1.5, 2), pick(36, 48, 61)];
    const gaps = extrude(polygon(outline(teeth, (module * teeth) / 2, [1.25 * module, module])), -1, 99);
    return [
      cut(cylinder(module * (teeth + 10), 0, 8 * module), gaps),
      { form: 'spur', isInternal: true, teeth, module },
    ];
  },
};

describe.each(Object.entries(MAKERS))('a %s gear with a meaningless name', (title, make) => {
  it.each(SEEDS)('has the teeth that it was made with, from STEP and from a mesh (seed %i)', async (seed) => {
    const random = seededRandom(100 * seed + title.length);
    const pick: Pick = (...choices) => choices[Math.floor(random() * choices.length)];
    const [solid, expected] = make(pick, seed % 2 ? 'left' : 'right');
    await expectFeatures(anywhere(solid, random), expected, 0.02, ({ kind, toothings }) =>
      kind === 'gear' ? toothings?.[0] : undefined,
    );
  });
});

describe('shallow teeth', () => {
  const MODULE = 1.1;
  const wheel = (teeth: number, bottom: number, top: number) =>
    extrude(polygon(outline(teeth, (MODULE * teeth) / 2, [0.7 * MODULE, 0.7 * MODULE])), bottom, top);
  const inRing = (teeth: number) =>
    designationsOf({ A: wheel(40, 0, 10), B: cut(cylinder(70, 0, 10), wheel(teeth, -1, 11)) });

  it('are a strain-wave gear in a ring with two teeth more', async () => {
    const { A, B } = await inRing(42);
    expect([A, B].map((designation) => designation?.split(',')[0])).toEqual([
      'spur gear 40 teeth',
      'internal gear 42 teeth',
    ]);
  });

  it('are a spline in a ring with as many teeth', async () => {
    expect(await inRing(40)).toEqual({ A: undefined, B: undefined });
  });
});

it('takes the vanes of an impeller for no teeth', async () => {
  const vanes = Array.from({ length: 14 }, (_, i) => {
    const at = (radius: number, share: number) => polar(radius, (2 * Math.PI * (i + share)) / 14);
    return extrude(polygon([at(10, 0), at(19.5, -0.48), at(28, 0), at(19.5, 0.48)]), 0, 8);
  });
  expect(await designationsOf({ A: fuse(cylinder(56.5, -1, 0), ...vanes) })).toEqual({ A: undefined });
});
