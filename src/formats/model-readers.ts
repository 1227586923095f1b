import type { Reader } from '../core/source.js';

export const MODEL_READERS: readonly Reader[] = [];
