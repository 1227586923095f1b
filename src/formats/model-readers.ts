import type { Reader } from '../core/source.js';
import { MODEL_FORMATS } from './model-formats.js';

export const MODEL_READERS: readonly Reader[] = MODEL_FORMATS.map(({ name, extensions }) => ({
  name,
  extensions,
  read: async (file, context) => (await import('./read-model.js')).readModel(file.path, context),
}));
