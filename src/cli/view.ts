import { Command } from 'commander';

export const viewCommand = (): Command => new Command('view');
