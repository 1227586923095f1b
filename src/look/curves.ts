import type { Signal } from '../core/animation.js';
import { InputError } from '../core/errors.js';
import type { Keys } from '../core/keys.js';
import { findSignals } from '../core/signals.js';
import type { Run } from './film.js';
import { parsePlot } from './options.js';
import { showSignal } from './quantities.js';

export interface Curve {
  readonly name: string;
  readonly run: number;
  /** Its place among the chart's names. */
  readonly rank: number;
  /** In the chart's unit. */
  readonly keys: Keys;
}

/** Curves that share their axes. */
export interface Chart {
  readonly names: readonly string[];
  readonly unit: string;
  readonly curves: readonly Curve[];
}

const MOST_NAMES = 6;

/** A chart for one `--plot`, with a curve for each of its signals in each run that has it. */
export function chartOf(plot: string, runs: readonly Run[], warn: (message: string) => void): Chart {
  const { names: patterns, unit: asked } = parsePlot(plot);
  const signals = runs.flatMap(({ animation }) => animation.signals);
  const names = findSignals({ ...runs[0].animation, signals }, patterns);
  if (names.length > MOST_NAMES) {
    throw new InputError(`--plot ${plot} names ${names.length} signals, but one panel can show ${MOST_NAMES}`, {
      advice: 'Narrow the pattern, or give --plot several times.',
    });
  }
  let unit = asked;
  const show = (signal: Signal, keys: Keys): Keys => {
    const shown = showSignal(signal, keys, signal.unit || asked ? unit : undefined);
    unit ??= shown.unit || undefined;
    return shown.keys;
  };
  const curves = names.flatMap((name, rank) =>
    runs.flatMap(({ label, animation }, run) => {
      const signal = animation.signals.find((one) => one.name === name);
      if (signal?.keys) return { name, run, rank, keys: show(signal, signal.keys) };
      warn(`${label} has no values for "${name}", so its curve is left out`);
      return [];
    }),
  );
  return { names, unit: unit ?? '', curves };
}
