import { getOrInsert } from '../../core/collections.js';
import type { NamedParts } from '../parts/named-parts.js';
import type { Step } from '../plan.js';
import type { AskedStep } from './follow-steps.js';
import type { FileStep } from './plan-file.js';

/** Puts the user's text on the steps that now hold their parts, and their steps with no parts in between. */
export function annotateSteps(
  { parts }: NamedParts,
  steps: readonly Step[],
  asked: readonly AskedStep[],
  warn: (message: string) => void,
): Step[] {
  const result = [...steps];
  const between = new Map<number, Step[]>();
  const mentions = new Map<string, number>();
  let previous = -1;
  for (const { users: written, parts: own, problem } of asked) {
    const { note, tools, torque, extras, photo } = written;
    if (written.parts.length === 0) {
      const step = addText({ parts: [], title: 'Note', within: steps[previous]?.within, moves: [] }, written);
      getOrInsert(between, previous, () => []).push(step);
      continue;
    }
    // A part is listed once when it goes in, and again with each subassembly that carries it.
    const ids = own.map((part) => parts[part].part.id);
    const [first] = ids;
    const holders = [...steps.keys()].filter((i) => steps[i].parts.includes(first));
    const target = holders.at(Math.min(mentions.get(first) ?? 0, holders.length - 1));
    for (const id of ids) mentions.set(id, (mentions.get(id) ?? 0) + 1);
    if (target !== undefined) {
      previous = target;
      result[previous] = addText(result[previous], written);
    } else if (note ?? tools ?? torque ?? extras ?? photo) {
      warn(`${problem.place} has no parts left, so what it says is dropped`);
    }
  }
  return [...(between.get(-1) ?? []), ...result.flatMap((step, i) => [step, ...(between.get(i) ?? [])])];
}

function addText(step: Step, { title, note, tools, torque, extras, photo, view }: FileStep): Step {
  return withoutBlanks({
    ...step,
    title: title ?? step.title,
    note: step.note && !note?.includes(step.note) ? [note, step.note].filter(Boolean).join(' ') : note,
    tools: tools ?? step.tools,
    torque: torque ?? step.torque,
    extras: extras ? [...(step.extras ?? []), ...extras] : step.extras,
    photo: photo ?? step.photo,
    view: view ?? step.view,
  });
}

export function withoutBlanks<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, one]) => one !== undefined)) as T;
}
