import { fileName } from '../../../core/paths.js';
import type { Context } from '../../../core/source.js';

export function reportInterruption(file: string, samples: number, { reportGap }: Context): void {
  reportGap({
    kind: 'motion',
    reason: `${fileName(file)}: the run was interrupted, and ends after ${samples} samples`,
    advice: 'Simulate it to its end.',
  });
}
