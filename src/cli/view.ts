import { Command } from 'commander';
import { openBrowser } from '../node/viewer/open-browser.js';
import { startViewer, VIEW_OPTIONS, type ViewOptions } from '../node/viewer/start-viewer.js';
import { addFlags, givenFlags } from './flags.js';
import { printProblem, printResult, TERMINAL } from './terminal.js';

export function viewCommand(): Command {
  const command = new Command('view')
    .description('open inputs in the browser, and reload them when their files change')
    .argument('<input...>', 'any inputs')
    .option('--no-open', 'only print the address');
  return addFlags(command, VIEW_OPTIONS).action(async (inputs: string[]) => {
    const { open = true, ...options } = givenFlags<ViewOptions & { open?: boolean }>(command);
    const onError = (message: string): void => printProblem('error', message);
    const { url } = await startViewer(inputs, { ...options, ...TERMINAL, onError });
    printResult(url);
    if (open) openBrowser(url);
  });
}
