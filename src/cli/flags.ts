import { type Command, Option as Flag } from 'commander';
import { flagOf, type Option } from '../core/options.js';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds a flag for each option. Values stay text here: the API converts and checks them. */
export function addFlags(command: Command, table: Readonly<Record<string, Option<unknown>>>): Command {
  for (const [name, option] of Object.entries(table)) {
    const spelling = `--${option.negated ? 'no-' : ''}${flagOf(name)}${option.value ? ` <${option.value}>` : ''}`;
    const flag = new Flag(option.short ? `-${option.short}, ${spelling}` : spelling, option.help).helpGroup(
      `${option.group}:`,
    );
    command.addOption(option.parser.repeats ? flag.argParser(collect) : flag);
  }
  return command;
}

/** Only what the user typed, so that a default never overrides what a scene sets. */
export function givenFlags<T>(command: Command): T {
  return Object.fromEntries(
    Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli'),
  ) as T;
}
