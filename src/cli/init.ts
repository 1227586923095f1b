import { Command } from 'commander';
import { writeStarterScene } from '../node/jobs/init.js';
import { printResult } from './terminal.js';

export function initCommand(): Command {
  return new Command('init')
    .description('write a commented scene to start from')
    .argument('[file]', 'its name', 'scene.yaml')
    .option('--force', 'replace the file if it exists')
    .action(async (path: string, options: { force?: boolean }) => {
      await writeStarterScene(path, options);
      printResult(`${path}: a starter scene. See it with: animengine view ${path}`);
    });
}
