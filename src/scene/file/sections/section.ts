import type { z } from 'zod';
import type { SceneBuilder } from '../builder.js';
import type { Field } from '../field.js';

type Root<Fields extends z.ZodRawShape> = Field<z.input<z.ZodObject<Fields>>>;

/** Some top-level keys of a scene, and what they add to it. A section runs only where one of its keys is given. */
export interface Section<Fields extends z.ZodRawShape = z.ZodRawShape, Declared = unknown> {
  /** Each must be optional. */
  readonly fields: Fields;
  /** Names values and reads files. Every section declares before any compiles, so names may be used in any order. */
  declare?(root: Root<Fields>, scene: SceneBuilder): Declared | Promise<Declared>;
  compile?(root: Root<Fields>, scene: SceneBuilder, declared: Declared): void | Promise<void>;
}

export const makeSection = <Fields extends z.ZodRawShape, Declared = undefined>(
  section: Section<Fields, Declared>,
): Section<Fields, Declared> => section;
