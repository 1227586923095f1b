import { Document, isMap, isScalar, isSeq, visit } from 'yaml';
import type { PlanFile } from './plan-file.js';

const HEADER = ` An assembly plan. Edit it, then pass it to any command with --plan.
 Steps can be moved, merged and retitled. "from" is the side that a part comes from; without it the planner chooses.
 A step also takes note, tools, torque, extras and photo, and needs no parts.
 The file also takes title, revision, base, keep, leftOut and names.`;

const COMMENTS: Readonly<Record<string, string>> = {
  kept: ' What the planner found. Depths are in metres.',
  model: ' How parts are known again after a new export: id, name, size, area and centre, in mm. Leave this as it is.',
};
const ONE_LINE_ENTRIES = ['allowances', 'model'];

export function formatPlan(file: PlanFile, format: 'yaml' | 'json'): string {
  if (format === 'json') return `${JSON.stringify(file, undefined, 2)}\n`;
  const document = new Document(file, { aliasDuplicateObjects: false });
  document.commentBefore = HEADER;
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  for (const { key, value } of isMap(document.contents) ? document.contents.items : []) {
    if (!isScalar(key)) continue;
    key.commentBefore = COMMENTS[String(key.value)];
    key.spaceBefore = key.commentBefore !== undefined || key.value === 'steps';
    if (!isSeq(value) || !ONE_LINE_ENTRIES.includes(String(key.value))) continue;
    for (const entry of value.items) if (isMap(entry)) entry.flow = true;
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
