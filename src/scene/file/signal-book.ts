import type { Signal } from '../../core/animation.js';
import { isConstant, type Keys } from '../../core/keys.js';
import { type Dimension, requireUnit, sameDimension } from '../../core/units.js';
import { bake } from '../../laws/bake.js';
import { componentsOf, pickNumbers, type Value } from '../../laws/value.js';

/** Of a signal's range. Keys serve plots and captions; tables get exact values. */
const TOLERANCE = 1e-5;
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
  /** One number, where the signal can be computed. */
  readonly value?: Value;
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
      this.entries.set(own, { signal, value: pickNumbers(value, [i]) });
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
    return [...this.entries.values()].map(({ signal, value }) => {
      if (!value) return signal;
      const { keys } = bake(value, end, (range) => TOLERANCE * range, maxSamples);
      return {
        ...signal,
        keys: isConstant(keys) ? { times: keys.times.slice(0, 1), values: keys.values.slice(0, 1) } : keys,
      };
    });
  }

  exactValues(name: string, times: Float64Array): Float64Array | undefined {
    const value = this.entries.get(name)?.value;
    return value && times.map((time) => value.at(time)[0]);
  }

  readKeys(names: readonly string[]): Promise<Keys[]> {
    const readers = names.map((name) => this.entries.get(name)?.read);
    return Promise.all(
      readers.map((read, i) => read?.() ?? Promise.reject(new Error(`${names[i]} cannot be read later`))),
    );
  }
}
