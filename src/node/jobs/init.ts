import { pathToFileURL } from 'node:url';
import { InputError } from '../../core/errors.js';
import { extensionOf, fileName } from '../../core/paths.js';
import { createHost } from '../host.js';
import { inPackage } from '../package-root.js';

/** Writes the starter scene, with a first line that shows editors its schema. */
export async function writeStarterScene(path: string): Promise<void> {
  const host = createHost();
  if (!['.yaml', '.yml'].includes(extensionOf(path))) {
    throw new InputError('the starter scene is YAML', { file: path, advice: 'End the name in .yaml.' });
  }
  if (await host.stat(path)) {
    throw new InputError('this file exists, and will not be overwritten', {
      file: path,
      advice: 'Give another name, as in "animengine init other.yaml".',
    });
  }
  const starter = new TextDecoder().decode(await host.read(inPackage('examples', 'starter.yaml')));
  const schema = pathToFileURL(inPackage('schema', 'scene.schema.json'));
  const text = starter.replaceAll('scene.yaml', () => fileName(path));
  await host.write(path, `# yaml-language-server: $schema=${schema}\n${text}`);
}
