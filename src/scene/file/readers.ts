import type { Reader } from '../../core/source.js';

export const SCENE_READERS: readonly Reader[] = [];
