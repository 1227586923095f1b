// Standard sizes of threads, bearings, keys and belts. The tables are in millimetres, and the functions take metres.
import { sortBy } from '../../core/collections.js';
import { METRES_PER_UNIT } from '../../core/input-options.js';

export const { mm: MM, in: INCH } = METRES_PER_UNIT;

export interface Thread {
  readonly name: string;
  /** The major diameter, in metres. */
  readonly diameter: number;
  readonly isMetric: boolean;
}

const METRIC = [
  1, 1.2, 1.4, 1.6, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20, 22, 24, 27, 30, 36, 42, 48, 56, 64,
];
/** ASME B1.1: a numbered size has a diameter of 0.060 in, and 0.013 in more for each number. */
const NUMBERED = [0, 2, 4, 6, 8, 10];
const FRACTIONS = ['1/4', '5/16', '3/8', '7/16', '1/2', '5/8', '3/4', '7/8', '1/1'];
const THREADS: readonly Thread[] = [
  ...METRIC.map((size) => ({ name: `M${size}`, diameter: size * MM, isMetric: true })),
  ...NUMBERED.map((size) => ({ name: `#${size}`, diameter: (0.06 + 0.013 * size) * INCH, isMetric: false })),
  ...FRACTIONS.map((size) => {
    const [top, bottom] = size.split('/').map(Number);
    return {
      name: `${bottom === 1 ? top : size} in`,
      diameter: (top / bottom) * INCH,
      isMetric: false,
    };
  }),
];
/** A thread's crests are up to this fraction below its nominal diameter, and its roots about this fraction. */
const CREST_ALLOWANCE = 0.035;
const ROOT = { min: 0.72, max: 0.89 };

export const isNear = (value: number, wanted: number, share: number): boolean =>
  Math.abs(value - wanted) <= share * wanted;

/** Whether a width across flats is a whole number of half millimetres. */
export const isMetricSize = (size: number): boolean => Math.abs(size / MM - Math.round((2 * size) / MM) / 2) < 0.012;

/** Whether it is a whole number of 64ths of an inch. */
export const isInchSize = (size: number): boolean =>
  Math.abs((64 * size) / INCH - Math.round((64 * size) / INCH)) < 0.05;

/** The thread that goes with each width across flats, in millimetres, from ISO 4032 and DIN 934. */
const THREAD_BY_FLATS: Readonly<Record<number, number>> = {
  3.2: 1.6,
  4: 2,
  5: 2.5,
  5.5: 3,
  7: 4,
  8: 5,
  10: 6,
  13: 8,
  16: 10,
  17: 10,
  18: 12,
  19: 12,
  21: 14,
  22: 14,
  24: 16,
  30: 20,
  36: 24,
};

/** The nominal diameter that a hexagon head or a nut of this width usually has. */
export const diameterForFlats = (width: number): number =>
  THREAD_BY_FLATS[Number((width / MM).toFixed(1))] * MM || width / (width > 11 * MM ? 1.55 : 1.75);

interface ThreadEvidence {
  /** The diameter that is modelled. It may be the major one, or that of the roots. */
  readonly diameter: number;
  /** The thread that the name states. */
  readonly named?: string;
  readonly driveSize?: number;
  /** The nominal diameter that the rest of the part suggests, which decides between major and root. */
  readonly expected?: number;
}

export function threadOf({ diameter, named, driveSize, expected = diameter }: ThreadEvidence): Thread | undefined {
  const stated = THREADS.find(({ name }) => name === named);
  if (stated && diameter > ROOT.min * stated.diameter && diameter < 1.15 * stated.diameter) return stated;
  // No metric thread is modelled at an inch thread's very diameter, at its crests or at its roots.
  const inch = THREADS.find((thread) => !thread.isMetric && isNear(diameter, thread.diameter, 0.001));
  if (inch) return inch;
  // A drive of a standard size tells the two systems apart. Without one, metric threads are more likely.
  const isMetric = !driveSize ? undefined : isMetricSize(driveSize) || (isInchSize(driveSize) ? false : undefined);
  const costOf = (thread: Thread): number => {
    const ratio = diameter / thread.diameter;
    const isMajor = ratio > 1 - CREST_ALLOWANCE && ratio < 1.012;
    const isRoot = ratio > ROOT.min && ratio < ROOT.max && isNear(expected, thread.diameter, 0.1);
    if (!isMajor && !isRoot) return Infinity;
    return (
      (isMajor ? Math.abs(1 - ratio) : 0.05) +
      Math.abs(Math.log(expected / thread.diameter)) / 2 +
      (thread.isMetric === (isMetric ?? true) ? 0 : isMetric === undefined ? 0.005 : 0.05)
    );
  };
  return sortBy(THREADS, costOf).find((thread) => costOf(thread) < Infinity);
}

/** The bore, the outer diameter and the width of ball bearings: from ISO 15, and the usual small, inch and linear series. */
const BEARINGS: Readonly<Record<string, readonly [number, number, number]>> = {
  623: [3, 10, 4],
  624: [4, 13, 5],
  625: [5, 16, 5],
  626: [6, 19, 6],
  627: [7, 22, 7],
  605: [5, 14, 5],
  606: [6, 17, 6],
  607: [7, 19, 6],
  608: [8, 22, 7],
  609: [9, 24, 7],
  685: [5, 11, 5],
  686: [6, 13, 5],
  688: [8, 16, 5],
  693: [3, 8, 4],
  694: [4, 11, 4],
  695: [5, 13, 4],
  696: [6, 15, 5],
  698: [8, 19, 6],
  MR105: [5, 10, 4],
  MR115: [5, 11, 4],
  MR126: [6, 12, 4],
  MR128: [8, 12, 3.5],
  MR148: [8, 14, 4],
  6000: [10, 26, 8],
  6001: [12, 28, 8],
  6002: [15, 32, 9],
  6003: [17, 35, 10],
  6004: [20, 42, 12],
  6005: [25, 47, 12],
  6006: [30, 55, 13],
  6007: [35, 62, 14],
  6008: [40, 68, 15],
  6009: [45, 75, 16],
  6010: [50, 80, 16],
  6200: [10, 30, 9],
  6201: [12, 32, 10],
  6202: [15, 35, 11],
  6203: [17, 40, 12],
  6204: [20, 47, 14],
  6205: [25, 52, 15],
  6206: [30, 62, 16],
  6207: [35, 72, 17],
  6208: [40, 80, 18],
  6209: [45, 85, 19],
  6210: [50, 90, 20],
  6300: [10, 35, 11],
  6301: [12, 37, 12],
  6302: [15, 42, 13],
  6303: [17, 47, 14],
  6304: [20, 52, 15],
  6305: [25, 62, 17],
  6306: [30, 72, 19],
  6700: [10, 15, 4],
  6701: [12, 18, 4],
  6702: [15, 21, 4],
  6703: [17, 23, 4],
  6704: [20, 27, 4],
  6705: [25, 32, 4],
  6706: [30, 37, 4],
  6800: [10, 19, 5],
  6801: [12, 21, 5],
  6802: [15, 24, 5],
  6803: [17, 26, 5],
  6804: [20, 32, 7],
  6805: [25, 37, 7],
  6806: [30, 42, 7],
  6807: [35, 47, 7],
  6808: [40, 52, 7],
  6809: [45, 58, 7],
  6810: [50, 65, 7],
  6811: [55, 72, 9],
  6812: [60, 78, 10],
  6813: [65, 85, 10],
  6814: [70, 90, 10],
  6815: [75, 95, 10],
  6816: [80, 100, 10],
  6900: [10, 22, 6],
  6901: [12, 24, 6],
  6902: [15, 28, 7],
  6903: [17, 30, 7],
  6904: [20, 37, 9],
  6905: [25, 42, 9],
  6906: [30, 47, 9],
  R3: [4.763, 12.7, 3.967],
  R4: [6.35, 15.875, 4.978],
  R6: [9.525, 22.225, 7.142],
  R8: [12.7, 28.575, 7.938],
  LM6UU: [6, 12, 19],
  LM6LUU: [6, 12, 35],
  LM8UU: [8, 15, 24],
  LM8LUU: [8, 15, 45],
  LM10UU: [10, 19, 29],
  LM12UU: [12, 21, 30],
  LM16UU: [16, 28, 37],
};

export function bearingSeries(bore: number, diameter: number, width: number): string | undefined {
  const fits = (sizes: readonly number[]): boolean =>
    [bore, diameter, width].every((size, i) => Math.abs(size / MM - sizes[i]) < 0.06);
  return Object.keys(BEARINGS).find((name) => fits(BEARINGS[name]));
}

/** The diameters of parallel pins, from ISO 2338. Inch pins come in 32nds. */
const PINS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20];

export const isPinDiameter = (diameter: number): boolean =>
  PINS.some((size) => isNear(diameter, size * MM, 0.012)) || (diameter > MM && isInchSize(diameter / 2));

/** The width and the height of parallel keys, from ISO 773. */
const KEYS = [
  [2, 2],
  [3, 3],
  [4, 4],
  [5, 5],
  [6, 6],
  [8, 7],
  [10, 8],
  [12, 8],
  [14, 9],
  [16, 10],
  [18, 11],
  [20, 12],
  [22, 14],
  [25, 14],
  [28, 16],
  [32, 18],
];

export const isKeySection = (width: number, height: number): boolean =>
  KEYS.some(([b, h]) => isNear(width, b * MM, 0.015) && isNear(height, h * MM, 0.015));

/** The pitch of each family of timing belts, and how far its pitch line lies outside a pulley's tips. */
const BELTS = [
  [2, 0.254],
  [2.032, 0.254],
  [2.5, 0.27],
  [3, 0.381],
  [5, 0.572],
  [5, 0.425],
  [5.08, 0.254],
  [8, 0.686],
  [9.525, 0.381],
  [10, 0.93],
  [12.7, 0.686],
  [14, 1.4],
];

/** The pitch of the standard belt that runs on a pulley with these teeth. */
export function beltPitch(teeth: number, tipRadius: number): number | undefined {
  const errorOf = ([pitch, offset]: readonly number[]): number =>
    Math.abs((2 * Math.PI * (tipRadius / MM + offset)) / (teeth * pitch) - 1);
  const [best] = sortBy(BELTS, errorOf);
  return errorOf(best) < 0.012 ? best[0] * MM : undefined;
}

/** Whether a shank or a tapped hole of this diameter can have the named thread. */
export const fitsThread = (diameter: number, named: string | undefined): boolean =>
  named !== undefined && threadOf({ diameter, named })?.name === named;

/** The major diameter of a thread such as "M4". */
export const nominalDiameter = (name: string | undefined): number | undefined =>
  THREADS.find((thread) => thread.name === name)?.diameter;
