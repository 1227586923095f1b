import { InputError } from '../../core/errors.js';
import { limitOf } from '../../core/limits.js';
import type { Context, InputFile, Source } from '../../core/source.js';
import { decodeText } from '../../formats/text.js';
import { compileScene } from './compile.js';
import { Field, isRecord } from './field.js';
import { definitionsIn, importUserModule } from './plugins.js';

/** Compiles YAML or JSON text. Paths in it are taken from the folder of `path`. */
export async function readSceneText(text: string, path: string, context: Context): Promise<Source> {
  const { parseSceneText } = await import('./document.js');
  return compileScene(parseSceneText(text, path, limitOf('ALIASES', context.host)), context);
}

export async function readSceneFile({ path, size }: InputFile, context: Context): Promise<Source> {
  limitOf('SCENE_MB', context.host).check('this scene has', size / 2 ** 20, {
    file: path,
    advice: 'Put long lists of keys in a CSV file, and use the table law.',
  });
  return readSceneText(decodeText(await context.host.read(path)), path, context);
}

export async function readSceneModule({ path }: InputFile, context: Context): Promise<Source> {
  const exported = await importUserModule(path, context.host);
  if (!isRecord(exported.default) || !('version' in exported.default)) {
    throw new InputError('this module exports no scene', {
      file: path,
      advice: 'End it with "export default defineScene({ version: 1, … })". A plugin is given with --plugin.',
    });
  }
  return compileScene(
    new Field(exported.default, { file: path, locate: () => undefined }),
    context,
    definitionsIn(exported),
  );
}

export const readSceneObject = (scene: object, context: Context): Promise<Source> =>
  compileScene(new Field(scene, { file: undefined, locate: () => undefined }), context);
