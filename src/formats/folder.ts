import type { Context, Source } from '../core/source.js';

/** Reads the CAD and mesh files in a folder as one assembly. */
export async function readFolder(_path: string, _context: Context): Promise<Source> {
  throw new Error('not built yet');
}
