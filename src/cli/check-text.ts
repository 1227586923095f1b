import { formatLength } from '../core/format-length.js';
import { counted } from '../core/numbers.js';
import type { CheckReport, Collision } from '../index.js';

const MOST_COLLISIONS_LISTED = 50;
const MOST_OVERLAPS_LISTED = 10;

const seconds = (time: number): number => Number(time.toFixed(3));

/** The report for a terminal. The verdict comes last, where it stays in sight. */
export function checkText({ ok, parts, collisions, flexible, restOverlaps }: CheckReport): string {
  const overlapLines = restOverlaps.map((one) => `${one.parts.join(' and ')}: ${formatLength(one.depth)}`);
  return [
    ...section('Overlaps at rest, which the model has already', overlapLines, MOST_OVERLAPS_LISTED),
    ...section('Flexible parts, which bend to pass', flexible.map(collisionLine), MOST_OVERLAPS_LISTED),
    ...section('Collisions', collisions.map(collisionLine), MOST_COLLISIONS_LISTED),
    `${ok ? 'No collisions' : counted(collisions.length, 'collision')} among ${counted(parts, 'part')}.`,
  ].join('\n');
}

function section(title: string, lines: readonly string[], most: number): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > most ? [`and ${lines.length - most} more, which --json lists`] : [];
  return [`${title}:`, ...[...lines.slice(0, most), ...more].map((line) => `  ${line}`), ''];
}

function collisionLine({ parts, start, end, time, depth, restDepth }: Collision): string {
  const when = seconds(start) === seconds(end) ? `${seconds(start)} s` : `${seconds(start)} to ${seconds(end)} s`;
  const atRest =
    restDepth > 0 ? ` (${formatLength(restDepth)} at rest${depth > restDepth ? '' : ', but elsewhere'})` : '';
  return `${when}: ${parts.join(' and ')}, ${formatLength(depth)} deep at ${seconds(time)} s${atRest}`;
}
