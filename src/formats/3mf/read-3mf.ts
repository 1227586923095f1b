import { METRES_PER_UNIT } from '../../core/input-options.js';
import { IDENTITY_MATRIX } from '../../core/pose.js';
import type { Mat4 } from '../../core/vectors.js';
import { unpackCounter, unzip } from '../archive/unpack.js';
import { limitsFor } from '../limits.js';
import { sniff } from '../sniff.js';
import { decodeText } from '../text.js';
import type { TreeNode, TreeReader } from '../tree/tree.js';
import { damaged, wrongContent } from '../wrong-content.js';
import { childNamed, childrenNamed, errorAt, numbersAttribute, parseXml, type XmlNode } from '../xml.js';
import { ModelPart } from './model-part.js';

const { um, mm, cm, m, ft, in: inch } = METRES_PER_UNIT;
const UNITS = new Map(Object.entries({ micron: um, millimeter: mm, centimeter: cm, meter: m, foot: ft, inch }));
const USUAL_MODEL = '/3D/3dmodel.model';

export const read3mf: TreeReader = (file, context) => {
  if (sniff(file.bytes).extension !== '.zip') throw wrongContent(file, 'a 3MF file');
  const check = limitsFor(file.path, context.host);
  const plain = (name: string): string => name.replace(/^\//, '').toLowerCase();
  const entries = new Map([...unzip(file, unpackCounter(check))].map(([name, entry]) => [plain(name), entry]));
  const parts = new Map<string, ModelPart>();
  const objects = new Map<XmlNode, TreeNode>();

  function partNamed(name: string): ModelPart {
    const entry = entries.get(plain(name));
    if (!entry) throw damaged(file.path, `this archive is not a whole 3MF file: ${name} is missing`);
    const part =
      parts.get(plain(name)) ?? new ModelPart(decodeText(entry.read()), `${file.path} (${name})`, context.host);
    parts.set(plain(name), part);
    return part;
  }

  /** Of a build item or a component. Slicers keep each object in a file of its own, which `p:path` names. */
  function place(reference: XmlNode, from: ModelPart, depth: number): TreeNode {
    check('NESTING', depth);
    const path = Object.entries(reference.attributes).find(([name]) => name.endsWith(':path'))?.[1];
    const part = path ? partNamed(path) : from;
    const object = part.resource(reference.attributes.objectid);
    if (!object) throw errorAt(reference, `there is no object ${reference.attributes.objectid}`);
    const node = objects.get(object) ?? {
      name: object.attributes.name ?? '',
      shapes: [part.bodyOf(object, check) ?? []].flat(),
      children: childrenNamed(childNamed(object, 'components'), 'component').map((one) => place(one, part, depth + 1)),
    };
    objects.set(object, node);
    return { ...node, matrix: matrixOf(reference) };
  }

  const relations = entries.get('_rels/.rels');
  const start = childrenNamed(
    relations && parseXml(decodeText(relations.read()), file.path, context.host),
    'Relationship',
  ).find(({ attributes }) => attributes.Type?.endsWith('/3dmodel'));
  const main = partNamed(start?.attributes.Target ?? USUAL_MODEL);
  const metresPerUnit = UNITS.get(main.root.attributes.unit ?? 'millimeter');
  if (!metresPerUnit) throw errorAt(main.root, `"${main.root.attributes.unit}" is not a unit of 3MF`);
  const roots = childrenNamed(childNamed(main.root, 'build'), 'item').map((item) => place(item, main, 0));
  return { roots, metresPerUnit, up: 'z' };
};

/** 3MF writes the three axes and then the origin. */
function matrixOf(reference: XmlNode): Mat4 {
  const values = numbersAttribute(
    reference,
    'transform',
    IDENTITY_MATRIX.filter((_, i) => i % 4 < 3),
  );
  return IDENTITY_MATRIX.map((value, i) => (i % 4 < 3 ? values[i - Math.floor(i / 4)] : value));
}
