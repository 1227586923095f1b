import type { Accessor } from '@gltf-transform/core';
import { InputError } from '../../core/errors.js';

/** The first `width` numbers of each element, with quantised ones expanded. */
export function accessorValues(accessor: Accessor, width: number, file: string): Float32Array {
  const values = new Float32Array(accessor.getCount() * width);
  const element: number[] = [];
  for (let i = 0; i < values.length / width; i++) {
    accessor.getElement(i, element);
    for (let k = 0; k < width; k++) values[i * width + k] = element[k];
  }
  if (values.every(Number.isFinite)) return values;
  throw new InputError('some of its coordinates or keys are not numbers', { file, advice: 'Export the file again.' });
}
