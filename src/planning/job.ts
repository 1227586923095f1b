import type { ListedPart } from '../core/listed-part.js';
import type { DirectionId } from '../geometry/collision/collider.js';
import type { Budget } from './budget.js';
import type { Fastener } from './parts/fasteners.js';
import type { Machine } from './parts/machine.js';
import type { ToolRoom } from './parts/tool-room.js';
import type { RigidUnit } from './parts/units.js';
import type { Route } from './routes/route.js';

/** What every stage of one planning run shares. */
export interface PlanningJob extends Machine {
  /** The units that are never taken apart. */
  readonly leafUnits: readonly RigidUnit[];
  readonly treeGroups: readonly RigidUnit[];
  readonly fasteners: ReadonlyMap<number, Fastener>;
  /** For each part, the fasteners that go on after it. */
  readonly heldBy: ReadonlyMap<number, readonly number[]>;
  /** The part that the user chose to start from. */
  readonly base?: number;
  /** The parts that the user says may bend. */
  readonly declaredFlexible: ReadonlySet<number>;
  /** The line of the parts list that each part is in. */
  readonly itemOf: ReadonlyMap<string, ListedPart>;
  readonly budget: Budget;
  toolRoom(fastener: number): ToolRoom;
  /** Reports that this fraction of the order is known. */
  progress(fraction: number): void;
}

/** A unit going in. */
export interface Insertion {
  readonly unit: RigidUnit;
  /** Absent for a base. */
  readonly route?: Route;
  /** How a subassembly is built first. */
  readonly built?: readonly Stage[];
  /** Set for a subassembly that is built as this one is. */
  readonly copyOf?: RigidUnit;
}

/** A step of one assembly or subassembly. */
export interface Stage {
  readonly insertions: readonly Insertion[];
  /** The direction that the user wants to point up. */
  readonly up?: DirectionId;
}

export const partsOf = ({ insertions }: Stage): number[] => insertions.flatMap(({ unit }) => unit.parts);

export const fastenerOf = ({ fasteners }: PlanningJob, { parts }: RigidUnit): Fastener | undefined =>
  parts.length === 1 ? fasteners.get(parts[0]) : undefined;
