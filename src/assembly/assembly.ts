import { getOrInsert } from '../core/collections.js';
import { type Inertia, turnTensor } from '../core/joints.js';
import { decomposeMatrix } from '../core/pose.js';
import type { Mat4 } from '../core/vectors.js';
import { moveAxis } from './axis.js';
import { findCopies } from './copies.js';
import { densityOf } from './densities.js';
import { type Fastening, findFastenings, markThreads } from './fastenings.js';
import { isOutOfPlace, recogniseByNeighbours } from './kinds/by-neighbours.js';
import type { RingSizes } from './kinds/evidence.js';
import type { Features } from './kinds/features.js';
import { ringInGroove } from './kinds/in-groove.js';
import { recognise } from './kinds/recognise.js';
import { findMates, matesByPart } from './mates/find-mates.js';
import type { Mate } from './mates/mate.js';
import { findNamedUnits } from './named-units.js';
import { findOpenHoles, type OpenHole } from './open-holes.js';
import { findNeighbours, type PartInput, type PlacedPart, placeParts } from './placed-part.js';
import { roundOutline } from './round-outline.js';
import type { Shape } from './shape.js';
import type { SimpleFace } from './surfaces/faces.js';
import { findBearings, findSphericalBearings, type Unit } from './units.js';

/** What is known about a static model. It is plain data. Parts are referred to by their places in `parts`. */
export interface Assembly {
  readonly parts: readonly AssemblyPart[];
  readonly mates: readonly Mate[];
  readonly fastenings: readonly Fastening[];
  readonly openHoles: readonly OpenHole[];
  /** The bearings and the bought things that are made of several parts. */
  readonly units: readonly Unit[];
}

/** A part with triangles. All but its faces are in the world. */
export interface AssemblyPart {
  readonly id: string;
  /** Parts that are congruent share this number. It counts from 1, in the order of the parts. */
  readonly item: number;
  readonly features: Features;
  /** Its sizes, if it is much the same all round one axis, whatever its kind. */
  readonly round?: RingSizes;
  /** It is at a density of 1, so that its mass is the volume. A sheet has none. */
  readonly inertia?: Inertia;
  /** In kilograms, where the material is known. */
  readonly mass?: number;
  /** Its planes, cylinders, cones, spheres and tori in its own frame, which `matrix` takes into the world. */
  readonly faces: readonly Omit<SimpleFace, 'triangles'>[];
  readonly matrix: Mat4;
}

/** Any small rod or ring in a motor has one of these shapes, so the unit says more than the shape does. */
const PLAIN_KINDS: readonly Features['kind'][] = [undefined, 'pin', 'washer', 'key', 'seal', 'rivet', 'retaining ring'];

/**
 * Works out what the parts are and how they meet. Parents must come before their children.
 *
 * @example
 * const { parts, mates } = findAssembly(partInputs(restFrame(model)));
 * const gears = parts.filter(({ features }) => features.kind === 'gear');
 */
export function findAssembly(inputs: readonly PartInput[]): Assembly {
  const placed = placeParts(inputs);
  const neighbours = findNeighbours(placed);
  const own = ownFeatures(placed, inputs);
  const found = findMates(placed, own, neighbours);
  const foundOf = matesByPart(found, placed.length);
  const features = own.map((one, i) =>
    !one.kind
      ? (ringInGroove(i, placed[i], foundOf[i]) ?? recogniseByNeighbours(i, placed[i], own, foundOf))
      : isOutOfPlace(one, placed[i], foundOf[i])
        ? {}
        : one,
  );

  const bearings = [...findBearings(placed, neighbours), ...findSphericalBearings(placed, found)];
  const inBearings = new Set(bearings.flatMap(({ parts }) => parts));
  const named = findNamedUnits(inputs, placed, features, foundOf).filter(
    (unit) => unit.features.kind !== 'bearing' || !unit.parts.some((i) => inBearings.has(i)),
  );
  for (const unit of [...named, ...bearings]) {
    for (const i of unit.parts)
      if (unit.features.kind === 'bearing' || PLAIN_KINDS.includes(features[i].kind)) features[i] = unit.features;
  }
  const mates = markThreads(found, features, foundOf);
  const items = itemNumbers(placed);
  const facesOf = new Map<Shape, AssemblyPart['faces']>();
  const parts = placed.map(({ input, shape, matrix, centre }, i): AssemblyPart => {
    const { rotation } = decomposeMatrix(matrix).pose;
    const inertia = shape.inertia && {
      mass: shape.inertia.mass,
      centre,
      tensor: turnTensor(shape.inertia.tensor, rotation),
    };
    const density = densityOf(input.product?.material);
    const faces = getOrInsert(facesOf, shape, () => shape.simpleFaces.map(({ triangles, ...face }) => face));
    const round = roundOutline(shape);
    return {
      id: input.id,
      item: items[i],
      features: features[i],
      round: round && { ...round, axis: moveAxis(round.axis, matrix) },
      inertia,
      mass: inertia && density && density * inertia.mass,
      faces,
      matrix,
    };
  });
  const units = [...named, ...bearings].filter((unit) => unit.parts.length > 1);
  const matesOf = matesByPart(mates, placed.length);
  const openHoles = findOpenHoles(placed, mates, matesOf);
  return { parts, mates, fastenings: findFastenings(features, matesOf), openHoles, units };
}

function itemNumbers(parts: readonly PlacedPart[]): number[] {
  const shapes = [...new Set(parts.map(({ shape }) => shape))];
  const originals = new Map(findCopies(shapes).map((original, i) => [shapes[i], original]));
  const numbers = new Map<number | undefined, number>();
  return parts.map(({ shape }) => getOrInsert(numbers, originals.get(shape), () => numbers.size + 1));
}

/** What each part is by its shape and its name alone, in the world. */
function ownFeatures(parts: readonly PlacedPart[], inputs: readonly PartInput[]): Features[] {
  const byId = new Map(inputs.map((input) => [input.id, input]));
  const childCounts = new Map<string | undefined, number>();
  for (const { parent } of inputs) childCounts.set(parent, (childCounts.get(parent) ?? 0) + 1);
  /** A lone body is often nameless inside a well-named component. */
  const nameOf = ({ name, parent, product }: PartInput): string => {
    const above = childCounts.get(parent) === 1 ? byId.get(parent ?? '') : undefined;
    return [above && nameOf(above), product?.description, name].filter(Boolean).join(', ');
  };
  const known = new Map<Shape, Map<string, Features>>();
  return parts.map(({ input, shape, matrix }) => {
    const name = nameOf(input);
    const features = getOrInsert(
      getOrInsert(known, shape, () => new Map<string, Features>()),
      name,
      () => recognise(shape, name),
    );
    const toothings = features.toothings?.map((toothing) => ({ ...toothing, axis: moveAxis(toothing.axis, matrix) }));
    return {
      ...features,
      ...(features.axis && { axis: moveAxis(features.axis, matrix) }),
      ...(toothings && { toothings }),
    };
  });
}
