import { groupBy, sumBy } from '../core/collections.js';
import { inMillimetres as mm } from '../core/millimetres.js';
import { listNames } from '../core/names.js';
import { counted, roughly } from '../core/numbers.js';
import { cross, dot, length, subtract, type Vec3 } from '../core/vectors.js';
import type { Inspection } from '../index.js';

type Part = Inspection['parts'][number];
type Round = NonNullable<Part['axes']>[number];
type Mate = NonNullable<Inspection['mates']>[number];

/** A part's text lists this many of its axes. The JSON has them all. */
const MAX_AXES = 6;
/** Axes within this many metres of each other are one. */
const SAME_LINE = 1e-5;
const COPY_NUMBER = /-\d+$/;

const pointText = (point: Vec3): string => `(${point.map(mm).join(', ')})`;

function directionText(direction: Vec3): string {
  const along = direction.findIndex((value) => Math.abs(value) > 0.999_99);
  return along >= 0 ? 'xyz'[along] : `(${direction.map((value) => Number(value.toFixed(3)) + 0).join(', ')})`;
}

/** The items, mates and fastenings of `inspect --features`. */
export function featureLines({ parts, mates, fastenings = [] }: Inspection): string[] {
  if (!mates) return [];
  const items = [
    ...groupBy(
      parts.filter(({ item }) => item),
      ({ item }) => item,
    ).values(),
  ];
  const pairs = groupBy(mates, ({ parts: both }) => JSON.stringify(both.toSorted()));
  const weighed = items.flat().filter(({ mass }) => mass);
  const total =
    weighed.length === items.flat().length ? `, ${massText(sumBy(weighed, ({ mass = 0 }) => mass))} in all` : '';
  return [
    '',
    `${counted(items.length, 'item')}${total}. Lengths are in mm, and axes are those of an item's first part:`,
    ...items.flatMap(itemLines),
    '',
    `${counted(mates.length, 'mate')}${mates.length > 0 ? ':' : ''}`,
    ...[...pairs.values()].flatMap((some) => [
      `  ${some[0].parts.join(' and ')}`,
      ...some.map((mate) => `    ${mateText(mate, some[0])}`),
    ]),
    ...(fastenings.length > 0 ? ['', `${counted(fastenings.length, 'fastening')}:`] : []),
    ...fastenings.map(({ fastener, clamps, thread, washers, tool }) => {
      const facts = [
        clamps.length > 0 && `holds ${clamps.join(', ')}`,
        thread && `thread: ${thread}`,
        washers.length > 0 && `with ${washers.join(', ')}`,
        tool,
      ];
      return `  ${fastener}: ${facts.filter(Boolean).join('; ')}`;
    }),
  ];
}

const massText = (mass: number): string => (mass < 1 ? `${roughly(1000 * mass)} g` : `${roughly(mass)} kg`);

function itemLines(copies: readonly Part[]): string[] {
  const [{ item, designation, volume, mass, axes = [] }] = copies;
  const bulk =
    volume === undefined ? 'a sheet' : volume < 1e-6 ? `${roughly(1e9 * volume)} mm³` : `${roughly(1e6 * volume)} cm³`;
  const facts = [designation, bulk, mass && massText(mass)].filter(Boolean).join(', ');
  // An id with a number at its end is the same name again.
  const ids = new Set(copies.map(({ id }) => id));
  const distinct = [...ids].filter((id) => !(COPY_NUMBER.test(id) && ids.has(id.replace(COPY_NUMBER, ''))));
  const names = (copies.length > 1 ? `${copies.length} × ` : '') + listNames(distinct, 3);
  const lines = coaxialSets(axes);
  const more = lines.length > MAX_AXES ? [`      and ${lines.length - MAX_AXES} more axes`] : [];
  return [
    `  ${item}. ${names}: ${facts}`,
    ...lines.slice(0, MAX_AXES).map((set) => `      ${axisText(set, lines[0][0])}`),
    ...more,
  ];
}

const offsetOf = (a: Round, b: Round): number | undefined =>
  Math.abs(dot(a.direction, b.direction)) > 0.999_99
    ? length(cross(subtract(a.point, b.point), a.direction))
    : undefined;

function coaxialSets(axes: readonly Round[]): Round[][] {
  const sets: Round[][] = [];
  for (const axis of axes) {
    const set = sets.find(([first]) => (offsetOf(first, axis) ?? Infinity) < SAME_LINE);
    if (set) set.push(axis);
    else sets.push([axis]);
  }
  return sets;
}

function axisText(set: readonly Round[], first: Round): string {
  const sizes = new Set(set.map(({ hole, radius }) => `${hole ? 'hole' : 'boss'} ⌀${mm(2 * radius)}`));
  const offset = set[0] === first ? undefined : offsetOf(set[0], first);
  const apart = offset === undefined ? '' : `, ${mm(offset)} from the first axis`;
  return `along ${directionText(set[0].direction)} through ${pointText(set[0].point)}${apart}: ${listNames([...sizes], 4)}`;
}

function mateText(
  { type, gap, point, direction, area = 0, radius = 0, length: reach = 0, teeth, parts }: Mate,
  first: Mate,
): string {
  const fit = mm(gap) === 0 ? 'no gap' : gap > 0 ? `gap ${mm(gap)}` : `overlap ${mm(-gap)}`;
  const [where, along] = [pointText(point), directionText(direction)];
  if (type === 'plane') return `plane of ${roughly(1e6 * area)} mm² across ${along} at ${where}, ${fit}`;
  if (teeth)
    return `teeth ${(parts[0] === first.parts[0] ? teeth : teeth.toReversed()).join(':')} at ${where}, ${fit} between the pitch lines`;
  if (type === 'contact') return `contact at ${where}, ${fit}`;
  if (type === 'sphere') return `sphere ⌀${mm(2 * radius)} at ${where}, ${fit}`;
  return `${type} ⌀${mm(2 * radius)} × ${mm(reach)} along ${along} through ${where}, ${fit}`;
}
