import type { Context, InputFile, Reader, Source } from '../core/source.js';
import { ARCHIVE_EXTENSIONS, MODEL_FORMATS } from './model-formats.js';

const readArchive = async (file: InputFile, context: Context): Promise<Source> =>
  (await import('./archive/read-archive.js')).readArchive(file, context);

export const MODEL_READERS: readonly Reader[] = [
  ...MODEL_FORMATS.map(
    ({ name, extensions }): Reader => ({
      name,
      extensions,
      read: async (file, context) => (await import('./read-model.js')).readModel(file.path, context),
    }),
  ),
  { name: 'zipped model', extensions: ARCHIVE_EXTENSIONS, read: readArchive },
];
