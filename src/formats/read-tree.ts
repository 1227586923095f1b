import { InputError } from '../core/errors.js';
import { extensionOf } from '../core/paths.js';
import type { Context } from '../core/source.js';
import { limitsFor } from './limits.js';
import { formatFor, MODEL_FORMATS } from './model-formats.js';
import { pruneTree } from './tree/prune.js';
import type { Tree } from './tree/tree.js';
import { damaged } from './wrong-content.js';

export interface FileTree extends Tree {
  readonly isCad: boolean;
}

/** Reads a CAD or mesh file in the format that its extension names. The tree has at least one triangle. */
export async function readTree(path: string, context: Context): Promise<FileTree> {
  const { host } = context;
  const format = formatFor(extensionOf(path));
  if (!format) {
    const known = MODEL_FORMATS.flatMap(({ extensions }) => extensions).join(' ');
    throw new InputError('cannot read geometry of this kind', { file: path, advice: `These can be read: ${known}` });
  }
  const info = await host.stat(path);
  if (info?.kind !== 'file') throw new InputError('there is no such file', { file: path, advice: 'Check the path.' });
  if (info.size === 0) throw damaged(path, 'the file is empty');
  const check = limitsFor(path, host);
  check('FILE_MB', info.size / 1e6);

  const [read, bytes] = await Promise.all([format.load(), host.read(path)]);
  const tree = await read({ path, bytes }, context);
  const roots = pruneTree(tree.roots, check);
  if (roots.length === 0) {
    throw new InputError('the file holds no solids or surfaces', {
      file: path,
      advice: 'Export it again with its bodies: points, curves and sketches are not drawn.',
    });
  }
  return { ...tree, roots, isCad: format.isCad ?? false };
}
