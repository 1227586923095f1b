import type { Output } from '../output.js';

export const TABLE_OUTPUTS: readonly Output[] = [
  {
    extension: '.csv',
    takesAllSignals: true,
    write: async (job) => (await import('./signal-table.js')).writeSignalTable(job),
  },
];
