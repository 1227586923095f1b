import type { Context, Reader, Source } from '../../core/source.js';
import type { Scene } from './schema/scene.js';

export type { Scene };

export const MODULE_EXTENSIONS: readonly string[] = ['.ts', '.mts', '.js', '.mjs'];

export const SCENE_READERS: readonly Reader[] = [
  {
    name: 'scene',
    extensions: ['.yaml', '.yml', '.json'],
    read: async (file, context) => (await import('./read-scene.js')).readSceneFile(file, context),
  },
  {
    name: 'scene module',
    extensions: MODULE_EXTENSIONS,
    read: async (file, context) => (await import('./read-scene.js')).readSceneModule(file, context),
  },
];

/** Tells a scene from the other objects that can be an input, which are animations. */
export const isScene = (input: unknown): input is Scene =>
  typeof input === 'object' && input !== null && !('model' in input);

export const readScene = async (scene: Scene, context: Context): Promise<Source> =>
  (await import('./read-scene.js')).readSceneObject(scene, context);
