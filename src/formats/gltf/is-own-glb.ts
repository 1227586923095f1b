import { GLB_GENERATOR } from '../../core/glb-extras.js';
import type { Host } from '../../core/host.js';
import { extensionOf } from '../../core/paths.js';

/** Our files start their JSON with this, after the file's header and the chunk's. */
const SIGNATURE = `{"asset":{"generator":"${GLB_GENERATOR}"`;
const JSON_OFFSET = 20;

/** Whether animengine wrote the file. It needs no glTF library. */
export async function isOwnGlb(path: string, host: Host): Promise<boolean> {
  if (extensionOf(path) !== '.glb' || (await host.stat(path))?.kind !== 'file') return false;
  const head = await host.read(path, { offset: JSON_OFFSET, length: SIGNATURE.length });
  return new TextDecoder().decode(head) === SIGNATURE;
}
