import type { Host } from '../../core/host.js';

/**
 * A host in which the archive at `path` is a folder holding `entries`, so that the files in it find each other as
 * they would on disk. Nothing is written, and entries whose names lead out of the archive are left out.
 */
export function archiveHost(host: Host, path: string, entries: ReadonlyMap<string, Uint8Array>): Host {
  const files = new Map<string, Uint8Array>();
  const folders = new Map<string, Set<string>>([[host.resolve(path), new Set()]]);
  for (const [name, bytes] of entries) {
    const steps = name.split('/').filter((step) => step !== '' && step !== '.');
    if (name.endsWith('/') || steps.length === 0 || steps.some((step) => step === '..' || step.includes(':'))) continue;
    let at = host.resolve(path);
    for (const step of steps) {
      folders.set(at, (folders.get(at) ?? new Set<string>()).add(step));
      at = host.resolve(at, step);
    }
    files.set(at, bytes);
  }
  return {
    ...host,
    async stat(one) {
      const bytes = files.get(host.resolve(one));
      if (bytes) return { kind: 'file', size: bytes.length };
      return folders.has(host.resolve(one)) ? { kind: 'folder', size: 0 } : host.stat(one);
    },
    async list(folder) {
      const names = folders.get(host.resolve(folder));
      return names ? [...names].sort() : host.list(folder);
    },
    async read(one, range) {
      const bytes = files.get(host.resolve(one));
      if (!bytes) return host.read(one, range);
      return range ? bytes.subarray(range.offset, range.offset + range.length) : bytes;
    },
  };
}
