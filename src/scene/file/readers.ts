import type { Reader } from '../../core/source.js';

export const MODULE_EXTENSIONS: readonly string[] = ['.ts', '.mts', '.js', '.mjs'];

export const SCENE_READERS: readonly Reader[] = [
  {
    name: 'scene',
    extensions: ['.yaml', '.yml', '.json'],
    takes: ['set', 'until'],
    read: async (file, context) => (await import('./read-scene.js')).readSceneFile(file, context),
  },
  {
    name: 'scene module',
    extensions: MODULE_EXTENSIONS,
    takes: ['set', 'until'],
    read: async (file, context) => (await import('./read-scene.js')).readSceneModule(file, context),
  },
];
