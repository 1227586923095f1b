import { DEGREE, roughly } from '../../core/numbers.js';
import { length, normalize, scale, type Vec3 } from '../../core/vectors.js';
import type { Leg } from '../plan.js';

/** Finite legs, then a last direction, whose distance the planner works out. */
export interface WrittenPath {
  readonly legs: readonly Leg[];
  readonly last: Vec3;
}

const NUMBER = String.raw`\d+(?:\.\d+)?(?:e[-+]?\d+)?`;
const UNIT = String.raw`\s*(?:mm|units)`;
const LEG = new RegExp(
  String.raw`^(.*?\S)(?:\s+(${NUMBER})${UNIT})?(?:\s+turning\s+([-+]?${NUMBER})\s*(?:°|deg|degrees)\s+about\s+(.*?)${UNIT})?$`,
  'i',
);

/**
 * "+z", "0.6 0.8 0", "+z 37 mm, then -y", or "+z turning 30° about 10 0 0 mm, then +z". At a guessed scale the same
 * numbers are called units.
 */
export function formatPath({ legs, last }: WrittenPath, unit: 'mm' | 'units' = 'mm'): string {
  // An error in an axis grows with the distance from it.
  const decimals = legs.some(({ turn }) => turn) ? 6 : 4;
  const legText = ({ direction, distance, turn }: Leg): string => {
    const point = turn?.point.map((value) => Number((1000 * value).toFixed(4)) + 0).join(' ');
    const slide = distance > 0 ? ` ${roughly(1000 * distance, 6)} ${unit}` : '';
    return (
      formatDirection(direction, decimals) +
      slide +
      (turn ? ` turning ${roughly(turn.angle / DEGREE, 6)}° about ${point} ${unit}` : '')
    );
  };
  return [...legs.map(legText), formatDirection(last, decimals)].join(', then ');
}

export function formatDirection(direction: Vec3, decimals = 4): string {
  const rounded = direction.map((value) => Number(value.toFixed(decimals)) + 0);
  const axis = rounded.findIndex((value) => value !== 0);
  return rounded.filter(Boolean).length === 1 ? `${rounded[axis] > 0 ? '+' : '-'}${'xyz'[axis]}` : rounded.join(' ');
}

/** Undefined where the text is not a path. */
export function parsePath(text: string): WrittenPath | undefined {
  const texts = text
    .replace(/\s+/g, ' ')
    .trim()
    .split(/ ?,? ?\bthen\b ?/i);
  const last = parseDirection(texts.pop() ?? '');
  const legs = texts.flatMap((leg) => parseLeg(leg) ?? []);
  return last && legs.length === texts.length ? { legs, last } : undefined;
}

/** A path may turn this many degrees in one leg, which is enough for the longest thread. */
const MAX_DEGREES = 360 * 500;

function parseLeg(text: string): Leg | undefined {
  const [, words = '', millimetres = '0', degrees, pointText] = LEG.exec(text) ?? [];
  const [direction, distance] = [parseDirection(words), Number(millimetres) / 1000];
  if (!direction || distance === Infinity) return undefined;
  if (degrees === undefined) return distance > 0 ? { direction, distance } : undefined;
  const [point, angle] = [parseNumbers(pointText), Number(degrees)];
  const isTurn = point && angle !== 0 && Math.abs(angle) <= MAX_DEGREES;
  return isTurn ? { direction, distance, turn: { point: scale(point, 1e-3), angle: angle * DEGREE } } : undefined;
}

export function parseDirection(text: string): Vec3 | undefined {
  const [, sign, axis] = /^([-+]?)([xyz])$/i.exec(text.trim()) ?? [];
  const along = (name: string): number => (name !== axis.toLowerCase() ? 0 : sign === '-' ? -1 : 1);
  if (axis) return [along('x'), along('y'), along('z')];
  const vector = parseNumbers(text);
  return vector && length(vector) > 0 ? normalize(vector) : undefined;
}

function parseNumbers(text: string): Vec3 | undefined {
  const [x, y, z, ...rest] = text
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  return rest.length === 0 && length([x, y, z]) < Infinity ? [x, y, z] : undefined;
}
