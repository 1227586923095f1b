import type { Host } from '../core/host.js';
import type { Context } from '../core/source.js';
import { findReference } from './find-reference.js';

/**
 * As `findReference`, but only in or below the folder of `from` or a `--library` root, with symbolic links followed.
 * A model that came from someone else must not pull the user's other files into an output.
 */
export async function findOwnFile(reference: string, from: string, context: Context): Promise<string | undefined> {
  const { host, options } = context;
  const folders = [from, await host.realPath(from)].map((path) => host.resolve(path, '..'));
  const given = [...folders, ...Object.values(options.library ?? {})];
  const roots = new Set(await Promise.all(given.map((folder) => host.realPath(folder))));
  const isInside = (path: string): boolean => {
    const parent = host.resolve(path, '..');
    return roots.has(path) || (parent !== path && isInside(parent));
  };
  const stat: Host['stat'] = async (path) => {
    const info = await host.stat(path);
    return info && isInside(await host.realPath(path)) ? info : undefined;
  };
  return findReference(reference, from, { ...context, host: { ...host, stat } });
}
