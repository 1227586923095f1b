// Small assemblies with known answers, drawn in millimetres with z up.
import Module, { type Manifold as Shape } from 'manifold-3d';
import type { Mesh } from '../../src/core/mesh.js';
import type { Model, Part } from '../../src/core/model.js';
import { composePoses, IDENTITY_POSE, type Pose, rotationAbout, translation } from '../../src/core/pose.js';
import { seededRandom } from '../../src/core/random.js';
import { normalize, scale, type Vec3 } from '../../src/core/vectors.js';

const wasm = await Module();
wasm.setup();
const { Manifold, CrossSection } = wasm;

const MM = 1e-3;
const SIDES = 32;

export const box = (min: Vec3, max: Vec3) =>
  Manifold.cube([max[0] - min[0], max[1] - min[1], max[2] - min[2]]).translate([...min]);
export const rod = (radius: number, low: number, high: number, sides = SIDES) =>
  Manifold.cylinder(high - low, radius, radius, sides).translate([0, 0, low]);
export const tube = (bore: number, radius: number, low: number, high: number) =>
  rod(radius, low, high).subtract(rod(bore, low - 1, high + 1));
export const ball = (radius: number) => Manifold.sphere(radius, 20);
export const torus = (radius: number, wire: number) =>
  CrossSection.circle(wire, 16).translate([radius, 0]).revolve(SIDES);
export const prism = (outline: [number, number][], low: number, high: number) =>
  new CrossSection([outline], 'NonZero').extrude(high - low).translate([0, 0, low]);
export const turned = (outline: [number, number][]) => new CrossSection([outline], 'NonZero').revolve(SIDES);
/** A right-hand round thread with a pitch of 2 mm, or a left-hand one. */
const thread = (radius: number, low: number, high: number, hand: number) =>
  CrossSection.circle(radius, 24)
    .translate([0.4, 0])
    .extrude(high - low, 8 * (high - low), hand * 180 * (high - low))
    .translate([0, 0, low]);

const meshes = new WeakMap<Shape, Mesh>();

export function meshOf(shape: Shape): Mesh {
  const { vertProperties, triVerts } = shape.getMesh();
  const mesh = meshes.get(shape) ?? { positions: vertProperties.map((x) => x * MM), indices: triVerts.slice() };
  meshes.set(shape, mesh);
  return mesh;
}

export function part(id: string, shape: Shape | Mesh, at: Vec3 = [0, 0, 0], parent?: string): Part {
  const mesh = 'positions' in shape ? shape : meshOf(shape);
  return { id, name: id, parent, pose: translation(scale(at, MM)), shapes: [{ id: 'body', type: 'mesh', mesh }] };
}

export const group = (id: string): Part => ({ id, name: id, pose: IDENTITY_POSE, shapes: [] });
export const modelOf = (...parts: Part[]): Model => ({ name: 'fixture', up: 'z', parts });

const BOLT = rod(3, -16, 7.5).add(rod(5.5, 7.5, 11.5, 6));
const WASHER = tube(3.2, 6, 0, 1.5);
/** Drawn at its tap drill size, so it overlaps the bolt by half a millimetre. */
const NUT = rod(5.5, 0, 5, 6).subtract(rod(2.5, -1, 6));
const drilled = (shape: Shape, places: readonly Vec3[]) =>
  places.reduce((left, at) => left.subtract(rod(3.3, -50, 50).translate([...at])), shape);

function joint(number: string, [x, y]: Vec3): Part[] {
  return [
    part(`bolt ${number}`, BOLT, [x, y, 0]),
    part(`washer ${number}1`, WASHER, [x, y, 6]),
    part(`washer ${number}2`, WASHER, [x, y, -9.5]),
    part(`nut ${number}`, NUT, [x, y, -14.5]),
  ];
}

/** Two plates, and a bolt, two washers and a nut at each place. */
export function boltedPlates(
  places: readonly Vec3[] = [
    [-15, 0, 0],
    [15, 0, 0],
  ],
): Model {
  return modelOf(
    part('base', drilled(box([-50, -30, -8], [50, 30, 0]), places)),
    part('lid', drilled(box([-25, -22, 0], [25, 22, 6]), places)),
    ...places.flatMap((at, i) => joint(`${i + 1}`, at)),
  );
}

/** A bed with so many brackets, each held by two bolted joints: nine parts for each. */
export function bracketField(count: number): Model {
  const columns = Math.ceil(Math.sqrt(count));
  const places = Array.from({ length: count }, (_, i): Vec3 => [70 * (i % columns), 40 * Math.floor(i / columns), 0]);
  const holes = places.flatMap(([x, y]): Vec3[] => [
    [x - 15, y, 0],
    [x + 15, y, 0],
  ]);
  const drills = Manifold.compose(holes.map((at) => rod(3.3, -50, 50).translate([...at])));
  const bracket = (i: number) =>
    drilled(box([-25, -12, 0], [25, 12, 6]).add(box([-4, -12, 0], [4, 12, 20 + i / 4])), [
      [-15, 0, 0],
      [15, 0, 0],
    ]);
  return modelOf(
    part('bed', box([-40, -30, -8], [70 * columns, 40 * columns, 0]).subtract(drills)),
    ...places.map((at, i) => part(`bracket ${i}`, bracket(i), at)),
    ...holes.flatMap((at, i) => joint(`${i}`, at)),
  );
}

export function threadedBolt(hand = 1): Model {
  // Fifteen degrees of a 4.4 mm radius lie 0.04 mm from their arc.
  const asFromCad = (shape: Shape) => ({ ...meshOf(shape), tolerance: 0.04 * MM });
  return modelOf(
    part('block', asFromCad(box([-25, -25, -8], [25, 25, 0]).subtract(thread(4.05, -10, 2, hand)))),
    part('bolt', asFromCad(thread(4, -8, 0, hand).add(rod(7, 0, 5, 6)))),
  );
}

/** A wheel between a shaft's shoulder and a snap ring in a groove. */
export function snapRing(): Model {
  return modelOf(
    part(
      'shaft',
      rod(10, 0, 50)
        .add(rod(16, 0, 20))
        .subtract(tube(9.3, 11, 30, 31.2)),
    ),
    part('wheel', tube(10, 25, 20, 30)),
    part('ring', tube(9.3, 12, 30, 31.2).subtract(box([0, -1, 29], [13, 1, 32]))),
  );
}

/** The groove runs at 30° to x, in a plate whose own edges do not. */
export function dovetail(): Model {
  const tail = (length: number) =>
    prism(
      [
        [-8, 0],
        [8, 0],
        [4, 6],
        [4, 12],
        [-4, 12],
        [-4, 6],
      ],
      -length,
      length,
    ).rotate([90, 0, 120]);
  return modelOf(part('plate', box([-30, -30, -6], [30, 30, 6]).subtract(tail(60))), part('slide', tail(10)));
}

export const chainLinks = (): Model =>
  modelOf(part('link a', torus(10, 3)), part('link b', torus(10, 3).rotate([90, 0, 0]), [13.9, 0, 0]));

/** The block must slide along the tunnel before it can rise through the hatch. */
export function tunnel(): Model {
  const hollow = box([-20, -5, 0], [20, 5, 10]).add(box([8, -5, 0], [20, 5, 20]));
  return modelOf(
    part('case', box([-25, -10, -5], [25, 10, 15]).subtract(hollow)),
    part('block', box([-20, -5, 0], [-10, 5, 10])),
  );
}

/** The cross pin can only come out once the plug has left the cup. */
export function pinnedPlug(): Model {
  const pin = rod(1.5, -9, 9).rotate([0, 90, 0]).translate([0, 0, 10]);
  const core = rod(5, 5, 25);
  return modelOf(
    part('cup', rod(30, 0, 20).subtract(rod(10, 5, 21))),
    part('sleeve', tube(5, 10, 5, 20).subtract(pin.scale([2, 1, 1]))),
    part('core', core.subtract(pin)),
    part('pin', pin),
  );
}

export function bearingOnShaft(): Model {
  const groove = torus(15, 3);
  const sphere = ball(3);
  const balls = Array.from({ length: 9 }, (_, i) =>
    part(`ball ${i}`, sphere, [15 * Math.cos((2 * Math.PI * i) / 9), 15 * Math.sin((2 * Math.PI * i) / 9), 0]),
  );
  return modelOf(
    part(
      'housing',
      box([-40, -40, -10], [40, 40, 5])
        .subtract(rod(20, -5, 6))
        .subtract(rod(17, -11, 0)),
    ),
    part('outer', tube(16.5, 20, -5, 5).subtract(groove)),
    part('inner', tube(10, 13.5, -5, 5).subtract(groove)),
    part('seal', tube(13.5, 16.5, 3.8, 4.6)),
    ...balls,
    part('shaft', rod(10, -8, 30).add(rod(12, 5, 30))),
  );
}

export const SOLVABLE: Record<string, () => Model> = {
  boltedPlates,
  snapRing,
  dovetail,
  tunnel,
  pinnedPlug,
  bearingOnShaft,
};

/** The same assembly at another scale and attitude, in another order, under names that say nothing. */
export function disguise(model: Model, seed: number): Model {
  const random = seededRandom(seed);
  const factor = 10 ** (4 * random() - 2);
  const axis = normalize([random() - 0.5, random() - 0.5, random() - 0.5]);
  const turn: Pose = { position: scale(axis, factor * random()), rotation: rotationAbout(axis, 1 + 2 * random()) };
  const scaled = new Map<Mesh, Mesh>();
  const scaleMesh = (mesh: Mesh) => {
    const known = scaled.get(mesh) ?? {
      ...mesh,
      positions: mesh.positions.map((x) => x * factor),
      tolerance: mesh.tolerance && mesh.tolerance * factor,
    };
    scaled.set(mesh, known);
    return known;
  };
  const scalePose = (pose: Pose) => ({ ...pose, position: scale(pose.position, factor) });
  const depthOf = (one: Part): number => {
    const parent = model.parts.find(({ id }) => id === one.parent);
    return parent ? depthOf(parent) + 1 : 0;
  };
  const shuffled = model.parts.map((one) => ({ one, key: depthOf(one) + random() })).sort((a, b) => a.key - b.key);
  const ids = new Map(shuffled.map(({ one }, i) => [one.id, `NAUO${i}`]));
  const parts = shuffled.map(({ one }) => ({
    ...one,
    id: ids.get(one.id) ?? one.id,
    name: 'SOLID',
    parent: one.parent && ids.get(one.parent),
    pose: one.parent ? scalePose(one.pose) : composePoses(turn, scalePose(one.pose)),
    shapes: one.shapes.map((shape) =>
      shape.type === 'mesh'
        ? { ...shape, mesh: scaleMesh(shape.mesh), pose: shape.pose && scalePose(shape.pose) }
        : shape,
    ),
  }));
  return { ...model, parts };
}
