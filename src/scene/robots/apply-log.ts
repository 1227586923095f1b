import type { Context, Source } from '../../core/source.js';

/** Drives a source's joints or parts from the log at `path`. */
export async function applyLog(_source: Source, _path: string, _context: Context): Promise<Source> {
  throw new Error('not built yet');
}
