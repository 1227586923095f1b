import { homedir } from 'node:os';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { earlierText } from '../../core/earlier-output.js';
import { InputError } from '../../core/errors.js';
import { extensionOf, fileName } from '../../core/paths.js';
import { createHost } from '../host.js';
import { inPackage } from '../package-root.js';
import { checkWritable } from '../write-file.js';

/** Writes the starter scene, with a first line that shows editors its schema. */
export async function writeStarterScene(path: string, { force = false } = {}): Promise<void> {
  const host = createHost();
  if (!['.yaml', '.yml'].includes(extensionOf(path))) {
    throw new InputError('the starter scene is YAML', { file: path, advice: 'End the name in .yaml.' });
  }
  const target = await checkWritable(path);
  if (!force && (await earlierText(path, host)) !== undefined) {
    throw new InputError('this file exists, and will not be overwritten', {
      file: path,
      advice: 'Give another name, as in "animengine init other.yaml", or add --force to replace it.',
    });
  }
  const starter = new TextDecoder().decode(await host.read(inPackage('examples', 'starter.yaml')));
  const text = starter.replaceAll('scene.yaml', () => fileName(path));
  await host.write(path, schemaLine(dirname(target)) + text);
}

/** Scenes are shared, so the path is relative. There is no line where even that would show the user's name. */
function schemaLine(folder: string): string {
  const schema = inPackage('schema', 'scene.schema.json');
  const isInHome = (path: string): boolean => (path + sep).startsWith(homedir() + sep);
  const path = relative(folder, schema);
  if (isAbsolute(path) || (isInHome(schema) && !isInHome(folder))) return '';
  return `# yaml-language-server: $schema=${path.replaceAll(sep, '/')}\n`;
}
