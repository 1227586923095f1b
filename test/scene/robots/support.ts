import { join } from 'node:path';
import type { Animation } from '../../../src/core/animation.js';
import { numberAt } from '../../../src/core/keys.js';
import { sample } from '../../../src/core/sample.js';
import { type LoadOptions, load } from '../../../src/node/jobs/load.js';
import { scratchFolder } from '../../support/run.js';

export function withLog(model: string, log: string | Uint8Array, options: LoadOptions = {}, name = 'log.csv') {
  return load(model, { data: join(scratchFolder({ [name]: log }), name), ...options });
}

export const signalAt = (animation: Animation, name: string, time: number) =>
  numberAt(animation.signals.find((signal) => signal.name === name)?.keys ?? Number.NaN, time);

export const matrixAt = (animation: Animation, id: string, time: number) =>
  sample(animation, time).parts.find(({ part }) => part.id === id)?.matrix ?? [];
