import type { Host } from '../core/host.js';
import { fileName } from '../core/paths.js';
import type { Context } from '../core/source.js';

const LIBRARY_URI = /^(package|modelica|model):\/\/+([^/]+)\/(.*)$/is;
const SEARCH_PATHS: Readonly<Record<string, readonly string[]>> = {
  package: ['ROS_PACKAGE_PATH', 'AMENT_PREFIX_PATH'],
  model: ['GZ_SIM_RESOURCE_PATH', 'GAZEBO_MODEL_PATH'],
  modelica: ['MODELICAPATH', 'OPENMODELICALIBRARY'],
};
/** How many folders above the referring file count as nearby. */
const LEVELS_UP = 6;
/** Where workspaces and installs keep their packages. */
const PACKAGE_FOLDERS = ['.', 'share', 'src', 'libraries', 'Libraries', 'library', 'Library', 'lib', 'libs'];
/** Where Modelica tools install libraries: an environment variable, if any, and a path from it. */
const MODELICA_INSTALLS: readonly (readonly [variable: string, path: string])[] = [
  ['HOME', '.openmodelica/libraries'],
  ['APPDATA', '.openmodelica/libraries'],
  ['OPENMODELICAHOME', 'lib/omlibrary'],
  ['DYMOLA', 'Modelica/Library'],
  ['', '/usr/lib/omlibrary'],
  ['', '/usr/share/openmodelica/libraries'],
  ['', '/opt/openmodelica/lib/omlibrary'],
];

/**
 * The file that `reference`, written in the file `from`, stands for; undefined if there is none.
 * It may be a `package://`, `modelica://` or `file://` address or a path, with either slash and in any letter case.
 * Tried in order: `--library`, the environment's search paths, nearby folders, and ever shorter ends of the path.
 */
export async function findReference(reference: string, from: string, context: Context): Promise<string | undefined> {
  for await (const [folder, steps] of candidates(normalise(reference), from, context)) {
    const found = await descend(context.host, folder, steps);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The way out when `findReference` finds nothing. */
export function referenceAdvice(reference: string): string {
  const library = libraryOf(normalise(reference));
  return library
    ? `Say where it is with --library ${library.name}=FOLDER.`
    : `Put ${fileName(reference)} beside the file that names it.`;
}

function normalise(reference: string): string {
  const slashed = reference
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(?:file:\/\/)?\$\(find ([^)\s]+)\)/, 'package://$1');
  if (!/^\w{2,}:\/\//.test(slashed)) return slashed;
  const path = slashed.replace(/^file:\/\/(?:localhost)?(?:\/(?=[a-z]:))?/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function libraryOf(reference: string): { scheme: string; name: string; steps: string[] } | undefined {
  const match = LIBRARY_URI.exec(reference);
  if (!match) return undefined;
  const scheme = match[1].toLowerCase();
  const [name, ...subpackages] = scheme === 'modelica' ? match[2].split('.') : [match[2]];
  return { scheme, name, steps: [...subpackages, ...stepsOf(match[3])] };
}

const stepsOf = (path: string): string[] => path.split('/').filter((step) => step !== '' && step !== '.');

type Candidate = readonly [folder: string, steps: readonly string[]];

async function* candidates(reference: string, from: string, { host, options }: Context): AsyncGenerator<Candidate> {
  const given = new Map(Object.entries(options.library ?? {}));
  const nearby = nearbyFolders(host, from);
  const library = libraryOf(reference);
  const steps = library?.steps ?? stepsOf(reference);
  if (library) {
    const root = given.get(library.name);
    if (root !== undefined) yield [root, steps];
    for (const folder of [...given.values(), ...searchPaths(host, library.scheme), ...nearby]) {
      for (const found of await librariesIn(host, folder, library.name)) yield [found, steps];
    }
  } else if (!reference.startsWith('//')) {
    // Two slashes would reach for a network share on Windows.
    yield reference.startsWith('/') ? ['/', steps] : [nearby[0], steps];
  }
  for (let first = 0; first < steps.length; first++) {
    // A bare file name says too little to trust a match far away.
    const near = first < steps.length - 1 ? nearby : nearby.slice(0, 1);
    const installed = library || first === steps.length - 1 ? [] : searchPaths(host, 'modelica');
    for (const folder of [...given.values(), ...installed, ...near]) yield [folder, steps.slice(first)];
  }
}

function nearbyFolders(host: Host, file: string): string[] {
  const folders = [host.resolve(file, '..')];
  for (let level = 0; level < LEVELS_UP; level++) folders.push(host.resolve(folders[level], '..'));
  return [...new Set(folders)];
}

function searchPaths(host: Host, scheme: string): string[] {
  // A colon separates paths, unless it follows a drive letter.
  const split = (list: string): string[] => list.split(/;|(?<!(?:^|;)[a-z]):/i);
  const listed = SEARCH_PATHS[scheme].flatMap((variable) => split(host.environment(variable) ?? '')).filter(Boolean);
  const installs = (scheme === 'modelica' ? MODELICA_INSTALLS : []).flatMap(([variable, path]) => {
    const root = variable === '' ? '/' : host.environment(variable);
    return root ? host.resolve(root, path) : [];
  });
  return [...listed, ...installs];
}

/** Folders called `name`, or `name` and a version, newest first. */
async function librariesIn(host: Host, folder: string, name: string): Promise<string[]> {
  const isLibrary = (entry: string): boolean =>
    entry.startsWith(name) && /^(?:$|[ _-]v?\d|-main$|-master$)/.test(entry.slice(name.length));
  const found = isLibrary(fileName(folder)) ? [folder] : [];
  for (const inside of PACKAGE_FOLDERS.map((one) => host.resolve(folder, one))) {
    const entries = (await entriesOf(host, inside)).filter(isLibrary);
    entries.sort((a, b) => Number(b === name) - Number(a === name) || b.localeCompare(a, 'en', { numeric: true }));
    found.push(...entries.map((entry) => host.resolve(inside, entry)));
  }
  return found;
}

/** A folder that we may not read simply holds no match. */
const entriesOf = (host: Host, folder: string): Promise<string[]> => host.list(folder).catch(() => []);

async function descend(host: Host, folder: string, steps: readonly string[]): Promise<string | undefined> {
  const kindOf = async (path: string): Promise<string | undefined> =>
    (await host.stat(path).catch(() => undefined))?.kind;
  const exact = host.resolve(folder, steps.join('/'));
  if ((await kindOf(exact)) === 'file') return exact;
  const plain = (name: string): string => name.normalize().toLowerCase();
  let path = folder;
  for (const step of steps) {
    const entries = step === '..' ? [step] : await entriesOf(host, path);
    const entry = entries.includes(step) ? step : entries.find((one) => plain(one) === plain(step));
    if (entry === undefined) return undefined;
    path = host.resolve(path, entry);
  }
  return (await kindOf(path)) === 'file' ? path : undefined;
}
