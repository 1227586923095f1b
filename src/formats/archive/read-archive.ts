import { InputError } from '../../core/errors.js';
import { listNames } from '../../core/names.js';
import { extensionOf, fileName, folderOf, stemOf } from '../../core/paths.js';
import type { Context, InputFile, Source } from '../../core/source.js';
import { readFolder } from '../folder.js';
import { foreignFormatAdvice } from '../foreign-formats.js';
import { limitsFor } from '../limits.js';
import { formatFor, MODEL_FORMATS } from '../model-formats.js';
import { readModel } from '../read-model.js';
import { sniff } from '../sniff.js';
import { wrongContent } from '../wrong-content.js';
import { archiveHost } from './archive-host.js';
import { gunzip, unzip } from './unpack.js';

/** Reads the model in a ZIP or gzip file. Several models in one folder of it are one assembly. */
export async function readArchive({ path, size }: InputFile, context: Context): Promise<Source> {
  const check = limitsFor(path, context.host);
  check('FILE_MB', size / 1e6);
  const file = { path, bytes: await context.host.read(path) };
  const kind = sniff(file.bytes).extension;
  if (kind !== '.zip' && kind !== '.gz') throw wrongContent(file, 'an archive');
  const entries = kind === '.zip' ? unzip(file, check) : new Map([[stemOf(path), gunzip(file, check)]]);
  if (entries.size === 1) nameByContent(entries);

  // macOS adds a hidden twin of each file.
  const names = [...entries.keys()].filter((name) => !fileName(name).startsWith('.'));
  // Its meshes alone would all lie at the origin.
  const robot = names.find((name) => /\.(urdf|xacro|mjcf)$/i.test(name));
  if (robot) throw new InputError('the archive holds a robot', { file: path, advice: `Unpack it, and name ${robot}.` });
  const all = names.filter((name) => formatFor(extensionOf(name)));
  const models = preferCad(all);
  if (models.length === 0) {
    const advice = [...entries].map(([name, head]) => foreignFormatAdvice({ path: name, head })).find(Boolean);
    throw new InputError('the archive holds no CAD or mesh file that can be read', {
      file: path,
      advice: advice ?? 'Unpack it, and name the file that you mean.',
    });
  }
  const folders = [...new Set(models.map(folderOf))];
  if (folders.length > 1) {
    throw new InputError(`the archive has models in several folders: ${listNames(folders.map((one) => one || '/'))}`, {
      file: path,
      advice: 'Unpack it, and name the file or folder that you mean.',
    });
  }
  const others = all.filter((name) => !models.includes(name));
  if (others.length > 0) {
    context.warn(
      `${fileName(path)}: read the CAD files, and left out those in other folders: ${listNames(others, 3)}.`,
    );
  }
  const inside = { ...context, host: archiveHost(context.host, path, entries) };
  const within = (name: string): string => context.host.resolve(path, `./${name}`);
  return models.length === 1 ? readModel(within(models[0]), inside) : readFolder(within(folders[0]), inside);
}

/** Downloads often hold one model in several formats, a folder for each. The best CAD format has all of it. */
function preferCad(models: readonly string[]): readonly string[] {
  for (const format of MODEL_FORMATS.filter(({ isCad }) => isCad)) {
    const folders = new Set(models.filter((name) => formatFor(extensionOf(name)) === format).map(folderOf));
    if (folders.size > 0) return models.filter((name) => folders.has(folderOf(name)));
  }
  return models;
}

/** The one file in a `.stpZ` often has no extension. */
function nameByContent(entries: Map<string, Uint8Array>): void {
  const [[name, bytes]] = entries;
  const { extension } = sniff(bytes);
  if (extension && !formatFor(extensionOf(name))) entries.set(name + extension, bytes).delete(name);
}
