import type { Reader } from '../../core/source.js';

export const MODELICA_READERS: readonly Reader[] = [];
