// What `plan` returns can stand for a plan file in any other call. It is turned back into that file's text, so it is
// checked and followed exactly as a file is.
import { InputError } from '../../core/errors.js';
import type { GivenFile } from '../../core/given-file.js';
import type { PlanFile } from '../../planning/file/plan-file.js';
import type { Plan } from '../../planning/plan.js';

/** A plan with what only its file holds, such as the records by which its parts are recognised. */
export interface PlanValue extends Plan {
  readonly file: Omit<PlanFile, 'steps'>;
}

export const isPlan = (value: object): value is PlanValue =>
  'file' in value && 'unresolved' in value && 'steps' in value && Array.isArray(value.steps);

/** The plan as the text of a file, with any changes that the caller has made to it. */
export async function planAsFile(plan: object): Promise<GivenFile> {
  if (!isPlan(plan)) {
    throw new InputError('the option "plan" must be a path or a plan', {
      advice: 'Pass what "await plan(input)" gives.',
    });
  }
  const { fileStep } = await import('../../planning/file/to-file.js');
  const { file, title, revision, leftOut, kept, forced, unresolved } = plan;
  // A step that the caller has added has no moves.
  const steps = plan.steps.map((step) => fileStep({ ...step, moves: step.moves ?? [] }));
  const names = { ...file.names, ...plan.names };
  const flexible = [...new Set([file.flexible ?? [], plan.flexible].flat())];
  const edited: PlanFile = { ...file, title, revision, leftOut, kept, forced, unresolved, steps, names, flexible };
  return { name: 'the given plan', text: JSON.stringify(edited) };
}
