import { Command } from 'commander';
import { writeStarterScene } from '../node/jobs/init.js';
import { printResult } from './terminal.js';

export function initCommand(): Command {
  return new Command('init')
    .description('write a commented scene to start from')
    .argument('[file]', 'its name', 'scene.yaml')
    .action(async (path: string) => {
      await writeStarterScene(path);
      printResult(`${path}: a starter scene. See it with: animengine view ${path}`);
    });
}
