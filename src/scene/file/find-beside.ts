import type { Host } from '../../core/host.js';
import { didYouMean } from '../../core/names.js';
import { fileName } from '../../core/paths.js';
import type { Field } from './field.js';

/** A path that a scene names, taken from the scene's folder. Either kind of slash will do. */
export function resolveBeside({ value, origin }: Field<string>, host: Host): string {
  return host.resolve(origin.file === undefined ? '.' : host.resolve(origin.file, '..'), value.replaceAll('\\', '/'));
}

/** As `resolveBeside`, for a file or folder that must exist. */
export async function findBeside(field: Field<string>, host: Host): Promise<string> {
  const path = resolveBeside(field, host);
  if (!path.includes('\0') && (await host.stat(path))) return path;
  const folder = host.resolve(path, '..');
  const neighbours =
    !folder.includes('\0') && (await host.stat(folder))?.kind === 'folder' ? await host.list(folder) : [];
  throw field.error(
    `there is no file "${field.value}"`,
    didYouMean(fileName(path), neighbours) ?? "A path is taken from the scene's folder.",
  );
}
