import type { Gap } from '../../core/gaps.js';
import type { Model, Part } from '../../core/model.js';

export type Fault = Pick<Gap, 'reason' | 'advice'>;

const lacksInertia = (part: Part): boolean => part.lacksInertia ?? (!part.inertia && part.shapes.length > 0);

/**
 * Why the load on a joint cannot be known, by the joint's name. A load depends on the mass and the motion of all that
 * the joint carries. `steered` holds the parts that something other than their joints moves.
 */
export function loadFaults({ parts }: Model, steered: ReadonlySet<string>): Map<string, Fault> {
  const steeredAbove = new Map<string | undefined, Fault>();
  for (const { id, parent } of parts) {
    const fault = steered.has(id) ? steeredFault(id) : steeredAbove.get(parent);
    if (fault) steeredAbove.set(id, fault);
  }
  const faultBelow = new Map<string | undefined, Fault>();
  const carriesMass = new Set<string | undefined>();
  const faults = new Map<string, Fault>();
  for (const part of parts.toReversed()) {
    const { id, parent } = part;
    if (part.inertia?.mass || carriesMass.has(id)) carriesMass.add(id).add(parent);
    const carried = lacksInertia(part)
      ? massFault(`the link "${id}" has a shape but no mass or inertia`)
      : faultBelow.get(id);
    const passedOn = steered.has(id) && carriesMass.has(id) ? steeredFault(id) : carried;
    if (passedOn) faultBelow.set(parent, passedOn);
    const empty = carriesMass.has(id) ? undefined : massFault(`the link "${id}" has no mass`);
    const fault = carried ?? empty ?? steeredAbove.get(id);
    if (fault) for (const { name } of part.joints ?? []) faults.set(name, fault);
  }
  return faults;
}

const massFault = (reason: string): Fault => ({
  reason,
  advice: 'Give it an <inertial> with <mass> and <inertia>. A cover or a marker may have <mass value="0"/>.',
});

const steeredFault = (id: string): Fault => ({
  reason: `"${id}" is moved by its pose, not by joints`,
  advice: 'Drive it by joint columns. Only a root link may be driven by its pose.',
});
