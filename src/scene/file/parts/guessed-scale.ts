import type { Gap } from '../../../core/gaps.js';
import type { Part } from '../../../core/model.js';
import type { SceneBuilder } from '../builder.js';
import type { Field } from '../field.js';
import type { PartUse } from './schema.js';

/** A file alone meets itself in the same way at any scale. Among the scene's own lengths, its scale decides what it meets. */
export function guessedScaleGap(field: Field<PartUse>, own: readonly Part[], scene: SceneBuilder): Gap | undefined {
  const guessed = own.filter((part) => part.sizeIsGuessed && part.shapes.length > 0);
  if (guessed.length === 0 || field.value.backdrop) return undefined;
  if (!field.get('adjust') && !scene.hasSolidsBeside(own)) return undefined;
  return {
    kind: 'motion',
    reason: `the unit of ${field.value.file} is not known, so its size in the scene is a guess`,
    advice: 'Give the part a "unit", such as "unit: mm", or give --unit.',
    parts: guessed.map(({ id }) => id),
  };
}
