import type { InputError } from '../../core/errors.js';
import type { Context } from '../../core/source.js';
import type { Field } from '../file/field.js';
import type { BodyFile } from './read-body-file.js';
import type { DynamicsUse } from './schema.js';

/**
 * Reports what the links' files lack. Where the unit of one is a guess, so are its mass and all that follows from it.
 * The picture then goes ahead, and the result is the error with which to refuse the simulation's numbers.
 */
export function reportFileGaps(
  field: Field<DynamicsUse>,
  files: ReadonlyMap<string, BodyFile>,
  { reportGap }: Context,
): InputError | undefined {
  let refusal: InputError | undefined;
  for (const [name, link] of field.at('links').entries()) {
    const file = files.get(name);
    for (const gap of file?.gaps ?? []) {
      // Hiding a link does not close a gap in the motion, since the link still moves the others.
      const isOwnShape = gap.kind === 'shape' && file && 'links' in file;
      reportGap({ ...gap, parts: isOwnShape ? gap.parts?.map((id) => `${name}/${id}`) : undefined });
    }
    if (!file?.sizeIsGuessed) continue;
    const reason = `the unit of ${link.value.file} is not known, so the mass and the motion of "${name}" are guesses`;
    const advice = 'Give the link a "unit", such as "unit: mm", or give --unit.';
    reportGap({ kind: 'motion', reason, advice });
    refusal ??= link.at('file').error(reason, advice);
  }
  return refusal;
}
