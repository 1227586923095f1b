import type { Vec3 } from '../../core/vectors.js';
import type { Arguments, Parameter } from '../../laws/parameters.js';
import type { Bodies, Load } from '../bodies.js';
import type { Constraint, ContactRule, JointMotion, Mechanism } from '../mechanism.js';
import type { Firmness } from '../solver/gains.js';

/** In a unit, `joint` stands for that of the event's joint: `rad` or `m`. */
export type EventParameter =
  | Parameter
  | (Pick<Parameter, 'help' | 'default' | 'optional'> &
      (
        | { readonly type: 'link' | 'joint' }
        /** One, several or `all`. */
        | { readonly type: 'links' }
        /** In the frame of the link that the parameter `of` names: a vector, `origin`, `centre`, or a limb's `end`. */
        | { readonly type: 'point'; readonly of: string }
        | { readonly type: 'range'; readonly unit: string }
        /** A constant, an expression or a law. */
        | { readonly type: 'varying number' | 'varying vector'; readonly unit?: string }
      ));

export type EventParameters = Readonly<Record<string, EventParameter>>;

interface ArgumentTypes {
  link: string;
  joint: string;
  links: readonly string[];
  point: Vec3;
  range: readonly [low: number, high: number];
  'varying number': (time: number) => number;
  'varying vector': (time: number) => Vec3;
}

/** What an event is given for these parameters, in SI units. */
export type EventArguments<Table> = {
  readonly [Name in keyof Table]: Table[Name] extends { readonly type: infer Type extends keyof ArgumentTypes }
    ? ArgumentTypes[Type] | (Table[Name] extends { optional: true } ? undefined : never)
    : Arguments<Table>[Name];
};

/** A kind of event. Its parameters give its syntax in a scene, its form in the viewer and its entry in the manual. */
export interface EventDefinition<Table extends EventParameters = EventParameters> {
  readonly name: string;
  readonly help?: string;
  readonly parameters?: Table;
  /** Seconds that it lasts if it is given no end. By default it goes on for good; with 0 it takes no end. */
  readonly lasts?: number;
  /** Its signals: vectors, or the one `effort` of a joint. By default `force`. */
  readonly reports?: readonly ('force' | 'torque' | 'effort')[];
  /** @internal How it is drawn, besides any arrow. */
  readonly drawn?: 'spring';
  /** Refuses, by throwing, arguments that do not go together. */
  check?(given: EventArguments<Table>): void;
  /** Called when its time comes. */
  start(given: EventArguments<Table>, stage: Stage): Action | undefined;
}

/** The simulation at the instant when an event starts. */
export interface Stage extends Bodies {
  readonly time: number;
  /** @internal */
  readonly mechanism: Mechanism;
  /** Of a hinge or a slide. */
  jointValue(joint: string): number;
  /** @internal Joints keep their state, except as `motions` says. */
  change(mechanism: Mechanism, motions?: Readonly<Record<string, JointMotion>>): void;
  /** @internal Ends the link's connections to other links, and says whether it had any. */
  release(link: string): boolean;
}

/** What an event does until it ends. It must keep no state, as it is asked about any time in any order. */
export interface Action {
  loads?(bodies: Bodies, time: number): readonly Load[];
  /** @internal */
  readonly hold?: HoldRequest;
  readonly contacts?: ContactRule;
}

/** Brings a constraint smoothly to its target within `reach` seconds, and keeps it there with whatever force it takes. */
export interface HoldRequest {
  readonly constraint: Constraint;
  readonly firmness: Firmness;
  readonly reach: number;
  /** By default zero. */
  target?(time: number): readonly number[];
  /** The target is for its rate of change. */
  readonly isRate?: boolean;
}

export function makeEvent<const Table extends EventParameters>(
  definition: EventDefinition<Table>,
): EventDefinition<Table> {
  return definition;
}

export const LINK = { type: 'link', help: 'the link that it acts on' } as const;
export const AT = { type: 'point', of: 'link', default: 'centre', help: "the point, in the link's frame" } as const;
export const OTHER = { type: 'link', optional: true, help: 'the link at the other end, in place of `to`' } as const;
export const OTHER_AT = {
  type: 'point',
  of: 'other',
  default: 'centre',
  help: "the point, in the other link's frame",
} as const;
export const TO = { type: 'varying vector', unit: 'm', optional: true, help: 'a point of the world' } as const;
export const REACH = {
  type: 'number',
  unit: 's',
  min: 0,
  default: 0.5,
  help: 'how long it takes to get there',
} as const;
export const SOFT = { type: 'switch', default: false, help: 'yield like a hand, instead of holding fast' } as const;
export const FRAME = {
  type: 'choice',
  choices: ['world', 'link'],
  default: 'world',
  help: 'whose axes it is given in',
} as const;
