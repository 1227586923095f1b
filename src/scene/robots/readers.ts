import type { Reader } from '../../core/source.js';

export const ROBOT_READERS: readonly Reader[] = [];
