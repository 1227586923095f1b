import type { Limit, LimitName } from '../../../core/limits.js';
import { type Color, clamp, normalize, pointAt, type Vec3 } from '../../../core/vectors.js';
import { fixed } from '../../../laws/bounds/bound.js';
import { clamped } from '../../../laws/bounds/functions.js';
import type { DataTable } from '../../../laws/parameters.js';
import { boundsOf, constantValue, type Value } from '../../../laws/value.js';
import { type Field, isRecord } from '../field.js';
import type { Definition } from '../plugins.js';
import { nameOf } from '../schema/validate.js';
import { LATEST_TIME, type Timeline } from '../timeline.js';
import type { BareAngles } from './bare-angles.js';
import { type Names, TIME } from './names.js';
import { readLaws } from './read-laws.js';
import { readTerm, valueOfTerm } from './read-term.js';
import { fitToSlot, type Slot } from './slot.js';
import { COLOR, DIRECTION } from './words.js';

/** What all the values of one scene share. */
export interface Surroundings {
  readonly names: Names;
  readonly timeline: Timeline;
  readonly plugins: readonly Definition[];
  /** The files that laws name, by the name as written. */
  readonly tables: ReadonlyMap<string, DataTable>;
  readonly angles: BareAngles;
  readonly up: Vec3;
  readonly seed: number;
  limit(name: LimitName): Limit;
}

/** Reads a scene's values: numbers with units, expressions and laws. All results are in SI units. */
export class Scope {
  constructor(
    readonly surroundings: Surroundings,
    /** Names that hold only here, such as a copy's `index`. */
    private readonly locals: ReadonlyMap<string, Value> = new Map(),
    /** Where set, a value that changes is read at this time, in place of being refused. */
    private readonly instant?: number,
  ) {}

  get names(): Names {
    return this.surroundings.names;
  }

  /** An angle that was written with no unit, in radians. */
  bareAngle(field: Field, number: number, isNamed: boolean): number {
    return this.surroundings.angles.read(field, number, { isInMotion: this.instant !== undefined, isNamed });
  }

  with(locals: Readonly<Record<string, Value>>): Scope {
    return new Scope(this.surroundings, new Map([...this.locals, ...Object.entries(locals)]), this.instant);
  }

  /** For the parameters of what starts at `time`. */
  startingAt(time: number): Scope {
    return new Scope(this.surroundings, this.locals, time);
  }

  find(name: string): Value | undefined {
    return this.locals.get(name) ?? this.names.find(name);
  }

  /** A seed for what stands at `field`. It follows the scene's seed, and differs between places and copies. */
  seedFor(field: Field): number {
    const text = `${field.label} ${[...this.locals.values()].map((value) => value.at(0))}`;
    // The FNV-1a hash.
    const mix = (hash: number, letter: string): number => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
    return [...text].reduce(mix, 0x811c9dc5 ^ this.surroundings.seed) >>> 0;
  }

  /** Anything that may change with time: a plain value, a law, or laws that follow one another. */
  changing(field: Field, slot: Slot = {}): Value {
    const isLaw = field.items().some(({ value }) => isRecord(value));
    return fitToSlot(field, isLaw ? readLaws(field, slot, this) : this.expression(field, slot), slot);
  }

  /** A plain value, which may use time and variables. */
  expression(field: Field, slot: Slot = {}): Value {
    const term = readTerm(field, slot, this);
    if (term.inputs.has(TIME)) this.surroundings.timeline.keepGoingFrom(0);
    // A bare name keeps the names of its components.
    const [only] = term.inputs;
    return only?.at === term.evaluate ? only : valueOfTerm(term);
  }

  /** A value that must not change. */
  fixed(field: Field, slot: Slot = {}): Value {
    const term = readTerm(field, slot, this);
    const value = valueOfTerm(term);
    if (!value.isConstant && (this.instant === undefined || term.inputs.has(TIME))) {
      throw field.error(
        `${nameOf(field)} cannot change with time`,
        this.instant === undefined ? undefined : 'Make the law a variable, and combine it with time in an expression.',
      );
    }
    const numbers = value.at(this.instant ?? 0);
    return fitToSlot(field, constantValue(numbers, value.isConstant ? value.dimension : undefined), slot);
  }

  number(field: Field, unit: string, limits?: Slot): number;
  number(field: Field | undefined, unit: string, limits?: Slot): number | undefined;
  number(field: Field | undefined, unit: string, limits: Slot = {}): number | undefined {
    return field && this.fixed(field, { ...limits, width: 1, unit }).at(0)[0];
  }

  /** A moment of the scene, or a length of time. */
  time(field: Field): number;
  time(field: Field | undefined): number | undefined;
  time(field: Field | undefined): number | undefined {
    return this.number(field, 's', { min: 0, max: LATEST_TIME });
  }

  vector(field: Field, unit: string): Vec3;
  vector(field: Field | undefined, unit: string): Vec3 | undefined;
  vector(field: Field | undefined, unit: string): Vec3 | undefined {
    return field && pointAt(this.fixed(field, { width: 3, unit }).at(0), 0);
  }

  /** `x`, `-z` or a vector, made to unit length. */
  direction(field: Field): Vec3;
  direction(field: Field | undefined): Vec3 | undefined;
  direction(field: Field | undefined): Vec3 | undefined {
    if (!field) return undefined;
    const vector = pointAt(this.fixed(field, DIRECTION).at(0), 0);
    if (vector.some(Boolean)) return normalize(vector);
    throw field.error(`${nameOf(field)} must point somewhere, but is zero`);
  }

  color(field: Field | undefined): Color | undefined {
    return field && pointAt(this.changingColor(field, true).at(0), 0);
  }

  changingColor(field: Field, mustBeFixed = false): Value {
    const value = mustBeFixed ? this.fixed(field, COLOR) : this.changing(field, COLOR);
    if (value.isConstant && value.at(0).some((channel) => channel < 0 || channel > 1)) {
      throw field.error('red, green and blue run from 0 to 1', 'Divide them by 255, or write "#rrggbb".');
    }
    return withinUnit(value);
  }

  /** Such as an opacity: a law that overshoots is held between 0 and 1. */
  changingShare(field: Field): Value {
    const value = this.changing(field, { width: 1, unit: '', rest: [1] });
    if (value.isConstant) return fitToSlot(field, value, { min: 0, max: 1 });
    return withinUnit(value);
  }
}

const withinUnit = (value: Value): Value => ({
  ...value,
  at: (time) => value.at(time).map((number) => clamp(number, 0, 1)),
  bounds: (from, to) => boundsOf(value, from, to).map((bound) => clamped(bound, fixed(0), fixed(1))),
});
