import type { Host } from '../core/host.js';
import { fileName } from '../core/paths.js';

/**
 * The path of the file that `reference` names from within the file `from`. References written on another machine
 * are forgiven their slashes, their folders, their letter case and URL escapes.
 */
export async function findNeighbour(from: string, reference: string, host: Host): Promise<string | undefined> {
  const folder = host.resolve(from, '..');
  const spellings = [reference, unescaped(reference)].map((name) => name.replaceAll('\\', '/').replaceAll('\0', ''));
  // On Windows, even looking for //server/file opens a connection.
  for (const name of spellings.filter((spelling) => !spelling.startsWith('//'))) {
    const path = host.resolve(folder, name);
    if ((await host.stat(path))?.kind === 'file') return path;
  }
  const wanted = spellings.map((name) => fileName(name).toLowerCase());
  const match = (await host.list(folder)).find((name) => wanted.includes(name.toLowerCase()));
  return match && (await host.stat(host.resolve(folder, match)))?.kind === 'file'
    ? host.resolve(folder, match)
    : undefined;
}

function unescaped(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}
