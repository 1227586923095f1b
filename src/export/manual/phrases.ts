import type { Manual, ManualStep } from '../../core/manual.js';
import { counted } from '../../core/numbers.js';

export const quantityText = (quantity: number, unit: string | undefined): string =>
  unit ? `${quantity} ${unit}` : `${quantity} ×`;

export function summaryText({ parts, steps }: Manual): string {
  const count = parts.reduce((sum, part) => sum + part.parts.length, 0);
  return `${counted(count, 'part')}, ${counted(steps.length, 'step')}`;
}

export const subtitleText = (manual: Manual): string =>
  ['Assembly instructions', manual.revision && `revision ${manual.revision}`, summaryText(manual)]
    .filter(Boolean)
    .join(' · ');

/** A step's labelled facts, in the order in which they are shown. */
export function factsOf({ tools, torque }: ManualStep): [label: string, value: string][] {
  const facts: [string, string][] = [
    ['Tools', tools.join(', ')],
    ['Torque', torque ?? ''],
  ];
  return facts.filter(([, value]) => value !== '');
}
