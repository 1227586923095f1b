import { z } from 'zod';
import { SECTIONS } from '../sections/sections.js';
import { options, scalar, text } from './values.js';

export const SCENE_VERSION = 1;

const HEAD = {
  $schema: z.string().optional().describe('where an editor finds this schema'),
  version: z.literal(SCENE_VERSION).describe('of the format'),
  name: text.optional().describe("by default the file's"),
  up: z.enum(['x', 'y', 'z', '-x', '-y', '-z']).optional().describe('the axis that points up; by default z'),
  duration: scalar('s', 'by default until the last law or placed input ends, else 5 s').optional(),
  options: options('any command-line option, by its name in camel case; the command line wins').optional(),
};

type Merged<Union> = (Union extends unknown ? (one: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type SectionFields = Merged<(typeof SECTIONS)[number]['fields']>;
type SceneFields = typeof HEAD & { [Key in keyof SectionFields]: SectionFields[Key] };

export const SCENE_SCHEMA: z.ZodObject<SceneFields, z.core.$strict> = z.strictObject(
  Object.assign({}, HEAD, ...SECTIONS.map((section) => section.fields)) as SceneFields,
);

export type SceneData = z.input<typeof SCENE_SCHEMA>;

/** Lets a program pass what it has declared `as const`. */
type Frozen<T> = T extends (...given: never) => unknown ? T : { readonly [Key in keyof T]: Frozen<T[Key]> };

/** A scene, as a YAML or JSON file holds it. */
export interface Scene extends Frozen<SceneData> {}
