import type { Signal } from '../../core/animation.js';
import { isConstant, type Keys } from '../../core/keys.js';
import { memoize } from '../../core/memoize.js';
import { type Dimension, requireUnit, sameDimension } from '../../core/units.js';
import { bakeComponents } from '../../laws/bake.js';
import { componentsOf, type Value } from '../../laws/value.js';

/** Of a signal's range. Keys serve plots and captions; tables get exact values. */
const TOLERANCE = 1e-5;
/** Signals decide no verdict, so each gets at most the samples of a value this wide. */
const MIN_WIDTH = 3;
const USUAL_UNITS = [
  'm',
  'rad',
  's',
  'kg',
  'm/s',
  'rad/s',
  'm/s2',
  'rad/s2',
  'Hz',
  'N',
  'N.m',
  'W',
  'Pa',
  'K',
  'V',
  'A',
];

interface Entry {
  signal: Signal;
  /** Where the signal can be computed: a value, and the place of the signal among its numbers. */
  readonly computed?: { readonly value: Value; readonly place: number };
  /** Reads a placed input's column that has no keys yet. */
  readonly read?: () => Promise<Keys>;
}

export const unitOfDimension = (dimension: Dimension | undefined): string | undefined =>
  dimension && USUAL_UNITS.find((unit) => sameDimension(requireUnit(unit).dimension, dimension));

/** The scene's signals, in the order in which they were added. */
export class SignalBook {
  private readonly entries = new Map<string, Entry>();

  /** A signal for each of the value's numbers. */
  addValue(name: string, value: Value): void {
    for (const [i, component] of componentsOf(value).entries()) {
      const unit = component.unit ?? unitOfDimension(value.dimension);
      const own = component.name ? `${name}.${component.name}` : name;
      const signal = { name: own, unit, displayUnit: unit === 'rad' ? 'deg' : undefined };
      this.entries.set(own, { signal, computed: { value, place: i } });
    }
  }

  /** One that has its keys already, or that `read` can give them for. */
  add(signal: Signal, read?: () => Promise<Keys>): void {
    this.entries.set(signal.name, { signal, read });
  }

  find(name: string): Signal | undefined {
    return this.entries.get(name)?.signal;
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  /** Says what a signal measures, where its value did not tell. */
  setUnit(name: string, unit: string): void {
    const entry = this.entries.get(name);
    if (entry) entry.signal = { ...entry.signal, unit };
  }

  catalogue(end: number, maxSamples: number): Signal[] {
    // Each sample holds all of a value's numbers, so a wide value gets fewer.
    const keysOf = memoize((value: Value) =>
      bakeComponents(value, end, (range) => TOLERANCE * range, maxSamples / Math.max(MIN_WIDTH, value.width)),
    );
    return [...this.entries.values()].map(({ signal, computed }) => {
      if (!computed) return signal;
      const keys = keysOf(computed.value)[computed.place];
      return {
        ...signal,
        keys: isConstant(keys) ? { times: keys.times.slice(0, 1), values: keys.values.slice(0, 1) } : keys,
      };
    });
  }

  exactValues(name: string, times: Float64Array): Float64Array | undefined {
    const computed = this.entries.get(name)?.computed;
    return computed && times.map((time) => computed.value.at(time)[computed.place]);
  }

  readKeys(names: readonly string[]): Promise<Keys[]> {
    const readers = names.map((name) => this.entries.get(name)?.read);
    return Promise.all(
      readers.map((read, i) => read?.() ?? Promise.reject(new Error(`${names[i]} cannot be read later`))),
    );
  }
}
