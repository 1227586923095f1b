import type { MjModel } from '@mujoco/mujoco';
import { InputError } from '../../core/errors.js';
import { fileName } from '../../core/paths.js';
import type { Context } from '../../core/source.js';
import { findReference, referenceAdvice } from '../../formats/find-reference.js';
import { decodeText } from '../../formats/text.js';
import { errorAt, parseXml, type XmlNode } from '../../formats/xml.js';
import { compilerFault, type Mujoco } from '../solver/mujoco.js';

/** In MuJoCo's own file system, and deep enough for references that climb out of the model's folder. */
const FOLDER = '/model/1/2/3/4/5/6/7';
/** Only files that include each other make a path grow this long. */
const LONGEST_PATH = 1000;

/** Files by their path in MuJoCo's file system. */
type Files = Map<string, Uint8Array | string>;

/** Compiles an MJCF file. MuJoCo cannot see the disk, so it is handed each file that the model names. */
export async function compileFile(path: string, mujoco: Mujoco, context: Context): Promise<MjModel> {
  const files: Files = new Map();
  const main = `${FOLDER}/${fileName(path)}`;
  await gatherModel(path, main, files, context);
  try {
    for (const [name, content] of files) {
      mujoco.FS.mkdirTree(folderOf(name), undefined);
      mujoco.FS.writeFile(name, content);
    }
    return mujoco.MjModel.from_xml_path(main);
  } catch (error) {
    const { reason, line } = compilerFault(error);
    throw new InputError(`MuJoCo cannot load this model: ${reason.replaceAll(`${FOLDER}/`, '')}`, {
      file: path,
      place: line === undefined ? undefined : `line ${line}`,
      advice: `It must be valid MJCF for MuJoCo ${mujoco.mj_versionString()}.`,
    });
  } finally {
    for (const name of files.keys()) if (mujoco.FS.analyzePath(name, false).exists) mujoco.FS.unlink(name);
  }
}

const folderOf = (name: string): string => name.slice(0, name.lastIndexOf('/'));
const descendants = (node: XmlNode): XmlNode[] => [node, ...node.children.flatMap(descendants)];

function joined(folder: string, reference: string): string {
  const slashed = reference.replaceAll('\\', '/');
  const steps: string[] = [];
  for (const step of (slashed.startsWith('/') ? slashed : `${folder}/${slashed}`).split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return `/${steps.join('/')}`;
}

async function gatherModel(path: string, name: string, files: Files, context: Context): Promise<void> {
  const folder = folderOf(name);
  const find = async (node: XmlNode, reference: string): Promise<string> => {
    const found =
      (await findReference(reference, path, context)) ?? (await findReference(reference, node.file, context));
    if (found === undefined) throw errorAt(node, `cannot find ${reference}`, referenceAdvice(reference));
    return found;
  };
  const readWithIncludes = async (file: string, as: string): Promise<XmlNode[]> => {
    if (files.has(as)) return [];
    if (as.length > LONGEST_PATH) throw new InputError('the models include each other', { file });
    const text = decodeText(await context.host.read(file));
    files.set(as, text);
    const nodes = descendants(parseXml(text, file, context.host));
    for (const node of nodes.filter((one) => one.name === 'include')) {
      const reference = node.attributes.file ?? '';
      nodes.push(...(await readWithIncludes(await find(node, reference), joined(folder, reference))));
    }
    return nodes;
  };

  const nodes = await readWithIncludes(path, name);
  const compiler: XmlNode['attributes'] = Object.assign(
    {},
    ...nodes.filter((node) => node.name === 'compiler').map((node) => node.attributes),
  );
  for (const node of nodes.filter((one) => one.name !== 'include')) {
    for (const reference of assetsOf(node, compiler)) {
      const [found, as] = [await find(node, reference), joined(folder, reference)];
      if (node.name === 'model') await gatherModel(found, as, files, context);
      else if (!files.has(as)) files.set(as, await context.host.read(found));
    }
  }
}

/** The files that an element names, from the model's folder. */
function assetsOf(node: XmlNode, compiler: XmlNode['attributes']): string[] {
  const own = node.name === 'texture' ? compiler.texturedir : compiler.meshdir;
  const folder = node.name === 'model' ? undefined : (own ?? compiler.assetdir);
  return Object.entries(node.attributes).flatMap(([attribute, written]) => {
    if (!written || !/^file(?:right|left|up|down|front|back)?$/.test(attribute)) return [];
    const reference = compiler.strippath === 'true' ? fileName(written) : written;
    return folder && !reference.startsWith('/') ? `${folder}/${reference}` : reference;
  });
}
