// Features in an engineer's words.
import { inMillimetres } from '../core/millimetres.js';
import { DEGREE, roughly } from '../core/numbers.js';
import type { Features, Toothing } from './kinds/features.js';
import { MM } from './kinds/standards.js';

const millimetres = (...sizes: readonly (number | undefined)[]): string =>
  sizes.flatMap((size) => (size === undefined ? [] : inMillimetres(size))).join(' × ');

const SCREW_NAMES: Readonly<Record<string, string>> = {
  'cylinder hex socket': 'socket head screw',
  'round hex socket': 'button head screw',
  'hexagon hexagon': 'hex head screw',
};

/**
 * A part's kind and its main sizes, or undefined if it has no kind.
 *
 * @example
 * describeFeatures({ kind: 'screw', standard: 'M4', length: 0.012, head: 'cylinder', drive: 'hex socket' });
 * // { noun: 'socket head screw', sizes: 'M4 × 12' }
 */
export function describeFeatures(features: Features): { noun: string; sizes: string } | undefined {
  const { kind, form, standard, diameter, bore, length, width, thickness, head, drive, toothings } = features;
  if (!kind) return undefined;
  const noun = form ?? kind;
  const round = (...sizes: (number | undefined)[]): string =>
    sizes[0] === undefined ? '' : `⌀${millimetres(...sizes)}`;
  if (toothings) {
    const [{ form: teeth, isInternal, isSector }] = toothings;
    const name =
      kind !== 'gear'
        ? kind === 'rack'
          ? kind
          : 'timing pulley'
        : teeth === 'worm'
          ? teeth
          : `${isInternal ? 'internal' : teeth} ${isSector ? 'sector ' : ''}gear`;
    return { noun: name, sizes: toothings.map(describeTeeth).join('; ') };
  }
  switch (kind) {
    case 'screw': {
      const name = form ?? SCREW_NAMES[`${head} ${drive}`] ?? (head === 'countersunk' ? 'countersunk screw' : kind);
      return { noun: name, sizes: standard ? `${standard} × ${millimetres(length)}` : round(diameter, length) };
    }
    case 'gear':
      return { noun, sizes: `${features.teeth} lobes` };
    case 'nut':
      return { noun, sizes: standard ?? round(bore) };
    case 'pin':
    case 'rivet':
    case 'spring':
      return { noun, sizes: round(diameter, length) };
    case 'key':
      return { noun, sizes: millimetres(width, thickness, length) };
    case 'belt':
      return { noun, sizes: millimetres(length, width) };
    case 'seal':
      return { noun, sizes: thickness ? round(bore, thickness) : round(bore, diameter, length) };
    default:
      return { noun, sizes: [standard, round(bore, diameter, length)].filter(Boolean).join(' ') };
  }
}

function describeTeeth({ form, teeth, module, pitch, hand, helixAngle }: Toothing): string {
  const count = form === 'worm' ? `${teeth}-start` : `${teeth} teeth`;
  const size = module ? `module ${roughly(module / MM)}` : `pitch ${roughly(pitch / MM)}`;
  return [count, size, helixAngle && `helix ${Math.round(helixAngle / DEGREE)}°`, hand && `${hand} hand`]
    .filter(Boolean)
    .join(', ');
}
