// A plan file marks the values that the planner wrote. Unless the user edits one, it is worked out again on each run.
import type { FileStep, PlanFile } from './plan-file.js';

const MARKED_KEYS = ['title', 'from', 'up', 'note', 'tools'] as const;

/** An FNV-1a hash of a value, and of a part that tells its step from the others. */
function markOf(part: string, key: string, value: string | readonly string[]): string {
  let hash = 0x811c9dc5;
  for (const character of JSON.stringify([part, key, [value].flat()]))
    hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** The marks for all the values of these steps that are not the user's own. */
export function marksOf(steps: readonly FileStep[], usersOf: (step: number) => FileStep | undefined): string {
  return steps
    .flatMap((step, i) =>
      MARKED_KEYS.flatMap((key) => {
        const value = step[key];
        return value === undefined || step.parts.length === 0 || usersOf(i)?.[key] !== undefined
          ? []
          : markOf(step.parts[0], key, value);
      }),
    )
    .join(' ');
}

/** Gives a function that strips a step of what the planner wrote. `ids` are those that its parts stand for. */
export function usersValues({ written = '' }: PlanFile): (step: FileStep, ids?: readonly string[]) => FileStep {
  const marks = new Set(written.split(' '));
  return (step, ids = []) => {
    const isMarked = (key: (typeof MARKED_KEYS)[number]): boolean => {
      const value = step[key];
      return value !== undefined && [...step.parts, ...ids].some((part) => marks.has(markOf(part, key, value)));
    };
    return { ...step, ...Object.fromEntries(MARKED_KEYS.filter(isMarked).map((key) => [key, undefined])) };
  };
}
