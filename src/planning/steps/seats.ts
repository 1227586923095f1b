// Where a part goes: what it meets there, and in which way.
import { areCoaxial, areParallel, distanceFrom, heightOn } from '../../assembly/axis.js';
import { sortBy } from '../../core/collections.js';
import { cross, dot, perpendicular, scale, type Vec3 } from '../../core/vectors.js';
import { fastenerOf, type Insertion, type PlanningJob } from '../job.js';
import { neighboursOf, type OuterMate, outerMates, type PartSet } from '../parts/machine.js';
import { idsOf } from '../parts/named-parts.js';
import type { Leg } from '../plan.js';
import { MAX_SLIDE_TILT, stops } from '../routes/slides.js';
import type { Seat } from '../step-facts.js';
import { boreGuides, fixingHoles, plainGuides, rimGuides } from './guides.js';

const MAX_GUIDES = 6;
/** A part is pressed on to a face if the cosine between its path and the face's normal is above this. */
const MIN_PRESSING = 0.7;
/** A fit is looser than another if its gap is larger by this fraction of its radius. */
const LOOSER = 0.04;
/** A round part is touched from outside beyond this fraction of its radius. */
const OUTSIDE = 0.6;

type Meeting = Pick<Seat, 'relation'> & { readonly hosts: readonly number[]; readonly base?: number };

/** Undefined for a base. `present` is what is there before the step, and `withStep` what is there after it. */
export function seatOf(
  job: PlanningJob,
  insertion: Insertion,
  path: readonly Leg[],
  present: PartSet,
  withStep: PartSet,
): Seat | undefined {
  const { parts } = insertion.unit;
  const out = path.find((leg) => leg.distance > 0)?.direction;
  if (!out) return undefined;
  const mates = sortBy(outerMates(job, parts, present), ({ mate }) => -(mate.area ?? 0));
  const bores = mates.filter(
    ({ mate }) => mate.length !== undefined && areParallel(mate.direction, out, MAX_SLIDE_TILT),
  );
  const faces = mates.filter(({ mate }) => mate.type === 'plane');
  const pressed = faces.filter(({ mate }) => Math.abs(dot(mate.direction, out)) > MIN_PRESSING);
  const holes = fixingHoles(job, parts, present).filter(
    (point) => !bores.some(({ mate }) => areCoaxial(mate, { point, direction: out }, (mate.radius ?? 0) / 2)),
  );
  const { relation, hosts, base } =
    fastenerMeeting(job, insertion, withStep) ??
    fitMeeting(job, parts, present, bores, out) ??
    faceMeeting(job, parts, present, pressed.length > 0 ? pressed : mates, pressed.length > 0);
  const axial = [...boreGuides(job, bores, out), ...holes.map((point) => ({ from: point, to: point }))];
  const [nearest] = [...pressed, ...mates];
  const isRing = parts.length === 1 && job.parts[parts[0]].features.kind === 'retaining ring';
  return {
    relation: isRing && relation === 'onto' ? 'clips' : relation,
    hosts: hosts.map((part) => job.parts[part].part.id),
    base: base === undefined ? undefined : job.parts[base].part.id,
    meshesWith: idsOf(job, new Set(mates.flatMap(({ mate, other }) => (mate.type === 'teeth' ? other : [])))),
    hasHoles: holes.length > 0 && !fastenerOf(job, insertion.unit),
    guides:
      (axial.length === 1 ? rimGuides(axial[0], bores, out) : undefined) ??
      (axial.length > 0 ? axial.slice(0, MAX_GUIDES) : plainGuides(job, parts, nearest)),
  };
}

function fitMeeting(
  job: PlanningJob,
  parts: readonly number[],
  present: PartSet,
  bores: readonly OuterMate[],
  out: Vec3,
): Meeting | undefined {
  const others = { has: (part: number) => present.has(part) && !bores.some(({ other }) => other === part) };
  const [pressed, fitted] = [pressFit(job, parts, others, out), boreMeeting(closestFits(bores), out)];
  if (!pressed || !fitted) return pressed ?? fitted;
  if (bores.every(({ mate }) => mate.gap > LOOSER * (mate.radius ?? 0))) return pressed;
  return pressed.relation === fitted.relation ? { ...fitted, hosts: [...pressed.hosts, ...fitted.hosts] } : fitted;
}

/** A part is located by the tight fits on an axis. A loose one on the same axis only lets it pass. */
function closestFits(bores: readonly OuterMate[]): OuterMate[] {
  return bores.filter(
    ({ mate }) =>
      !bores.some(
        ({ mate: other }) =>
          areCoaxial(mate, other, (mate.radius ?? 0) / 2) &&
          mate.gap > Math.max(0, other.gap) + LOOSER * (mate.radius ?? 0),
      ),
  );
}

function fastenerMeeting(job: PlanningJob, { unit }: Insertion, present: PartSet): Meeting | undefined {
  const fastener = fastenerOf(job, unit);
  if (!fastener) return undefined;
  const [part] = unit.parts;
  const { role, closes } = fastener;
  const after = fastener.after.filter((other) => present.has(other));
  const isHardware = (other: number): boolean =>
    ['screw', 'nut', 'washer', 'seal'].includes(job.parts[other].features.kind ?? '');
  const { axis } = job.parts[part].features;
  const depthOf = (other: number): number =>
    axis ? heightOn(axis, job.links[part].get(other)?.[0]?.point ?? job.parts[other].centre) : 0;
  const held = sortBy(
    after.filter((other) => !isHardware(other)),
    depthOf,
  );
  const shank = after.find((other) => job.parts[other].features.kind === 'screw');
  const faces = outerMates(job, [part], present).filter(
    ({ mate, other }) => mate.type === 'plane' && !isHardware(other),
  );
  const seat = sortBy(faces, ({ mate }) => Math.abs(mate.gap))[0]?.other ?? held[0];
  if (held.length === 0 && shank === undefined) return undefined;
  const joint = held.length > 1 ? { hosts: held.slice(0, -1), base: held.at(-1) } : undefined;
  switch (role) {
    case 'screw':
      if (!isTight(job, part, present)) return { relation: 'through', hosts: held };
      return joint ? { relation: 'fixes', ...joint } : { relation: 'screwsInto', hosts: held };
    case 'rivet':
      return joint ? { relation: 'rivets', ...joint } : { relation: 'into', hosts: held };
    case 'nut':
      // A nut that has no way in later is put in place before its screw.
      return closes && present.has(closes.needs)
        ? { relation: 'screwsOnto', hosts: [closes.needs] }
        : { relation: 'atHole', hosts: [seat] };
    case 'captive nut':
    case 'washer':
      if (shank !== undefined) return { relation: 'onto', hosts: [shank] };
      return { relation: role === 'washer' ? 'overHole' : 'atHole', hosts: [seat] };
    case 'belt':
      return { relation: 'round', hosts: held };
    default:
      return undefined;
  }
}

/** Whether a screw has its thread or its nut to pull against. */
function isTight({ fasteners, links }: PlanningJob, screw: number, present: PartSet): boolean {
  const { closes } = fasteners.get(screw) ?? {};
  return closes
    ? present.has(closes.needs)
    : [...links[screw].keys()].some((nut) => present.has(nut) && fasteners.get(nut)?.closes?.needs === screw);
}

/** A part on a shaft, or a shaft in its holes. The larger of the two kinds of fit names the step. */
function boreMeeting(bores: readonly OuterMate[], out: Vec3): Meeting | undefined {
  const [first] = bores;
  if (!first) return undefined;
  const isShaft = ({ mate, own }: OuterMate): boolean => mate.parts[1] === own;
  const like = bores.filter((one) => isShaft(one) === isShaft(first));
  const hosts = [...new Set(sortBy(like, ({ mate }) => -dot(mate.point, out)).map(({ other }) => other))];
  if (like.some(({ mate }) => mate.type === 'thread'))
    return { relation: isShaft(first) ? 'screwsInto' : 'screwsOnto', hosts };
  if (!isShaft(first)) return { relation: 'onto', hosts };
  const isInLine = like.every(({ mate }) => areCoaxial(first.mate, mate, mate.radius ?? 0));
  return { relation: hosts.length > 1 && isInLine ? 'through' : 'into', hosts };
}

/** A pin that is drawn larger than its hole, or a splined shaft, has no mate. Its shape says what goes over what. */
function pressFit(job: PlanningJob, parts: readonly number[], present: PartSet, out: Vec3): Meeting | undefined {
  const entersAlongPath = (shaft: number, host: number): boolean => {
    const { round } = job.parts[shaft];
    if (!round || !areParallel(round.axis.direction, out, MAX_SLIDE_TILT)) return false;
    const isOnOutside = (point: Vec3): boolean => distanceFrom(round.axis, point) > (OUTSIDE * round.diameter) / 2;
    const mates = job.links[shaft].get(host) ?? [];
    if (mates.some(({ type }) => type === 'teeth')) return false;
    if (!mates.some(({ gap, region }) => gap <= job.collider.tolerance(shaft, host) && region.every(isOnOutside)))
      return false;
    if (round.diameter >= (job.parts[host].round?.diameter ?? Infinity)) return false;
    const sideways = perpendicular(round.axis.direction);
    return [sideways, cross(round.axis.direction, sideways)]
      .flatMap((side) => [side, scale(side, -1)])
      .every((side) => stops(job, shaft, host, job.collider.directionOf(side)));
  };
  const near = [...neighboursOf(job, parts)].filter((other) => present.has(other));
  const holes = near.filter((other) => parts.some((own) => entersAlongPath(own, other)));
  if (holes.length > 0) return { relation: 'into', hosts: holes };
  const shafts = near.filter((other) => parts.some((own) => entersAlongPath(other, own)));
  return shafts.length > 0 ? { relation: 'onto', hosts: shafts } : undefined;
}

function faceMeeting(
  job: PlanningJob,
  parts: readonly number[],
  present: PartSet,
  mates: readonly OuterMate[],
  isPressed: boolean,
): Meeting {
  const largest = mates[0]?.mate.area ?? 0;
  const met = mates.filter(({ mate }) => (mate.area ?? 0) >= largest / 4).map(({ other }) => other);
  const near = [...neighboursOf(job, parts)].filter((other) => present.has(other));
  const hosts = [...new Set(met.length > 0 ? met : near)];
  const isInside = mates.some(({ mate, own }) => mate.radius !== undefined && mate.parts[1] === own);
  return { relation: hosts.length === 0 ? 'apart' : isPressed ? 'on' : isInside ? 'into' : 'beside', hosts };
}
