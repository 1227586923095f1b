import { formatLength } from '../core/format-length.js';
import { listNames } from '../core/names.js';
import { counted } from '../core/numbers.js';
import type { CheckReport, Collision } from '../index.js';

const MAX_COLLISIONS_LISTED = 50;
const MAX_OVERLAPS_LISTED = 10;

const seconds = (time: number): number => Number(time.toFixed(3));

/** The report for a terminal. The verdict comes last, where it stays in sight. */
export function checkText(report: CheckReport): string {
  const { collisions, flexible, accepted, forced, unresolved, restOverlaps, unitIsGuessed } = report;
  const overlapLine = ({ parts, depth }: CheckReport['restOverlaps'][number]): string =>
    `${parts.join(' and ')}${unitIsGuessed ? '' : `: ${formatLength(depth)}`}`;
  const collisionLine = (one: Collision): string =>
    `${duration(one)}: ${one.parts.join(' and ')}, ${unitIsGuessed ? `deepest at ${seconds(one.time)} s` : depthText(one)}`;
  const forcedLine = ({ parts, through, depth }: CheckReport['forced'][number]): string =>
    `${listNames(parts)} through ${listNames(through)}${unitIsGuessed ? '' : `: ${formatLength(depth)}`}`;
  const lacksDepths = unitIsGuessed && collisions.length + flexible.length + restOverlaps.length > 0;
  return [
    ...section('Overlaps at rest, which the model has already', restOverlaps.map(overlapLine), MAX_OVERLAPS_LISTED),
    ...section('Flexible parts, which bend to pass', flexible.map(collisionLine), MAX_OVERLAPS_LISTED),
    ...section('Forced steps that the plan accepts', accepted.map(collisionLine), MAX_OVERLAPS_LISTED),
    ...section('Steps that the plan forces', forced.map(forcedLine), MAX_COLLISIONS_LISTED),
    ...section(
      'Parts that the plan did not separate',
      unresolved.map((ids) => listNames(ids)),
      MAX_COLLISIONS_LISTED,
    ),
    ...section('Collisions', collisions.map(collisionLine), MAX_COLLISIONS_LISTED),
    ...(lacksDepths ? ['The input states no unit. Give --unit to see the depths.'] : []),
    verdictLine(report),
  ].join('\n');
}

/** It says all that a pass does not cover, since it is often the only line that is read. */
function verdictLine(report: CheckReport): string {
  const { parts, collisions, flexible, accepted, forced, unresolved, restOverlaps, notSolid, backdrop } = report;
  const pairs = new Set(flexible.map((one) => JSON.stringify(one.parts))).size;
  return [
    `${collisions.length === 0 ? 'No collisions' : counted(collisions.length, 'collision')} among ${counted(parts, 'part')}.`,
    forced.length + unresolved.length > 0 &&
      `The plan is incomplete: ${forced.length} forced, ${unresolved.length} unresolved.`,
    accepted.length > 0 && `${counted(accepted.length, 'accepted collision')}.`,
    restOverlaps.length > 0 && `${counted(restOverlaps.length, 'overlap')} at rest.`,
    pairs > 0 && `${counted(pairs, 'pair')} with a flexible part.`,
    notSolid.length > 0 && `Not solid, so not checked: ${listNames(notSolid)}.`,
    backdrop.length > 0 && `Scenery, so not checked: ${listNames(backdrop)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function section(title: string, lines: readonly string[], max: number): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > max ? [`and ${lines.length - max} more, which --json lists`] : [];
  return [`${title}:`, ...[...lines.slice(0, max), ...more].map((line) => `  ${line}`), ''];
}

const duration = ({ start, end }: Collision): string =>
  seconds(start) === seconds(end) ? `${seconds(start)} s` : `${seconds(start)} to ${seconds(end)} s`;

function depthText({ time, depth, restDepth }: Collision): string {
  const atRest =
    restDepth > 0 ? ` (${formatLength(restDepth)} at rest${depth > restDepth ? '' : ', but elsewhere'})` : '';
  return `${formatLength(depth)} deep at ${seconds(time)} s${atRest}`;
}
