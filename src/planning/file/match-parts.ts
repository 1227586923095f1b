import { groupBy } from '../../core/collections.js';
import { listNames } from '../../core/names.js';
import { roughly } from '../../core/numbers.js';
import { distance, type Vec3 } from '../../core/vectors.js';
import type { NamedParts } from '../parts/named-parts.js';
import { withoutNumber } from '../parts/tidy-name.js';
import type { SurfaceChange } from '../surface/compare-surface.js';
import type { PartRecord } from './plan-file.js';

export interface PartMatching {
  /** The present id of each recorded one; undefined for a part that has gone. */
  readonly idOf: ReadonlyMap<string, string | undefined>;
  /** The present ids of parts that are new, have moved or have another shape. */
  readonly altered: ReadonlySet<string>;
  readonly changes: readonly string[];
}

/** Sizes and areas within this fraction are the same, since a new export may be tessellated differently. */
const SAME_MEASURE = 0.004;

/** A record keeps four digits of a size in millimetres. */
const decimalsFor = (size: number): number => Math.min(12, Math.max(0, 4 - Math.ceil(Math.log10(size))));

export function recordParts({ parts }: NamedParts): PartRecord[] {
  return parts.map(({ part, caption, body: { solid }, centre }) => {
    const decimals = decimalsFor(1000 * solid.size);
    const mm = (metres: number): number => Number((1000 * metres).toFixed(decimals)) + 0;
    return [
      part.id,
      caption,
      mm(solid.size),
      roughly(1e6 * solid.area, 4),
      mm(centre[0]),
      mm(centre[1]),
      mm(centre[2]),
    ];
  });
}

const centreOf = (record: PartRecord): Vec3 => [record[4], record[5], record[6]];
const apart = (a: PartRecord, b: PartRecord): number => distance(centreOf(a), centreOf(b));
const stemOf = (record: PartRecord): string => withoutNumber(record[1].replace(/ \(\w+\)$/, ''));
const sameShape = (a: PartRecord, b: PartRecord): boolean =>
  Math.abs(a[2] - b[2]) <= SAME_MEASURE * a[2] && Math.abs(a[3] - b[3]) <= SAME_MEASURE * a[3];
const samePlace = (a: PartRecord, b: PartRecord): boolean => apart(a, b) <= SAME_MEASURE * a[2];

/** Pairs the parts of an earlier export with the present ones by shape, place and name, since ids are not kept. */
export function matchParts(
  before: readonly PartRecord[],
  now: readonly PartRecord[],
  compare: (oldId: string, id: string) => SurfaceChange | undefined,
): PartMatching {
  const stems = new Map([...before, ...now].map((record) => [record, stemOf(record)]));
  const sameName = (a: PartRecord, b: PartRecord): boolean => stems.get(a) === stems.get(b);
  const likenesses: ((a: PartRecord, b: PartRecord) => boolean)[] = [
    (a, b) => a[0] === b[0] && sameShape(a, b) && samePlace(a, b),
    (a, b) => sameShape(a, b) && samePlace(a, b),
    (a, b) => sameName(a, b) && sameShape(a, b),
    sameName,
    (a, b) => a[0] === b[0] && apart(a, b) < a[2] / 4,
  ];
  const pairs = new Map<PartRecord, PartRecord>();
  const unclaimed = new Set(now);
  for (const isLike of likenesses) {
    const open = [...unclaimed];
    const candidates = before.flatMap((a) => (pairs.has(a) ? [] : open.filter((b) => isLike(a, b)).map((b) => [a, b])));
    for (const [a, b] of candidates.sort((p, q) => apart(p[0], p[1]) - apart(q[0], q[1]))) {
      if (!pairs.has(a) && unclaimed.delete(b)) pairs.set(a, b);
    }
  }
  const changes = [...pairs].map(([a, b]) => ({ id: b[0], oldId: a[0], change: changeOf(a, b, compare(a[0], b[0])) }));
  const found = [
    ...[...unclaimed].map(([id]) => ({ id, change: 'new' })),
    ...before.filter((a) => !pairs.has(a)).map(([id]) => ({ id, change: 'removed' })),
    ...changes.map(({ id, oldId, change }) => ({
      id,
      change: change ?? (id === oldId ? undefined : 'renumbered or renamed'),
    })),
  ];
  return {
    idOf: new Map(before.map((a) => [a[0], pairs.get(a)?.[0]])),
    altered: new Set([...[...unclaimed].map(([id]) => id), ...changes.flatMap(({ id, change }) => (change ? id : []))]),
    changes: [...groupBy(found, ({ change }) => change)].flatMap(([change, parts]) =>
      change ? `${change}: ${listNames(parts.map(({ id }) => id))}` : [],
    ),
  };
}

/** With no recorded surface, the size, the area and the centre must do. */
function changeOf(a: PartRecord, b: PartRecord, surface: SurfaceChange | undefined): string | undefined {
  if (surface === 'same') return undefined;
  if (surface === 'moved' || (sameShape(a, b) && !samePlace(a, b))) return 'moved';
  if (!sameShape(a, b)) return 'changed shape';
  // Equal areas come from one tessellation, whose centre has no error but the record's rounding.
  const isShifted = a[3] === b[3] && apart(a, b) > 2 * 10 ** -decimalsFor(a[2]);
  return surface === 'reshaped' || isShifted ? 'changed shape or turned' : undefined;
}
