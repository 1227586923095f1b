import { describe, it } from 'vitest';
import { capScrew, parallelKey, ring, shaft, spurGear } from '../../scripts/cad/machine-elements.js';
import {
  box,
  cut,
  cylinder,
  extrude,
  fuse,
  hexagon,
  hull,
  moved,
  oc,
  type Point,
  polar,
  polygon,
  revolve,
  type Solid,
} from '../../scripts/cad/solids.js';
import { seededRandom } from '../../src/core/random.js';
import { anywhere, expectFeatures } from './samples.js';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 2) }, (_, seed) => seed);

type Pick = <T>(...choices: T[]) => T;
/** A solid in millimetres, and the features that it was made with. Sizes are compared in millimetres. */
type Maker = (pick: Pick) => [Solid, Record<string, unknown>];

/** Threads with the width across the flats of their nuts, from ISO 4032. */
const THREADS = [
  [3, 5.5],
  [4, 7],
  [6, 10],
  [8, 13],
  [12, 18],
];

function arc(count: number, point: (share: number) => Point): Point[] {
  return Array.from({ length: count + 1 }, (_, i) => point(i / count));
}

function coil(radius: number, wire: number, pitch: number, turns: number, sign: number): Solid {
  const drum = new oc.Geom_CylindricalSurface(new oc.gp_Ax3(), radius);
  const line = new oc.GC_MakeSegment2d(
    new oc.gp_Pnt2d(0, 0),
    new oc.gp_Pnt2d(sign * 2 * Math.PI * turns, pitch * turns),
  );
  const path = new oc.BRepBuilderAPI_MakeWire(new oc.BRepBuilderAPI_MakeEdge(line.Value(), drum).Edge());
  oc.BRepLib.BuildCurves3d(path.Wire());
  const start = new oc.gp_Ax2(new oc.gp_Pnt(radius, 0, 0), new oc.gp_Dir(0, sign, 0));
  const section = new oc.BRepBuilderAPI_MakeWire(
    new oc.BRepBuilderAPI_MakeEdge(new oc.gp_Circ(start, wire / 2)).Edge(),
  );
  const pipe = new oc.BRepOffsetAPI_MakePipeShell(path.Wire());
  pipe.SetMode(true);
  pipe.Add(section.Wire(), false, false);
  pipe.Build();
  pipe.MakeSolid();
  return pipe.Shape();
}

const MAKERS: Record<string, Maker> = {
  'socket head screw': (pick) => {
    const [diameter] = pick(...THREADS);
    const length = diameter * pick(2, 3, 5, 8);
    const features = { standard: `M${diameter}`, diameter, length, head: 'cylinder', drive: 'hex socket' };
    return [capScrew(diameter, length), { kind: 'screw', ...features }];
  },
  'hex head screw': (pick) => {
    const [diameter, driveSize] = pick(...THREADS);
    const length = diameter * pick(2, 4, 7);
    const solid = fuse(cylinder(diameter, -length, 0), hexagon(driveSize, 0, 0.65 * diameter));
    return [solid, { kind: 'screw', standard: `M${diameter}`, length, head: 'hexagon', driveSize }];
  },
  'slotted countersunk screw': (pick) => {
    const [d] = pick(...THREADS);
    const length = d * pick(3, 4, 6);
    const blank = revolve([
      [0, -length],
      [d / 2, -length],
      [d / 2, -d / 2],
      [d, 0],
      [0, 0],
    ]);
    const solid = cut(blank, box([-d / 8, -2 * d, -d / 4], [d / 8, 2 * d, d]));
    return [solid, { kind: 'screw', standard: `M${d}`, length, head: 'countersunk', drive: 'slot' }];
  },
  'wood screw': (pick) => {
    const d = pick(3, 4, 5);
    const blank = revolve([
      [0, -8 * d],
      [d / 2, -7 * d],
      [d / 2, -d / 2],
      [d, 0],
      [0, 0],
    ]);
    const solid = cut(blank, box([-d / 8, -2 * d, -d / 4], [d / 8, 2 * d, d]));
    return [solid, { kind: 'screw', standard: undefined, diameter: d, length: 8 * d }];
  },
  'set screw': (pick) => {
    const [d] = pick(...THREADS);
    const length = d * pick(1.5, 2, 3);
    const solid = cut(cylinder(d, -length, 0), hexagon(d / 2, -d / 2, 1));
    return [solid, { kind: 'screw', standard: `M${d}`, length, head: 'none', driveSize: d / 2 }];
  },
  nut: (pick) => {
    const [d, driveSize] = pick(...THREADS);
    const solid = cut(hexagon(driveSize, 0, 0.8 * d), cylinder(d, -1, 20));
    return [solid, { kind: 'nut', standard: `M${d}`, length: 0.8 * d, driveSize }];
  },
  washer: (pick) => {
    const [size, bore, diameter, length] = pick([3, 3.2, 7, 0.5], [6, 6.4, 12, 1.6], [10, 10.5, 20, 2]);
    return [ring(bore, diameter, length), { kind: 'washer', standard: `M${size}`, bore, diameter, length }];
  },
  pin: (pick) => {
    const diameter = pick(5, 6, 8, 12);
    const length = diameter * pick(3, 4, 6);
    return [shaft(0, [[diameter, length]]), { kind: 'pin', diameter, length }];
  },
  key: (pick) => {
    const width = pick(3, 4, 5, 6);
    const length = width * pick(3, 5, 8);
    return [parallelKey(width, length), { kind: 'key', width, thickness: width, length }];
  },
  rivet: (pick) => {
    const diameter = pick(3, 4, 6);
    const length = diameter * pick(2, 3, 4);
    const dome = moved(new oc.BRepPrimAPI_MakeSphere(0.95 * diameter).Shape(), [0, 0, -0.35 * diameter]);
    const solid = fuse(cut(dome, box([-50, -50, -50], [50, 50, 0])), cylinder(diameter, -length, 0));
    return [solid, { kind: 'rivet', diameter, length }];
  },
  'retaining ring': (pick) => {
    const bore = pick(9.6, 14.3, 19, 28.6);
    const blank = cut(cylinder(1.24 * bore, 0, 1, [-0.04 * bore, 0]), cylinder(bore, -1, 2));
    return [cut(blank, box([0, -0.15 * bore, -1], [50, 0.15 * bore, 2])), { kind: 'retaining ring', bore, length: 1 }];
  },
  bearing: (pick) => {
    const [standard, bore, diameter, length] = pick(['608', 8, 22, 7], ['6001', 12, 28, 8], ['6204', 20, 47, 14]);
    return [ring(+bore, +diameter, +length), { kind: 'bearing', standard, bore, diameter, length }];
  },
  gear: (pick) => {
    const [module, teeth] = [pick(0.5, 1, 1.5, 2.5), pick(12, 17, 23, 40)];
    return [cut(spurGear(module, teeth, 6 * module), cylinder(4 * module, -1, 50)), { kind: 'gear', teeth, module }];
  },
  rack: (pick) => {
    const [module, teeth] = [pick(1, 1.5, 2), pick(8, 14, 25)];
    const [pitch, lean] = [Math.PI * module, module * Math.tan(Math.PI / 9)];
    const flanks = Array.from({ length: teeth }, (_, i): Point[] => [
      [(i + 0.25) * pitch - 1.25 * lean, -1.25 * module],
      [(i + 0.25) * pitch + lean, module],
      [(i + 0.75) * pitch - lean, module],
      [(i + 0.75) * pitch + 1.25 * lean, -1.25 * module],
    ]);
    const back = [
      [teeth * pitch, -1.25 * module],
      [teeth * pitch, -8 * module],
      [0, -8 * module],
      [0, -1.25 * module],
    ] as const;
    return [extrude(polygon([...flanks.flat(), ...back]), 0, 8 * module), { kind: 'rack', teeth, module }];
  },
  'timing pulley': (pick) => {
    const teeth = pick(16, 20, 36);
    // The tips of a GT2 pulley lie 0.254 mm inside its pitch circle.
    const tip = teeth / Math.PI - 0.254;
    const outline = Array.from({ length: teeth }, (_, i) => {
      const at = (radius: number, share: number) => polar(radius, (2 * Math.PI * (i + share)) / teeth);
      return [
        { to: at(tip, 0), via: at(tip, -0.18) },
        { to: at(tip, 0.64), via: at(tip - 0.6, 0.32) },
      ];
    });
    return [cut(extrude(outline.flat(), 0, 7), cylinder(5, -1, 8)), { kind: 'pulley', teeth }];
  },
  'V-belt pulley': (pick) => {
    const [r, bore] = [pick(30, 45, 60), pick(10, 14)];
    const groove = [
      [r, 2],
      [r - 11, 5.5],
      [r - 11, 10.5],
      [r, 14],
    ] as const;
    const solid = revolve([[bore / 2, 0], [r, 0], ...groove, [r, 16], [bore / 2, 16]]);
    return [solid, { kind: 'pulley', bore, diameter: 2 * r, length: 16 }];
  },
  belt: (pick) => {
    const [apart, radius, width] = [pick(80, 120, 200), pick(10, 16), pick(6, 9)];
    const round = (more: number) =>
      hull([
        [[0, 0], radius + more],
        [[apart, 0], radius + more],
      ]);
    const solid = cut(extrude(round(0.7), 0, width), extrude(round(-0.7), -1, 20));
    return [solid, { kind: 'belt', width, length: 2 * apart + 2 * Math.PI * radius }];
  },
  spring: (pick) => {
    const [radius, hand] = [pick(5, 8, 12), pick('left', 'right')];
    return [coil(radius, radius / 4, 0.6 * radius, 6, hand === 'left' ? -1 : 1), { kind: 'spring', hand }];
  },
  'O-ring': (pick) => {
    const [bore, thickness] = [pick(10, 18, 40), pick(1.5, 2, 3)];
    const solid = new oc.BRepPrimAPI_MakeTorus((bore + thickness) / 2, thickness / 2).Shape();
    return [solid, { kind: 'seal', bore, thickness }];
  },
  'cycloidal disc': (pick) => {
    const [lobes, radius] = [pick(9, 11, 19), pick(35, 50)];
    const [eccentricity, roller] = [(0.55 * radius) / (lobes + 1), (1.1 * radius) / (lobes + 1)];
    // The rollers' centres trace an epitrochoid, and the rim lies a roller's radius inside that.
    const outline = arc(16 * lobes, (share) => {
      const [slow, fast] = [2 * Math.PI * share, 2 * Math.PI * share * (lobes + 1)];
      const [x, y] = polar(-eccentricity * (lobes + 1), fast, polar(radius, slow));
      return polar(-roller, Math.atan2(y, x), polar(-eccentricity, fast, polar(radius, slow)));
    });
    const holes = [0, 1, 2, 3].map((i) => cylinder(0.3 * radius, -1, 9, polar(0.5 * radius, (i * Math.PI) / 2)));
    const solid = cut(extrude(polygon(outline.slice(1)), 0, 6), cylinder(0.4 * radius, -1, 9), ...holes);
    return [solid, { kind: 'gear', form: 'cycloidal disc', teeth: lobes }];
  },
  'linear bearing': (pick) => {
    const [standard, bore, diameter, length] = pick(['LM8UU', 8, 15, 24], ['LM12UU', 12, 21, 30]);
    return [ring(+bore, +diameter, +length), { kind: 'bearing', standard }];
  },
  'truss head screw of an inch size': (pick) => {
    const size = pick(4, 6, 10);
    const d = (0.06 + 0.013 * size) * 25.4;
    const blank = revolve([
      [0, -2 * d],
      [d / 2, -2 * d],
      [d / 2, 0],
      [1.15 * d, 0],
      [0.6 * d, 0.55 * d],
      [0, 0.55 * d],
    ]);
    return [cut(blank, box([-d / 8, -2 * d, d / 4], [d / 8, 2 * d, d])), { kind: 'screw', standard: `#${size}` }];
  },
  'countersunk screw with a high rim': (pick) => {
    const [d] = pick(...THREADS);
    const blank = revolve([
      [0, -5 * d],
      [d / 2, -5 * d],
      [d / 2, -0.62 * d],
      [0.92 * d, -0.2 * d],
      [0.92 * d, 0],
      [0, 0],
    ]);
    return [cut(blank, hexagon(0.6 * d, -0.4 * d, 1)), { kind: 'screw', head: 'countersunk', length: 5 * d }];
  },
  'screw head with no shank': (pick) => {
    const d = pick(4, 5, 6);
    return [cut(cylinder(d, 0, 0.4 * d), hexagon(d / 2, 0.15 * d, d)), { kind: undefined }];
  },
  'piece of wire': (pick) => [cylinder(pick(2, 3, 5.5), 0, 22), { kind: undefined }],
  'blob of solder': (pick) => {
    const r = pick(0.5, 0.8);
    const solid = revolve([
      [0, 0],
      [2 * r, 0],
      [1.3 * r, 0.4 * r],
      [r, r],
      [0.8 * r, 3.5 * r],
      [0, 3.8 * r],
    ]);
    return [solid, { kind: undefined }];
  },
  'thick open clip': (pick) => {
    const bore = pick(20, 30);
    const blank = cut(cylinder(1.3 * bore, 0, 0.15 * bore), cylinder(bore, -1, 9));
    return [cut(blank, box([0, -0.3 * bore, -1], [50, 0.3 * bore, 9])), { kind: undefined }];
  },
  ball: (pick) => [new oc.BRepPrimAPI_MakeSphere(pick(1.5, 4, 10)).Shape(), { kind: undefined }],
  'stepped shaft': (pick) => {
    const d = pick(8, 12, 20);
    return [
      shaft(0, [
        [d, 3 * d],
        [1.4 * d, 7 * d],
        [d, 9 * d],
      ]),
      { kind: undefined },
    ];
  },
  'lobed knob': (pick) => {
    const radius = pick(12, 20);
    const outline = arc(60, (share) =>
      polar(radius * (1 + 0.15 * Math.cos(10 * Math.PI * share)), 2 * Math.PI * share),
    );
    return [cut(extrude(polygon(outline.slice(1)), 0, 10), cylinder(6, -1, 11)), { kind: undefined }];
  },
};

describe.each(Object.entries(MAKERS))('a %s with a meaningless name', (title, make) => {
  it.each(SEEDS)('has the features that it was made with, from STEP and from a mesh (seed %i)', async (seed) => {
    const random = seededRandom(100 * seed + title.length);
    const [solid, expected] = make((...choices) => choices[Math.floor(random() * choices.length)]);
    await expectFeatures(anywhere(solid, random), expected, 0.005);
  });
});
