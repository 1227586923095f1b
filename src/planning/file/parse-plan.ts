import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { didYouMean } from '../../core/names.js';
import { parseYaml, type YamlFile } from '../../core/yaml.js';
import { parseSurface } from '../surface/surface-record.js';
import { parseDirection, parsePath } from './path-text.js';
import type { PlanFile } from './plan-file.js';

const text = z.union([z.string(), z.number()], { error: 'must be some text' }).transform(String);
const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
const isVector = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.every((one) => Number.isFinite(Number(one)));
const joined = (value: unknown): unknown => (isVector(value) ? value.join(' ') : value);
const path = text.refine(
  parsePath,
  'must be a side such as +z, three numbers, or legs such as "+z 12 mm, then +z turning 30° about 0 0 0 mm, then -x"',
);
const extra = z.preprocess(
  (value) => (typeof value === 'string' ? { name: value } : value),
  z.strictObject({ name: text, quantity: z.number().positive().default(1), unit: text.optional() }),
);

const STEP = z.strictObject({
  title: text.optional(),
  parts: listOf(text).default([]),
  within: text.optional(),
  copies: z.array(listOf(text)).optional(),
  make: z.number().optional(),
  up: z.preprocess(joined, text.refine(parseDirection, 'must be a side such as -z, or three numbers')).optional(),
  hold: listOf(text).optional(),
  from: z.preprocess(joined, listOf(path)).optional(),
  note: text.optional(),
  tools: listOf(text).optional(),
  torque: text.optional(),
  extras: listOf(extra).optional(),
  photo: text.optional(),
});

const yesOrNo = z.preprocess(
  (value) => (typeof value === 'string' ? value.toLowerCase() : value),
  z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' }),
);
const FORCED = z.strictObject({
  parts: listOf(text),
  through: listOf(text),
  depth: z.number().optional(),
  point: z.tuple([z.number(), z.number(), z.number()]).optional(),
  accepted: yesOrNo.optional(),
});

const FILE = z.strictObject({
  version: z
    .preprocess(Number, z.literal(1, 'must be 1. To read a plan of a later version, update animengine.'))
    .default(1),
  scale: z.literal('guessed').optional(),
  title: text.optional(),
  revision: text.optional(),
  base: text.optional(),
  keep: listOf(text).optional(),
  takeApart: listOf(text).optional(),
  split: listOf(text).optional(),
  leftOut: listOf(text).optional(),
  flexible: listOf(text).optional(),
  names: z.record(z.string(), text).optional(),
  steps: z.array(STEP).optional(),
  kept: z
    .array(z.strictObject({ name: text.optional(), parts: listOf(text), reason: text.default('by the plan file') }))
    .optional(),
  forced: z.array(FORCED).optional(),
  loose: z.array(listOf(text)).optional(),
  unresolved: z.array(z.strictObject({ parts: listOf(text), blockers: listOf(text).default([]) })).optional(),
  allowances: z.array(z.strictObject({ parts: z.tuple([text, text]), depth: z.number() })).optional(),
  model: z.array(z.tuple([text, text, z.number(), z.number(), z.number(), z.number(), z.number()])).optional(),
  surfaces: z.record(z.string(), z.string().refine(parseSurface, 'is damaged. Delete this line.')).optional(),
  written: text.optional(),
  stamp: text.optional(),
});

/** Under any other key, a plan holds text. */
const NUMBER_KEYS = [
  'version',
  'model',
  'allowances.depth',
  'forced.depth',
  'forced.point',
  'steps.make',
  'steps.extras.quantity',
];

export const parsePlanYaml = (source: string, file: string, warn?: (message: string) => void): YamlFile =>
  parseYaml(source, file, { isText: (keys) => !NUMBER_KEYS.includes(keys.join('.')), warn });

/**
 * Reads and checks a plan file's YAML or JSON.
 *
 * @example
 * parsePlan('steps: [{ parts: base }]', 'plan.yaml'); // { version: 1, steps: [{ parts: ['base'] }] }
 */
export function parsePlan(source: string, file: string, warn?: (message: string) => void): PlanFile {
  const { document, locate } = parsePlanYaml(source, file, warn);
  // A key that is left blank counts as absent.
  const value: unknown = document.toJS({ reviver: (_, one) => one ?? undefined });
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new InputError('this is not a plan', { file, advice: 'Write one with: animengine plan INPUT -o plan.yaml' });
  }
  const result = FILE.safeParse(value);
  if (result.success) return result.data;

  const [issue] = result.error.issues;
  const unknown = issue.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
  // Three numbers become one item of a list, whose place is that of all three.
  const isWholeValue = issue.path.at(-2) === 'from' && issue.path.at(-1) === 0;
  const keys = isWholeValue ? issue.path.slice(0, -1) : [...issue.path, ...(unknown === undefined ? [] : [unknown])];
  const step = keys[0] === 'steps' && typeof keys[1] === 'number' ? `step ${keys[1] + 1}` : undefined;
  const place = [locate(keys, unknown === undefined ? 'value' : 'key'), step].filter(Boolean).join(', ');
  if (unknown === undefined) {
    const key = keys.findLast((one) => typeof one === 'string');
    throw new InputError(`"${key}": ${issue.message}`, { file, place });
  }
  const known =
    issue.path.length === 0 ? Object.keys(FILE.shape) : issue.path.length === 2 && step ? Object.keys(STEP.shape) : [];
  const advice =
    didYouMean(unknown, known) ?? (known.length > 0 ? `The keys here are: ${known.join(', ')}.` : undefined);
  throw new InputError(`there is no key "${unknown}"`, { file, place, advice });
}
