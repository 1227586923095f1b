import { InputError, messageOf, type Problem } from '../core/errors.js';
import { roughly } from '../core/numbers.js';
import type { Vec3 } from '../core/vectors.js';
import type { Bodies, Load } from './bodies.js';
import type { Action, EventDefinition, Stage } from './events/event.js';

/** An event of a scene, with its arguments bound. */
export interface ScheduledEvent {
  /** The same for the same event after others have been edited. */
  readonly key: string;
  /** Its signals begin with this. */
  readonly name: string;
  readonly kind: Pick<EventDefinition, 'name' | 'reports' | 'drawn'>;
  readonly start: number;
  readonly end: number;
  readonly links: readonly string[];
  /** The unit of its `effort`. */
  readonly effortUnit?: string;
  readonly where: Problem;
  begin(stage: Stage): Action | undefined;
}

/** Starts an event. Whatever then goes wrong in it, in a plugin or a law too, names the event and the time. */
export function beginEvent(event: ScheduledEvent, stage: Stage): Action | undefined {
  const guarded =
    <Input, Result>(call: (input: Input, time: number) => Result) =>
    (input: Input, time: number): Result => {
      try {
        return call(input, time);
      } catch (error) {
        const { reason, problem } = error instanceof InputError ? error : new InputError(messageOf(error));
        const message = `the event "${event.name}" failed at ${roughly(time, 6)} s: ${reason}`;
        throw new InputError(message, { ...event.where, ...problem });
      }
    };
  const action = guarded(event.begin)(stage, stage.time);
  if (!action) return undefined;
  const { loads, hold, contacts } = action;
  for (const link of [...(contacts?.links ?? []), ...(contacts?.others ?? [])]) guarded(stage.link)(link, stage.time);
  const target = hold?.target && guarded(hold.target);
  return {
    ...action,
    hold: hold && { ...hold, target: target && ((time) => target(time, time)) },
    loads: loads && guarded((bodies: Bodies, time) => checked(loads(bodies, time), bodies)),
  };
}

function checked(loads: readonly Load[], bodies: Bodies): readonly Load[] {
  for (const { link, point, force, torque, against } of loads) {
    bodies.link(link);
    if (against?.link !== undefined) bodies.link(against.link);
    if (!(isVector(point) && isVector(force) && isVector(torque)))
      throw new Error('its load is not three finite numbers');
  }
  return loads;
}

const isVector = (vector: Vec3 | undefined): boolean => !vector || Number.isFinite(vector[0] + vector[1] + vector[2]);
