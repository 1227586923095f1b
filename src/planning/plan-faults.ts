import type { PlanFaults } from '../core/plan-faults.js';
import type { Plan } from './plan.js';

/** What an animation of the plan must carry, so that it can be checked without the plan. */
export function faultsOf({ steps, forced, unresolved }: Plan): PlanFaults {
  return {
    bends: steps.flatMap(({ moves }) => moves.flatMap(({ bend }) => bend ?? [])),
    forced: forced.map(({ point: _, ...path }) => path),
    unresolved: unresolved.map(({ parts }) => parts),
  };
}
