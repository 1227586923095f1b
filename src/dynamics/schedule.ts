import { InputError, messageOf, type Problem } from '../core/errors.js';
import type { Vec3 } from '../core/vectors.js';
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
  const guarded = <T>(time: number, action: () => T): T => {
    try {
      return action();
    } catch (error) {
      const { reason, problem } = error instanceof InputError ? error : new InputError(messageOf(error));
      throw new InputError(`the event "${event.name}" failed at ${Number(time.toPrecision(6))} s: ${reason}`, {
        ...event.where,
        ...problem,
      });
    }
  };
  const action = guarded(stage.time, () => event.begin(stage));
  if (!action) return undefined;
  const { loads, hold } = action;
  const target = hold?.target;
  return {
    ...action,
    hold: hold && { ...hold, target: target && ((time) => guarded(time, () => target(time))) },
    loads:
      loads &&
      ((bodies, time) =>
        guarded(time, () => {
          const all = loads(bodies, time);
          for (const { link, point, force, torque, against } of all) {
            bodies.link(against?.link ?? link);
            bodies.link(link);
            if (!(isVector(point) && isVector(force) && isVector(torque)))
              throw new Error('its load is not three finite numbers');
          }
          return all;
        })),
  };
}

const isVector = (vector: Vec3 | undefined): boolean => !vector || Number.isFinite(vector[0] + vector[1] + vector[2]);
