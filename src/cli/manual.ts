import { Command } from 'commander';
import { type ManualOptions, manual } from '../index.js';
import { MANUAL_OPTIONS } from '../node/jobs/manual.js';
import { addFlags, collect, givenFlags } from './flags.js';
import { printWritten, TERMINAL } from './terminal.js';

export function manualCommand(): Command {
  const command = new Command('manual')
    .description('write assembly instructions')
    .argument('<input>', 'an assembly')
    .requiredOption('-o, --output <FILE>', '.html, .md or .pdf, or .csv for the parts list; may repeat', collect);
  return addFlags(command, MANUAL_OPTIONS).action(async (input: string) => {
    const { output, ...options } = givenFlags<ManualOptions & { output: string[] }>(command);
    printWritten(await manual(input, output, { ...options, ...TERMINAL }));
  });
}
