import type { MeshShape } from '../core/model.js';
import type { Context } from '../core/source.js';

/** The meshes of a file that another file refers to, in the file's own axes, with no unit guessed. */
export async function readGeometry(_path: string, _context: Context): Promise<MeshShape[]> {
  throw new Error('not built yet');
}
