import { InputError } from '../../../core/errors.js';
import type { Mesh } from '../../../core/mesh.js';
import type { MeshShape } from '../../../core/model.js';
import { listNames } from '../../../core/names.js';
import { extensionOf } from '../../../core/paths.js';
import type { Context } from '../../../core/source.js';
import { readDxf } from '../../dxf/read-dxf.js';
import { findReference, referenceAdvice } from '../../find-reference.js';
import { PLAIN_GREY } from '../../polygon-soup.js';
import { readGeometry } from '../../read-geometry.js';
import { HOOPS_ADVICE, HOOPS_EXTENSIONS, HOOPS_REASON } from '../hoops.js';
import type { ShapeVisual } from '../visuals/visual.js';
import { isLibraryShape } from './draw-shape.js';

type Piece = Pick<MeshShape, 'mesh' | 'color'>;

/** The meshes that shapes refer to, by their `type`. What cannot be found or read is left out, with a warning. */
export async function readShapeFiles(
  shapes: readonly ShapeVisual[],
  from: string,
  context: Context,
): Promise<Map<string, Mesh>> {
  const meshes = new Map<string, Mesh>();
  const lost = new Map<string, string[]>();
  for (const type of new Set(shapes.map((shape) => shape.type).filter((one) => !isLibraryShape(one)))) {
    try {
      const path = await locate(type, from, context);
      if (path) meshes.set(type, merge(await readPieces(path, context), path));
      else {
        const advice = referenceAdvice(referencesFor(type).at(-1) ?? type);
        lost.set(advice, [...(lost.get(advice) ?? []), referencesFor(type)[0]]);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const users = listNames(
        shapes.filter((shape) => shape.type === type).map(({ id }) => id),
        3,
      );
      context.warn(`A placeholder box is drawn for ${users}. ${error.message.replace('\n', '. ')}`);
    }
  }
  for (const [advice, references] of lost) {
    context.warn(`${listNames(references, 3)} cannot be found, so placeholder boxes are drawn. ${advice}`);
  }
  return meshes;
}

/** What the type may stand for, likeliest first. */
function referencesFor(type: string): string[] {
  if (/^\d+$/.test(type)) return [`${type}.dxf`];
  const reference = type.replace(/^%([^%]+)%[\\/]/, 'modelica://$1/');
  // OpenModelica turns a library's address into a path on the computer that compiled the model.
  const inLibrary = /^(?!modelica:).*[\\/]([A-Za-z]\w*)(?:(?: |%20)[^\\/]*)?[\\/](Resources[\\/].*)$/is.exec(reference);
  return inLibrary ? [reference, `modelica://${inLibrary[1]}/${inLibrary[2]}`] : [reference];
}

async function locate(type: string, from: string, context: Context): Promise<string | undefined> {
  const references = referencesFor(type);
  const extension = extensionOf(references[0]);
  if (HOOPS_EXTENSIONS.includes(extension)) throw new InputError(HOOPS_REASON, { file: type, advice: HOOPS_ADVICE });
  if (extension === '') {
    throw new InputError(`"${type}" is neither a shape type nor a file`, {
      advice: 'The types are box, sphere, cylinder, cone, pipe, pipecylinder, beam, gearwheel and spring.',
    });
  }
  for (const reference of references) {
    const path = await findReference(reference, from, context);
    if (path) return path;
  }
  return /^\d+$/.test(type)
    ? findReference(references[0], context.host.resolve('.', references[0]), context)
    : undefined;
}

async function readPieces(path: string, context: Context): Promise<Piece[]> {
  if (extensionOf(path) !== '.dxf') return readGeometry(path, context);
  // Simulators ignore the unit that a DXF file states, so models scale it themselves.
  return readDxf({ path, bytes: await context.host.read(path) }, context).roots.flatMap((root) => root.shapes);
}

/** One mesh, since a Modelica shape is one shape. The file's colours become vertex colours, which win over the shape's. */
function merge(pieces: readonly Piece[], file: string): Mesh {
  if (pieces.every(({ mesh }) => mesh.indices.length === 0)) {
    throw new InputError('the file holds no surfaces', { file, advice: 'Export it again as a mesh.' });
  }
  const hasColors = pieces.some(({ mesh, color }) => mesh.colors || color);
  const colorsOf = ({ mesh, color = PLAIN_GREY }: Piece): Float32Array =>
    mesh.colors ?? mesh.positions.map((_, i) => color[i % 3]);
  if (pieces.length === 1) return hasColors ? { ...pieces[0].mesh, colors: colorsOf(pieces[0]) } : pieces[0].mesh;

  const total = (count: (mesh: Mesh) => number): number => pieces.reduce((sum, { mesh }) => sum + count(mesh), 0);
  const positions = new Float32Array(total((mesh) => mesh.positions.length));
  const indices = new Uint32Array(total((mesh) => mesh.indices.length));
  const normals = pieces.every(({ mesh }) => mesh.normals) ? positions.slice() : undefined;
  const colors = hasColors ? positions.slice() : undefined;
  let [coordinate, corner] = [0, 0];
  for (const piece of pieces) {
    const { mesh } = piece;
    positions.set(mesh.positions, coordinate);
    normals?.set(mesh.normals ?? [], coordinate);
    colors?.set(colorsOf(piece), coordinate);
    for (const index of mesh.indices) indices[corner++] = index + coordinate / 3;
    coordinate += mesh.positions.length;
  }
  return { positions, indices, normals, colors };
}
