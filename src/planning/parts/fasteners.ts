import { areParallel, heightOn } from '../../assembly/axis.js';
import type { Fastening } from '../../assembly/fastenings.js';
import { dot, scale, subtract } from '../../core/vectors.js';
import { type DirectionId, opposite } from '../../geometry/collision/collider.js';
import { stops } from '../routes/slides.js';
import { type Machine, neighboursOf, outerMates, type PartSet } from './machine.js';

/** A part that goes on directly after the parts that it holds. */
export interface Fastener {
  readonly role: 'washer' | 'screw' | 'rivet' | 'nut' | 'captive nut' | 'ring' | 'belt' | 'pin';
  /** The fasteners of one joint go on in rising order of this. */
  readonly rank: number;
  /** The direction in which it comes off. */
  readonly out?: DirectionId;
  /** What must be in place before it goes on. */
  readonly after: readonly number[];
  /** Set on the fastener that makes a joint tight. It does so only once this part is there too. */
  readonly closes?: { readonly needs: number };
  readonly tool?: string;
}

const RANK = { pin: -2, captiveNut: -1, headWasher: 0, screw: 1, nutWasher: 2, nut: 3, last: 4 };
const RING_TILT = 0.05;

/** Reads the order of each joint from the fastenings: head washer, screw, nut washer, nut. `kept` parts take no part. */
export function findFasteners(machine: Machine, kept: ReadonlySet<number>): Map<number, Fastener> {
  const { parts, assembly, collider, links } = machine;
  const fasteners = new Map<number, Fastener>();
  const kindOf = (part: number): string | undefined => (kept.has(part) ? undefined : parts[part].features.kind);
  const isHardware = (part: number): boolean => ['screw', 'nut', 'washer', 'rivet'].includes(kindOf(part) ?? '');
  const fasteningOf = new Map(assembly.fastenings.map((one) => [one.fastener, one]));
  const toolOf = (part: number): string | undefined => {
    const tool = fasteningOf.get(part)?.tool;
    // A size that rests on a guessed unit must not be printed.
    return parts[part].part.sizeIsGuessed ? tool?.replace(/^(T\d+|[\d./]+ (mm|in)) /, '') : tool;
  };
  const blocks = (part: number, other: number, direction: DirectionId): boolean =>
    stops(machine, part, other, direction, { lenient: true });
  const seatsOf = (part: number): number[] => [...neighboursOf(machine, [part])].filter((other) => !isHardware(other));

  function addThroughFastener(screw: number, role: 'screw' | 'rivet'): void {
    const { axis } = parts[screw].features;
    if (!axis) return;
    const { clamps = [], washers = [], thread }: Partial<Fastening> = fasteningOf.get(screw) ?? {};
    const out = collider.directionOf(scale(axis.direction, -1));
    const near = [...links[screw].keys()];
    const isOnShank = (part: number): boolean =>
      areParallel(parts[part].features.axis?.direction ?? axis.direction, axis.direction, RING_TILT);
    const nuts = near.filter((part) => kindOf(part) === 'nut' && isOnShank(part) && !fasteners.has(part));
    // A screw is often drawn in a part that has no hole for it.
    const pierced = near.filter((part) => !isHardware(part) && collider.overlap(screw, part) > 0);
    const named = [
      ...clamps,
      ...pierced,
      ...nuts.flatMap((nut) => fasteningOf.get(nut)?.clamps ?? []),
      ...washers.flatMap((washer) =>
        seatsOf(washer).filter((other) =>
          links[washer]
            .get(other)
            ?.some(({ type, gap }) => type === 'plane' && gap <= collider.tolerance(washer, other)),
        ),
      ),
      thread ?? [],
    ].flat();
    const covered = (part: number): boolean =>
      role === 'screw' && !pierced.includes(part) && part !== thread && blocks(screw, part, out);
    const held = [...new Set(named)].filter((part) => !isHardware(part) && !covered(part));
    if (held.length === 0 && nuts.length === 0) return;
    const before = [...held];
    const tipSide: number[] = [];
    const onShank = [...new Set([...washers, ...near])].filter((part) => kindOf(part) === 'washer' && isOnShank(part));
    const height = (part: number): number => heightOn(axis, parts[part].centre);
    for (const part of [...onShank, ...nuts].sort((a, b) => height(a) - height(b))) {
      const isHeldBack = (direction: DirectionId): boolean => held.some((other) => blocks(part, other, direction));
      const isInsert =
        kindOf(part) === 'nut' &&
        parts[part].features.drive === undefined &&
        seatsOf(part).some((other) => collider.overlap(part, other) > 0);
      if (held.length > 0 && !isInsert && !isHeldBack(opposite(out))) tipSide.push(part);
      else {
        // This is a washer under the head, or a nut in a pocket.
        before.push(part);
        if (kindOf(part) === 'nut' && held.length > 0)
          fasteners.set(part, { role: 'captive nut', rank: RANK.captiveNut, after: held });
        if (kindOf(part) === 'washer' && !isHeldBack(out))
          fasteners.set(part, { role: 'washer', rank: RANK.headWasher, out, after: held });
      }
    }
    const lastNut = tipSide.findLast((part) => kindOf(part) === 'nut');
    const closes = lastNut === undefined ? { needs: nuts[0] ?? thread ?? screw } : undefined;
    fasteners.set(screw, { role, rank: RANK.screw, out, after: before, closes, tool: toolOf(screw) });
    for (const [i, part] of tipSide.entries()) {
      const common = { out: opposite(out), after: [...before, screw, ...tipSide.slice(0, i)] };
      fasteners.set(
        part,
        kindOf(part) === 'washer'
          ? { ...common, role: 'washer', rank: RANK.nutWasher }
          : {
              ...common,
              role: 'nut',
              rank: RANK.nut,
              closes: { needs: screw },
              tool: isInPocket(part) ? undefined : toolOf(part),
            },
      );
    }
  }

  /** A nut whose flats bear on another part cannot turn, and takes no tool. */
  function isInPocket(nut: number): boolean {
    const { axis } = parts[nut].features;
    return seatsOf(nut).some((other) =>
      links[nut]
        .get(other)
        ?.some(
          ({ type, direction }) => type === 'plane' && axis && Math.abs(dot(direction, axis.direction)) < RING_TILT,
        ),
    );
  }

  /** A nut on a stud or a shaft goes on after whatever it bears against. */
  function addNutOnStud({ fastener: nut, clamps, washers, thread }: Fastening): void {
    const { axis } = parts[nut].features;
    const [seat] = [...washers, ...clamps].filter((part) => part !== thread);
    if (!axis || thread === undefined || isHardware(thread) || seat === undefined || isInPocket(nut)) return;
    const face = links[nut].get(seat)?.[0]?.point ?? parts[seat].centre;
    const out = collider.directionOf(
      scale(axis.direction, Math.sign(dot(subtract(parts[nut].centre, face), axis.direction)) || 1),
    );
    const after = [thread, ...clamps, ...washers].filter((part) => part === thread || !blocks(nut, part, out));
    fasteners.set(nut, { role: 'nut', rank: RANK.nut, out, after, closes: { needs: thread }, tool: toolOf(nut) });
  }

  for (const part of parts.keys()) {
    const kind = kindOf(part);
    if (kind === 'screw' || kind === 'rivet') addThroughFastener(part, kind);
  }
  for (const one of assembly.fastenings)
    if (kindOf(one.fastener) === 'nut' && !fasteners.has(one.fastener)) addNutOnStud(one);
  for (const part of parts.keys()) {
    const touched = [...links[part].keys()];
    if (kindOf(part) === 'belt') {
      const wheels = touched.filter((other) => parts[other].round && !isHardware(other));
      if (wheels.length > 0) fasteners.set(part, { role: 'belt', rank: RANK.last, after: wheels });
    } else if (kindOf(part) === 'retaining ring' && touched.length > 0) {
      const after = [
        ...new Set([
          ...(fasteningOf.get(part)?.clamps ?? []),
          ...touched.filter((other) => links[part].get(other)?.some(({ radius }) => radius)),
        ]),
      ];
      fasteners.set(part, { role: 'ring', rank: RANK.last, after, closes: { needs: part }, tool: toolOf(part) });
    }
  }
  for (const part of parts.keys()) {
    const after = kept.has(part) || fasteners.has(part) ? undefined : hingedBy(machine, part, fasteners);
    if (after) fasteners.set(part, { role: 'pin', rank: RANK.pin, after });
  }
  return fasteners;
}

/** The parts that a hinge pin joins: a fork, and what lies between its cheeks. Undefined for any other part. */
function hingedBy(machine: Machine, pin: number, fasteners: PartSet): number[] | undefined {
  const { parts, links, collider } = machine;
  const { round, body } = parts[pin];
  if (!round || round.length < round.diameter) return undefined;
  const bores = outerMates(machine, [pin], { has: (part) => !fasteners.has(part) }).filter(
    ({ mate }) =>
      mate.type === 'cylinder' && mate.parts[1] === pin && areParallel(mate.direction, round.axis.direction, RING_TILT),
  );
  const heightsIn = (part: number): number[] =>
    bores.flatMap(({ other, mate }) => (other === part ? heightOn(round.axis, mate.point) : []));
  const joined = [...new Set(bores.map(({ other }) => other))];
  const fork = joined.find((part) => {
    const [low, high] = [Math.min(...heightsIn(part)), Math.max(...heightsIn(part))];
    return joined.every((other) => other === part || heightsIn(other).every((height) => height > low && height < high));
  });
  if (fork === undefined || joined.length < 2 || parts[fork].body.solid.size < 0.8 * body.solid.size) return undefined;
  const along = collider.directionOf(round.axis.direction);
  const isFree = (direction: DirectionId): boolean =>
    [...links[pin].keys()].every((other) => fasteners.has(other) || !stops(machine, pin, other, direction));
  return [along, opposite(along)].some(isFree) ? joined : undefined;
}
