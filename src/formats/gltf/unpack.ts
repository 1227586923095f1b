import { GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { InputError, messageOf } from '../../core/errors.js';
import { fileName } from '../../core/paths.js';
import type { Context } from '../../core/source.js';
import { findReference } from '../find-reference.js';
import { limitsFor } from '../limits.js';
import { sniff } from '../sniff.js';
import { decodeText } from '../text.js';
import type { ModelFile } from '../tree/tree.js';
import { damaged, wrongContent } from '../wrong-content.js';

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** The JSON of a `.gltf` or `.glb` file and the buffers that it names, checked for sizes that cannot be true. */
export async function unpackGltf(file: ModelFile, context: Context): Promise<JSONDocument> {
  const { path } = file;
  const [text, binary] = sniff(file.bytes).extension === '.glb' ? chunksOf(file) : [file.bytes];
  const json = parseJson(text, file);
  const resources: JSONDocument['resources'] = binary ? { [GLB_BUFFER]: binary.slice() } : {};
  for (const { uri, byteLength } of json.buffers ?? []) {
    if (uri === undefined || uri.startsWith('data:')) continue;
    // As an address it may have escapes such as %20, but not every exporter writes them.
    const found = (await findReference(`file://${uri}`, path, context)) ?? (await findReference(uri, path, context));
    if (!found) {
      throw new InputError(`its geometry is in "${uri}", which is missing`, {
        file: path,
        advice: 'Put that file beside this one, or export a .glb, which holds everything. Nothing is downloaded.',
      });
    }
    resources[uri] = (await context.host.read(found)).slice();
    if (resources[uri].length < byteLength) {
      throw damaged(found, `the file is cut short: it has ${resources[uri].length} of ${byteLength} bytes`);
    }
  }
  checkSizes(json, file, context);
  if (json.textures?.length) context.warn(`${fileName(path)}: textures are not drawn.`);
  return { json, resources };
}

function chunksOf({ path, bytes }: ModelFile): Uint8Array[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const length = bytes.length < HEADER_BYTES ? HEADER_BYTES : view.getUint32(8, true);
  if (length > bytes.length) throw damaged(path, `the file is cut short: it has ${bytes.length} of ${length} bytes`);
  if (view.getUint32(4, true) !== 2) throw oldVersion(path);
  const chunks: Uint8Array[] = [];
  for (let offset = HEADER_BYTES; offset + CHUNK_HEADER_BYTES <= length && chunks.length < 2; ) {
    const end = offset + CHUNK_HEADER_BYTES + view.getUint32(offset, true);
    if (end > length) throw damaged(path, 'a chunk runs past the end of the file', `byte ${offset}`);
    chunks.push(bytes.subarray(offset + CHUNK_HEADER_BYTES, end));
    offset = end;
  }
  if (chunks.length === 0) throw damaged(path, 'the file has a header and nothing else');
  return chunks;
}

const oldVersion = (file: string): InputError =>
  new InputError('only version 2 of glTF can be read', { file, advice: 'Export it as glTF 2.0.' });

function parseJson(bytes: Uint8Array, file: ModelFile): GLTF.IGLTF {
  const text = decodeText(bytes).replace(/\0+$/, '');
  if (!text.trimStart().startsWith('{') && bytes === file.bytes) throw wrongContent(file, 'a glTF file');
  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw damaged(file.path, `its JSON is cut short or damaged (${messageOf(error)})`);
  }
  if (!json.asset) throw damaged(file.path, 'this is JSON, but not glTF: it has no "asset"');
  if (!String(json.asset.version).startsWith('2')) throw oldVersion(file.path);
  return json;
}

function checkSizes(
  { accessors = [], bufferViews = [], nodes = [] }: GLTF.IGLTF,
  file: ModelFile,
  { host }: Context,
): void {
  const check = limitsFor(file.path, host);
  check('PARTS', nodes.length);
  let values = 0;
  for (const [i, { count, bufferView }] of accessors.entries()) {
    const room = bufferView === undefined ? Infinity : bufferViews[bufferView]?.byteLength;
    if (!(count >= 0 && count <= room)) throw damaged(file.path, 'it claims more data than there is', `accessor ${i}`);
    check('TRIANGLES', count / 3);
    values += count;
  }
  check('UNPACKED_MB', (4 * values) / 1e6);
  check('UNPACKED_MB', bufferViews.reduce((sum, view) => sum + view.byteLength, 0) / 1e6);
}
