import { InputError } from '../core/errors.js';
import { listNames } from '../core/names.js';
import { extensionOf, fileName, stemOf } from '../core/paths.js';
import { IDENTITY_MATRIX, IDENTITY_POSE, poseMatrix } from '../core/pose.js';
import type { Context, Source } from '../core/source.js';
import { limitsFor } from './limits.js';
import { formatFor, MODEL_FORMATS } from './model-formats.js';
import { type FileTree, readTree } from './read-tree.js';
import { chooseUnit } from './tree/choose-unit.js';
import { joinPatches } from './tree/join-patches.js';
import { pruneTree } from './tree/prune.js';
import { isIdentity } from './tree/split-matrix.js';
import type { TreeNode } from './tree/tree.js';
import { treeSize, treeSource } from './tree/tree-source.js';

/** Reads the CAD and mesh files in a folder as one assembly: each file is a part, or a subassembly if it has many. */
export async function readFolder(path: string, context: Context): Promise<Source> {
  const name = fileName(context.host.resolve(path));
  const files = await modelFilesIn(path, context);
  if (files.length === 0) {
    const known = MODEL_FORMATS.flatMap(({ extensions }) => extensions).join(' ');
    throw new InputError('it holds no CAD or mesh files', { file: path, advice: `These are looked for: ${known}` });
  }
  const trees: FileTree[] = [];
  for (const [i, file] of files.entries()) {
    context.host.progress(`Reading ${name}`, i / files.length);
    trees.push(await readTree(file, context));
  }

  // Files with no unit must all get the same one, or they would no longer fit together.
  const unitless = trees.filter((tree) => !tree.metresPerUnit).flatMap((tree) => tree.roots);
  const guess = unitless.length > 0 ? chooseUnit(name, treeSize(unitless, path), undefined, context) : undefined;
  const nodes = trees.map(({ roots, metresPerUnit, isCad }, i) => {
    const size = treeSize(roots, files[i]);
    const unit = metresPerUnit
      ? isCad
        ? undefined
        : chooseUnit(fileName(files[i]), size, metresPerUnit, context)
      : guess;
    const node = fileNode(stemOf(files[i]), isCad ? joinPatches(roots) : roots, unit?.metres ?? metresPerUnit ?? 1);
    return { ...node, sizeIsGuessed: unit?.isGuessed };
  });
  const roots = pruneTree(nodes, limitsFor(path, context.host));
  const up = trees.every((tree) => tree.up === trees[0].up) ? trees[0].up : undefined;
  return treeSource({ roots, up, usualUp: trees[0].usualUp }, 1, name, context);
}

async function modelFilesIn(folder: string, context: Context): Promise<string[]> {
  const { host } = context;
  const paths = (await host.list(folder))
    .filter((name) => !name.startsWith('.'))
    .map((name) => host.resolve(folder, name));
  const kinds = await Promise.all(paths.map(async (path) => (await host.stat(path))?.kind));
  const models = paths.filter((path, i) => kinds[i] === 'file' && formatFor(extensionOf(path)));

  // One part is often exported in several formats. The first in the list of formats holds the most.
  const rank = (path: string): number => MODEL_FORMATS.findIndex((one) => one.extensions.includes(extensionOf(path)));
  const best = new Map(models.toSorted((a, b) => rank(b) - rank(a)).map((path) => [stemOf(path), path]));
  const repeats = models.filter((path) => best.get(stemOf(path)) !== path).map(fileName);
  if (repeats.length > 0) context.warn(`Left out, as the same part is there in another format: ${listNames(repeats)}.`);
  return [...best.values()].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

function fileNode(name: string, roots: readonly TreeNode[], unit: number): TreeNode {
  const matrix = poseMatrix(IDENTITY_POSE, [unit, unit, unit]);
  const [only] = roots;
  const isPlain = roots.length === 1 && !only.motion && isIdentity(only.matrix ?? IDENTITY_MATRIX);
  return isPlain ? { ...only, name, label: name, matrix } : { name, matrix, shapes: [], children: roots };
}
