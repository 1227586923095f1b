import { Command } from 'commander';
import { type RenderOptions, render } from '../index.js';
import { RENDER_OPTIONS } from '../node/jobs/render.js';
import { addFlags, collect, givenFlags } from './flags.js';
import { printResult, TERMINAL } from './terminal.js';

export function renderCommand(): Command {
  const command = new Command('render')
    .description('write a video, a picture, a web page or a table')
    .argument('<input>', 'a CAD file, mesh, folder, robot, result or scene')
    .requiredOption(
      '-o, --output <FILE>',
      'what to write, by extension; may repeat; f-%04d.png writes frames',
      collect,
    );
  return addFlags(command, RENDER_OPTIONS).action(async (input: string) => {
    const { output, ...options } = givenFlags<RenderOptions & { output: string[] }>(command);
    for (const { path, summary } of await render(input, output, { ...options, ...TERMINAL }))
      printResult(`${path}: ${summary}`);
  });
}
